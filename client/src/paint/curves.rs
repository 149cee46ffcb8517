//! Turns a sprite's curves into pixels.

use ab_glyph_rasterizer::{Rasterizer, point};
use macroquad::color::Color;
use macroquad::math::{Affine2, Vec2, vec2};

use super::bitmap::Bitmap;
use super::sprite::{GRID_RADIUS, Paint, Sprite};
use super::sprites::{PAINTS, WORDS};

/// One filled and stroked path, flattened to lines in pixels.
struct Layer {
    fill: Option<&'static Paint>,
    stroke: Option<&'static Paint>,
    half_width: f32,
    contours: Vec<Vec<Vec2>>,
}

impl Sprite {
    /// Renders it with `radius` pixels from its centre to its nearer edge, cropped to what it holds.
    pub(super) fn render(self, radius: f32, coat: Color) -> Bitmap {
        let scale = Vec2::splat(radius);
        let (mut first, mut last) = (Vec2::ZERO, Vec2::ZERO);
        for layer in self.layers(Affine2::from_scale(scale / GRID_RADIUS)) {
            let (low, high) = layer.bounds();
            (first, last) = (first.min(low), last.max(high));
        }
        let mut bitmap = Bitmap::clear((last.x - first.x) as u16, (last.y - first.y) as u16);
        bitmap.offset = first;
        let frame = Affine2::from_translation(-first) * Affine2::from_scale(scale);
        self.paint(&mut bitmap, frame, coat);
        bitmap
    }

    /// Paints it over `bitmap`. `frame` maps the sprite, whose radius is 1, to pixels.
    pub fn paint(self, bitmap: &mut Bitmap, frame: Affine2, coat: Color) {
        let to_pixels = frame * Affine2::from_scale(Vec2::splat(1.0 / GRID_RADIUS));
        let to_grid = to_pixels.inverse();
        for layer in self.layers(to_pixels) {
            let (first, last) = layer.bounds();
            let size = (last - first).as_uvec2();
            let (width, height) = (size.x as usize, size.y as usize);
            let mut apply = |paint: &Paint, coverage: Vec<f32>| {
                let shader = paint.shader(coat);
                for (row, shares) in coverage.chunks_exact(width).enumerate() {
                    for (column, &share) in shares.iter().enumerate() {
                        let at = first + vec2(column as f32, row as f32);
                        if share > 0.002 && at.min_element() >= 0.0 && at.cmplt(bitmap.size()).all()
                        {
                            let color = shader(to_grid.transform_point2(at + 0.5));
                            bitmap.blend(at.x as u16, at.y as u16, color * share.min(1.0));
                        }
                    }
                }
            };
            if let Some(paint) = layer.fill {
                apply(paint, layer.filled(first, width, height));
            }
            if let Some(paint) = layer.stroke {
                apply(paint, layer.stroked(first, width, height));
            }
        }
    }

    fn layers(self, to_pixels: Affine2) -> Vec<Layer> {
        let paint = |number: i16| PAINTS.get((number as usize).checked_sub(1)?);
        let mut words = &WORDS[self.start.into()..self.end.into()];
        let mut layers = Vec::new();
        while let [fill, stroke, width, length, rest @ ..] = words {
            let (path, later) = rest.split_at(*length as usize);
            layers.push(Layer {
                fill: paint(*fill),
                stroke: paint(*stroke),
                half_width: f32::from(*width) * to_pixels.matrix2.x_axis.length() / 2.0,
                contours: flatten(path, to_pixels),
            });
            words = later;
        }
        layers
    }
}

/// A path is segments: each its count of points, or 0 for a move, then their offsets in turn.
fn flatten(mut path: &[i16], to_pixels: Affine2) -> Vec<Vec<Vec2>> {
    let mut contours: Vec<Vec<Vec2>> = Vec::new();
    let mut pen = to_pixels.translation;
    while let [verb, rest @ ..] = path {
        let (offsets, later) = rest.split_at(2 * (*verb).max(1) as usize);
        let mut controls = [pen; 4];
        let mut length = 0.0;
        for (control, offset) in controls[1..]
            .iter_mut()
            .zip(offsets.as_chunks::<2>().0.iter())
        {
            let step = to_pixels.transform_vector2(vec2(offset[0].into(), offset[1].into()));
            (pen, length) = (pen + step, length + step.length());
            *control = pen;
        }
        match (*verb as usize, contours.last_mut()) {
            (1, Some(contour)) => contour.push(pen),
            (degree @ 2.., Some(contour)) => {
                let pieces = length.sqrt() as u16 + 1;
                let shares = (1..=pieces).map(|piece| f32::from(piece) / f32::from(pieces));
                contour.extend(shares.map(|share| on_curve(controls, degree, share)));
            }
            _ => contours.push(vec![pen]),
        }
        path = later;
    }
    contours
}

