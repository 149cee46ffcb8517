//! Filled and stroked shapes. Each edge fades out over one physical pixel, which smooths it without
//! multisampling.

use std::f32::consts::{FRAC_PI_2, TAU};

use macroquad::color::{Color, WHITE};
use macroquad::math::{Rect, Vec2, vec2};

use super::atlas::{SOLID_UV, Stamp};
use super::bitmap::Bitmap;
use super::canvas::{Canvas, corners_of, vertex};
use crate::theme::Tint;

/// Discs up to this radius in pixels are one stamp each, which is cheaper than a polygon.
const STAMPED_DISC_PIXELS: f32 = 12.0;
const GLOW_PIXELS: u16 = 96;
/// How far a sharp corner's edge may reach, in widths.
const MITRE_LIMIT: f32 = 2.0;

/// A colour that may change from the top of a shape to its bottom.
#[derive(Clone, Copy)]
pub struct Fill(pub Color, pub Color);

impl From<Color> for Fill {
    fn from(color: Color) -> Self {
        Fill(color, color)
    }
}

/// `steps + 1` points on a circle, from one angle to another, clockwise on the screen.
pub fn arc(
    centre: Vec2,
    radius: f32,
    from: f32,
    to: f32,
    steps: u16,
) -> impl Iterator<Item = Vec2> {
    let turn = Vec2::from_angle((to - from) / f32::from(steps));
    let spokes = std::iter::successors(Some(Vec2::from_angle(from) * radius), move |spoke| {
        Some(turn.rotate(*spoke))
    });
    spokes
        .take(usize::from(steps) + 1)
        .map(move |spoke| centre + spoke)
}

impl Canvas {
    /// How many straight pieces make a whole circle of this radius look round.
    pub fn circle_steps(&self, radius: f32) -> u16 {
        (((radius * self.viewport.scale).sqrt() * 7.0) as u16).clamp(12, 96)
    }

    /// A rectangle with hard edges.
    pub fn rect(&mut self, area: Rect, fill: impl Into<Fill>) {
        let Fill(top, bottom) = fill.into();
        self.gradient(area, [top, top, bottom, bottom]);
    }

    /// A rectangle with a colour at each corner, clockwise from the top left.
    pub fn gradient(&mut self, area: Rect, corners: [Color; 4]) {
        let solid = Rect::new(SOLID_UV.x, SOLID_UV.y, 0.0, 0.0);
        self.quad(corners_of(area), solid, corners);
    }

    pub fn disc(&mut self, centre: Vec2, radius: f32, color: Color) {
        let pixels = radius * self.viewport.scale;
        if pixels > STAMPED_DISC_PIXELS {
            return self.ellipse(centre, Vec2::splat(radius), color);
        }
        let quarter_pixels = (pixels * 4.0).round() as u16;
        let side = quarter_pixels.div_ceil(4) * 2 + 2;
        let area = around(centre, f32::from(side) / 2.0 / self.viewport.scale);
        self.stamp(Stamp::Disc { quarter_pixels }, area, color, || {
            Bitmap::square(side, |point| {
                let distance = (point - 0.5).length() * f32::from(side);
                WHITE.faded(f32::from(quarter_pixels) / 4.0 - distance + 0.5)
            })
        });
    }

    pub fn ellipse(&mut self, centre: Vec2, radii: Vec2, fill: impl Into<Fill>) {
        let unit = arc(
            Vec2::ZERO,
            1.0,
            0.0,
            TAU,
            self.circle_steps(radii.max_element()),
        );
        let outline: Vec<Vec2> = unit.skip(1).map(|spoke| centre + spoke * radii).collect();
        self.fan(centre, &outline, fill);
    }

    /// Light that adds to what lies behind, and fades to nothing at `radius`.
    pub fn glow(&mut self, centre: Vec2, radius: f32, color: Color) {
        self.stamp(Stamp::Glow, around(centre, radius), color, || {
            let strength = |point: Vec2| 1.0 - ((point - 0.5) * 2.0).length_squared();
            Bitmap::square(GLOW_PIXELS, |point| WHITE.faded(strength(point).powi(3))).into_light()
        });
    }

