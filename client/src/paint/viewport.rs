//! How points, in which everything is laid out, relate to the window's pixels.

use macroquad::math::{Rect, Vec2, vec2};

/// The window that the layouts are designed for, in points. Larger ones are zoomed.
pub const DESIGN_SIZE: Vec2 = vec2(1280.0, 720.0);

/// The window's size in points, and how many physical pixels make a point.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Viewport {
    pub size: Vec2,
    pub scale: f32,
    /// Logical pixels, which pointers report, to the point.
    pub zoom: f32,
}

impl Viewport {
    /// The viewport of a window of `logical` pixels, each `pixel_ratio` physical pixels wide.
    pub fn new(logical: Vec2, pixel_ratio: f32) -> Self {
        let logical = logical.max(Vec2::ONE);
        let (short, long) = (logical.min_element(), logical.max_element());
        let zoom = (vec2(long, short) / DESIGN_SIZE).min_element().max(1.0);
        Self {
            size: logical / zoom,
            scale: zoom * pixel_ratio,
            zoom,
        }
    }

    pub fn rect(&self) -> Rect {
        Rect::new(0.0, 0.0, self.size.x, self.size.y)
    }

    pub fn is_portrait(&self) -> bool {
        self.size.y > self.size.x
    }

    /// Whether this is as low as a phone held sideways.
    pub fn is_low(&self) -> bool {
        self.size.y < 560.0
    }

    /// The nearest corner of a physical pixel.
    pub fn snap(&self, point: Vec2) -> Vec2 {
        (point * self.scale).round() / self.scale
    }
}