/// De Casteljau's construction of a point on a Bézier curve.
fn on_curve(mut controls: [Vec2; 4], degree: usize, share: f32) -> Vec2 {
    for left in (1..=degree).rev() {
        for index in 0..left {
            controls[index] = controls[index].lerp(controls[index + 1], share);
        }
    }
    controls[0]
}

impl Layer {
    /// The corners of the whole pixels that it may touch.
    fn bounds(&self) -> (Vec2, Vec2) {
        let (mut low, mut high) = (Vec2::MAX, Vec2::MIN);
        for &corner in self.contours.iter().flatten() {
            (low, high) = (low.min(corner), high.max(corner));
        }
        let reach = self.half_width + 1.0;
        ((low - reach).floor(), (high + reach).ceil())
    }

    /// How much of each pixel lies inside, row by row from `origin`.
    fn filled(&self, origin: Vec2, width: usize, height: usize) -> Vec<f32> {
        let mut rasterizer = Rasterizer::new(width, height);
        let local = |corner: &Vec2| point(corner.x - origin.x, corner.y - origin.y);
        for contour in &self.contours {
            for (from, to) in contour.iter().zip(contour.iter().cycle().skip(1)) {
                rasterizer.draw_line(local(from), local(to));
            }
        }
        let mut coverage = vec![0.0; width * height];
        rasterizer.for_each_pixel(|index, share| coverage[index] = share);
        coverage
    }

    /// How much of each pixel the line covers. Its ends and corners are round.
    fn stroked(&self, origin: Vec2, width: usize, height: usize) -> Vec<f32> {
        let mut coverage = vec![0.0_f32; width * height];
        let (reach, thickest) = (self.half_width + 0.5, self.half_width * 2.0);
        for ends in self.contours.iter().flat_map(|contour| contour.windows(2)) {
            let (from, to) = (ends[0] - origin, ends[1] - origin);
            let along = (to - from) / from.distance_squared(to).max(f32::EPSILON);
            let first = (from.min(to) - reach).as_uvec2();
            let last = (from.max(to) + reach).as_uvec2();
            for y in first.y..=last.y {
                for x in first.x..=last.x {
                    let centre = vec2(x as f32, y as f32) + 0.5;
                    let nearest = from.lerp(to, (centre - from).dot(along).clamp(0.0, 1.0));
                    let share = &mut coverage[y as usize * width + x as usize];
                    *share = share.max((reach - centre.distance(nearest)).min(thickest));
                }
            }
        }
        coverage
    }
}

#[cfg(test)]
mod tests {
    use macroquad::color::{BLUE, WHITE};

    use super::*;
    use crate::paint::sprites::{ICONS_MENU, PACA_RUNNER_BODY};

    #[test]
    fn a_stroke_covers_the_area_that_its_file_gives_it_at_any_size() {
        // Three lines, 18 units long and 2.8 wide, with round ends, in a picture of radius 13.
        let area = 3.0 * (18.0 * 2.8 + std::f32::consts::PI * 1.4 * 1.4);
        for radius in [9.0_f32, 26.0, 130.0] {
            let bitmap = ICONS_MENU.render(radius, WHITE);
            let opacities = bitmap
                .bytes
                .as_chunks::<4>()
                .0
                .iter()
                .map(|pixel| f32::from(pixel[3]) / 255.0);
            let ratio = opacities.sum::<f32>() / (area * (radius / 13.0).powi(2));
            assert!((ratio - 1.0).abs() < 0.06, "{ratio} at {radius}");
        }
    }

    #[test]
    fn a_coat_takes_the_colour_asked_for() {
        let bitmap = PACA_RUNNER_BODY.render(50.0, BLUE);
        let middle = vec2(-13.0, 0.0) - bitmap.offset;
        let expected: [u8; 4] = BLUE.into();
        let pixel = bitmap.pixel(middle.x as u16, middle.y as u16);
        assert!((0..4).all(|part| pixel[part].abs_diff(expected[part]) <= 1));
    }

    #[test]
    fn every_curve_renders_from_a_speck_to_a_poster() {
        let everything = Sprite {
            start: 0,
            end: WORDS.len() as u16,
        };
        for radius in [0.5, 7.3, 64.0] {
            assert!(
                everything
                    .render(radius, WHITE)
                    .bytes
                    .iter()
                    .any(|&byte| byte > 0)
            );
        }
    }
}