    pub fn rounded(&mut self, area: Rect, radius: f32, fill: impl Into<Fill>) {
        let outline = self.rounded_outline(area, radius);
        self.fan(area.center(), &outline, fill);
    }

    /// A line of `width` just inside a rounded rectangle.
    pub fn border(&mut self, area: Rect, radius: f32, width: f32, color: Color) {
        let half = width / 2.0;
        let middle = Rect::new(area.x + half, area.y + half, area.w - width, area.h - width);
        let outline = self.rounded_outline(middle, radius - half);
        self.ribbon(&outline, true, &self.line_profile(width, color));
    }

    /// A soft halo or shadow that reaches `blur` beyond a rounded rectangle, and leaves it empty.
    pub fn halo(&mut self, area: Rect, radius: f32, blur: f32, color: Color) {
        let outline = self.rounded_outline(area, radius);
        let profile = [(0.0, 1.0), (0.25, 0.5), (0.6, 0.13), (1.0, 0.0)];
        let profile = profile.map(|(out, share)| (out * blur, color.faded(share)));
        self.ribbon(&outline, true, &profile);
    }

    /// Shade that deepens from nothing at the edge of `area` to all of `color` at `depth` outside it,
    /// and stays so into the corners.
    pub fn vignette(&mut self, area: Rect, depth: f32, color: Color) {
        let outline = self.rounded_outline(area, depth / 2.0);
        let profile = [(0.0, 0.0), (0.5, 0.3), (1.0, 1.0), (1.7, 1.0)];
        let profile = profile.map(|(out, share)| (out * depth, color.faded(share)));
        self.ribbon(&outline, true, &profile);
    }

    /// A convex polygon.
    pub fn polygon(&mut self, outline: &[Vec2], fill: impl Into<Fill>) {
        let centre = outline.iter().sum::<Vec2>() / outline.len() as f32;
        self.fan(centre, outline, fill);
    }

    /// A polygon whose whole outline can be seen from `centre`.
    pub fn fan(&mut self, centre: Vec2, outline: &[Vec2], fill: impl Into<Fill>) {
        let Fill(upper, lower) = fill.into();
        let (mut top, mut bottom, mut area) = (f32::MAX, f32::MIN, 0.0);
        for (point, next) in outline.iter().zip(outline.iter().cycle().skip(1)) {
            (top, bottom) = (top.min(point.y), bottom.max(point.y));
            area += (*point - centre).perp_dot(*next - centre);
        }
        let shade = |point: Vec2| upper.mixed(lower, (point.y - top) / (bottom - top + 0.001));
        let feather = area.signum() * 0.5 / self.viewport.scale;
        let opacity = self.opacity;
        let (batch, hub) = self.reserve(outline.len() * 2 + 1);
        batch
            .vertices
            .push(vertex(centre, SOLID_UV, shade(centre), opacity));
        for (index, &point) in outline.iter().enumerate() {
            let out = normal(outline, index, true) * feather;
            let color = shade(point);
            batch
                .vertices
                .push(vertex(point - out, SOLID_UV, color, opacity));
            batch
                .vertices
                .push(vertex(point + out, SOLID_UV, color, 0.0));
            let here = hub + 1 + index as u16 * 2;
            let next = hub + 1 + ((index + 1) % outline.len()) as u16 * 2;
            let triangles = [
                hub,
                here,
                next,
                here,
                here + 1,
                next,
                next,
                here + 1,
                next + 1,
            ];
            batch.indices.extend_from_slice(&triangles);
        }
    }

    /// A line through `path` with round ends.
    pub fn stroke(&mut self, path: &[Vec2], width: f32, color: Color) {
        if let [first, .., last] = path {
            self.ribbon(path, false, &self.line_profile(width, color));
            // On a see-through line the ends would show as darker beads.
            if color.a * self.opacity > 0.9 {
                self.disc(*first, width / 2.0, color);
                self.disc(*last, width / 2.0, color);
            }
        }
    }

