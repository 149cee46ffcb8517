//! Laying out by cutting pieces off a rectangle.

use macroquad::math::{Rect, Vec2, vec2};

/// The space between neighbouring controls, in points.
pub const GAP: f32 = 8.0;
/// Lengths that differ by less than this many points are the same.
const ROUNDING: f32 = 0.5;

pub trait Cut {
    /// Removes a strip and the [`GAP`] after it, and returns the strip.
    fn cut_top(&mut self, height: f32) -> Rect;
    fn cut_bottom(&mut self, height: f32) -> Rect;
    fn cut_left(&mut self, width: f32) -> Rect;
    fn cut_right(&mut self, width: f32) -> Rect;
    /// This rectangle with each side moved in.
    fn inset(&self, across: f32, down: f32) -> Rect;
    /// A rectangle in the middle of this one, and no larger.
    fn centred(&self, width: f32, height: f32) -> Rect;
    /// Cell `index`, in reading order, of an even grid.
    fn cell(&self, columns: usize, rows: usize, index: usize) -> Rect;
    fn left_middle(&self) -> Vec2;
    fn right_middle(&self) -> Vec2;
    /// Whether `inner` lies within this rectangle, give or take rounding.
    fn encloses(&self, inner: Rect) -> bool;
    fn scaled(&self, factor: f32) -> Rect;
}

impl Cut for Rect {
    fn cut_top(&mut self, height: f32) -> Rect {
        let strip = Rect { h: height, ..*self };
        self.y += height + GAP;
        self.h -= height + GAP;
        strip
    }

    fn cut_bottom(&mut self, height: f32) -> Rect {
        self.h -= height + GAP;
        Rect::new(self.x, self.bottom() + GAP, self.w, height)
    }

    fn cut_left(&mut self, width: f32) -> Rect {
        let strip = Rect { w: width, ..*self };
        self.x += width + GAP;
        self.w -= width + GAP;
        strip
    }

    fn cut_right(&mut self, width: f32) -> Rect {
        self.w -= width + GAP;
        Rect::new(self.right() + GAP, self.y, width, self.h)
    }

    fn inset(&self, across: f32, down: f32) -> Rect {
        Rect::new(
            self.x + across,
            self.y + down,
            self.w - 2.0 * across,
            self.h - 2.0 * down,
        )
    }

    fn centred(&self, width: f32, height: f32) -> Rect {
        let spare = (self.size() - vec2(width, height)).max(Vec2::ZERO) / 2.0;
        self.inset(spare.x, spare.y)
    }

    fn cell(&self, columns: usize, rows: usize, index: usize) -> Rect {
        let pitch = (self.size() + GAP) / vec2(columns as f32, rows as f32);
        let corner =
            self.point() + pitch * vec2((index % columns) as f32, (index / columns) as f32);
        Rect::new(corner.x, corner.y, pitch.x - GAP, pitch.y - GAP)
    }

    fn left_middle(&self) -> Vec2 {
        vec2(self.left(), self.center().y)
    }

    fn right_middle(&self) -> Vec2 {
        vec2(self.right(), self.center().y)
    }

    fn encloses(&self, inner: Rect) -> bool {
        let outer = self.inset(-ROUNDING, -ROUNDING);
        outer.contains(inner.point()) && outer.contains(inner.point() + inner.size())
    }

    fn scaled(&self, factor: f32) -> Rect {
        let (corner, size) = (self.point() * factor, self.size() * factor);
        Rect::new(corner.x, corner.y, size.x, size.y)
    }
}

/// How many things of one size fit in a row of this length, with gaps between them.
pub fn fitting(length: f32, each: f32) -> usize {
    ((length + GAP + ROUNDING) / (each + GAP)) as usize
}

/// The length of `count` things of one size in a row, with gaps between them.
pub fn span(count: usize, each: f32) -> f32 {
    (count as f32 * (each + GAP) - GAP).max(0.0)
}
