//! A picture in memory, on its way to the atlas.

use macroquad::color::Color;
use macroquad::math::{Vec2, Vec4, vec2};

/// Pixels with premultiplied colour, so one with colour and no opacity is pure light. They are
/// framed by a clear pixel, so that neighbours in the atlas never bleed in.
pub struct Bitmap {
    pub(super) width: u16,
    pub(super) height: u16,
    pub(super) bytes: Vec<u8>,
    /// From the pen, or a sprite's centre, to the top left corner.
    pub(super) offset: Vec2,
    /// For text: from the pen to the next pen.
    pub(super) advance: f32,
}

impl Bitmap {
    pub fn clear(width: u16, height: u16) -> Self {
        Self {
            width,
            height,
            bytes: vec![0; (usize::from(width) + 2) * (usize::from(height) + 2) * 4],
            offset: Vec2::ZERO,
            advance: 0.0,
        }
    }

    pub fn new(width: u16, height: u16, color_at: impl Fn(u16, u16) -> Color) -> Self {
        let mut bitmap = Self::clear(width, height);
        for y in 0..height {
            for x in 0..width {
                bitmap.blend(x, y, premultiplied(color_at(x, y)));
            }
        }
        bitmap
    }

    /// A square picture, sampled at the middle of each pixel with coordinates from 0 to 1.
    pub fn square(side: u16, color_at: impl Fn(Vec2) -> Color) -> Self {
        Self::new(side, side, |x, y| {
            color_at((vec2(x.into(), y.into()) + 0.5) / f32::from(side))
        })
    }

    /// The same colours, added to what lies behind instead of covering it.
    pub fn into_light(mut self) -> Self {
        self.bytes
            .as_chunks_mut::<4>()
            .0
            .iter_mut()
            .for_each(|pixel| pixel[3] = 0);
        self
    }

    pub fn size(&self) -> Vec2 {
        vec2(self.width.into(), self.height.into())
    }

    pub(super) fn pixel(&self, x: u16, y: u16) -> [u8; 4] {
        let start = self.start_of(x, y);
        [0, 1, 2, 3].map(|part| self.bytes[start + part])
    }

    /// Lays a premultiplied colour over a pixel.
    pub(super) fn blend(&mut self, x: u16, y: u16, color: Vec4) {
        let below = Vec4::from(self.pixel(x, y).map(f32::from));
        let blended = color * 255.0 + below * (1.0 - color.w) + 0.5;
        let start = self.start_of(x, y);
        self.bytes[start..start + 4].copy_from_slice(&blended.to_array().map(|part| part as u8));
    }

    fn start_of(&self, x: u16, y: u16) -> usize {
        ((usize::from(y) + 1) * (usize::from(self.width) + 2) + usize::from(x) + 1) * 4
    }
}

pub fn premultiplied(color: Color) -> Vec4 {
    color.with_alpha(1.0).to_vec() * color.a
}