    pub fn ring(&mut self, centre: Vec2, radius: f32, width: f32, color: Color) {
        let circle = arc(centre, radius, 0.0, TAU, self.circle_steps(radius));
        let outline: Vec<Vec2> = circle.skip(1).collect();
        self.ribbon(&outline, true, &self.line_profile(width, color));
    }

    /// The `share` of a ring that runs clockwise from its top.
    pub fn dial(&mut self, centre: Vec2, radius: f32, width: f32, share: f32, color: Color) {
        let end = share.clamp(0.01, 1.0) * TAU - FRAC_PI_2;
        let path: Vec<Vec2> =
            arc(centre, radius, -FRAC_PI_2, end, self.circle_steps(radius)).collect();
        self.stroke(&path, width, color);
    }

    fn line_profile(&self, width: f32, color: Color) -> [(f32, Color); 4] {
        let pixel = 1.0 / self.viewport.scale;
        let solid = ((width - pixel) / 2.0).max(0.0);
        let (color, clear) = (color.faded(width / pixel), color.faded(0.0));
        [
            (-solid - pixel, clear),
            (-solid, color),
            (solid, color),
            (solid + pixel, clear),
        ]
    }

    /// Sweeps a cross-section of `(offset, colour)` along a path.
    fn ribbon(&mut self, path: &[Vec2], closed: bool, profile: &[(f32, Color); 4]) {
        let opacity = self.opacity;
        let (batch, first) = self.reserve(path.len() * profile.len());
        for (index, &point) in path.iter().enumerate() {
            let out = normal(path, index, closed);
            for &(offset, color) in profile {
                batch
                    .vertices
                    .push(vertex(point + out * offset, SOLID_UV, color, opacity));
            }
            if closed || index + 1 < path.len() {
                let start = |index: usize| first + (index % path.len() * profile.len()) as u16;
                for lane in 0..profile.len() as u16 - 1 {
                    let (here, next) = (start(index) + lane, start(index + 1) + lane);
                    let triangles = [here, here + 1, next, next, here + 1, next + 1];
                    batch.indices.extend_from_slice(&triangles);
                }
            }
        }
    }

    fn rounded_outline(&self, area: Rect, radius: f32) -> Vec<Vec2> {
        // Just short of a full half, so that no two points coincide.
        let radius = radius.min(area.w.min(area.h) / 2.0 - 0.01).max(0.01);
        let (left, right) = (area.left() + radius, area.right() - radius);
        let (top, bottom) = (area.top() + radius, area.bottom() - radius);
        let centres = [
            vec2(right, bottom),
            vec2(left, bottom),
            vec2(left, top),
            vec2(right, top),
        ];
        let steps = self.circle_steps(radius) / 4;
        let corners = centres
            .into_iter()
            .zip(0u8..)
            .flat_map(|(centre, quarter)| {
                let from = f32::from(quarter) * FRAC_PI_2;
                arc(centre, radius, from, from + FRAC_PI_2, steps)
            });
        corners.collect()
    }
}

/// The square that reaches this far from `centre` each way.
pub fn around(centre: Vec2, reach: f32) -> Rect {
    Rect::new(centre.x - reach, centre.y - reach, reach * 2.0, reach * 2.0)
}

/// The outward offset at a point of a clockwise path that moves both its edges out by one.
fn normal(path: &[Vec2], index: usize, closed: bool) -> Vec2 {
    let last = path.len() - 1;
    let (before, after) = if closed {
        (
            path[(index + last) % path.len()],
            path[(index + 1) % path.len()],
        )
    } else {
        (path[index.saturating_sub(1)], path[(index + 1).min(last)])
    };
    let incoming = (path[index] - before).normalize_or_zero();
    let outgoing = (after - path[index]).normalize_or_zero();
    let along = (incoming + outgoing) / (1.0 + incoming.dot(outgoing)).max(0.01);
    -along.clamp_length_max(MITRE_LIMIT).perp()
}
