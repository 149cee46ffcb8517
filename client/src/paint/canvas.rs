//! One frame's triangles. The files beside this one add shapes, sprites and text.

use macroquad::math::{Rect, Vec2, Vec4};
use macroquad::{color::Color, models::Vertex};

use super::atlas::{Atlas, Stamp};
use super::bitmap::Bitmap;
use super::glyphs;
use super::viewport::Viewport;

/// The most vertices in one draw call, whose indices have 16 bits.
pub const BATCH_VERTICES: usize = 30_000;
/// No shape uses more than this many indices for each of its vertices.
pub const INDICES_PER_VERTEX: usize = 6;

/// One draw call.
#[derive(Default)]
pub struct Batch {
    pub vertices: Vec<Vertex>,
    pub indices: Vec<u16>,
    pub clip: Option<Rect>,
}

/// One frame's drawing, back to front.
pub struct Canvas {
    pub viewport: Viewport,
    pub(super) opacity: f32,
    pub(super) atlas: Atlas,
    pub(super) font: ab_glyph::FontRef<'static>,
    pub(super) batches: Vec<Batch>,
    pub(super) current: usize,
}

impl Canvas {
    pub fn new(viewport: Viewport) -> Self {
        Self {
            viewport,
            opacity: 1.0,
            atlas: Atlas::new(),
            font: glyphs::load_font(),
            batches: vec![Batch::default()],
            current: 0,
        }
    }

    /// Starts an empty frame.
    pub fn begin(&mut self, viewport: Viewport) {
        self.viewport = viewport;
        self.atlas.reset_if_full();
        self.current = 0;
        for batch in &mut self.batches {
            batch.vertices.clear();
            batch.indices.clear();
            batch.clip = None;
        }
    }

    /// Every corner drawn so far this frame, in points.
    pub fn corners(&self) -> impl Iterator<Item = Vec2> {
        let vertices = self.batches.iter().flat_map(|batch| &batch.vertices);
        vertices.map(|vertex| vertex.position.truncate())
    }

    /// Multiplies the opacity of all that `draw` draws by `share`.
    pub fn faded(&mut self, share: f32, draw: impl FnOnce(&mut Canvas)) {
        if share > 0.0 {
            let before = self.opacity;
            self.opacity *= share.min(1.0);
            draw(self);
            self.opacity = before;
        }
    }

    /// Hides whatever is drawn outside `clip` from now on. Each change costs a draw call.
    pub fn set_clip(&mut self, clip: Option<Rect>) {
        if clip != self.clip() {
            self.start_batch(clip);
        }
    }

    pub fn clip(&self) -> Option<Rect> {
        self.batches[self.current].clip
    }

    /// The part of the window in which drawing shows.
    pub fn visible(&self) -> Rect {
        self.clip().unwrap_or(self.viewport.rect())
    }

    /// Draws a picture into `area`, multiplied by `tint`. The picture is rendered only when the
    /// atlas does not hold `stamp` yet.
    pub fn stamp(
        &mut self,
        stamp: Stamp,
        area: Rect,
        tint: Color,
        render: impl FnOnce() -> Bitmap,
    ) {
        let slot = self.atlas.slot(stamp, render);
        self.quad(corners_of(area), slot.uv, [tint; 4]);
    }

    /// Corners and their tints run clockwise from the picture's top left.
    pub(super) fn quad(&mut self, corners: [Vec2; 4], uv: Rect, tints: [Color; 4]) {
        let (opacity, uv) = (self.opacity, corners_of(uv));
        let (batch, first) = self.reserve(corners.len());
        let vertices = [0, 1, 2, 3].map(|at| vertex(corners[at], uv[at], tints[at], opacity));
        batch.vertices.extend_from_slice(&vertices);
        let indices = [0, 1, 2, 0, 2, 3].map(|corner| first + corner);
        batch.indices.extend_from_slice(&indices);
    }

    /// A batch with room for `count` more vertices, and the index that the first will have.
    pub(super) fn reserve(&mut self, count: usize) -> (&mut Batch, u16) {
        if self.batches[self.current].vertices.len() + count >= BATCH_VERTICES {
            self.start_batch(self.clip());
        }
        let batch = &mut self.batches[self.current];
        let first = batch.vertices.len() as u16;
        (batch, first)
    }

    fn start_batch(&mut self, clip: Option<Rect>) {
        self.current += usize::from(!self.batches[self.current].vertices.is_empty());
        if self.current == self.batches.len() {
            self.batches.push(Batch::default());
        }
        self.batches[self.current].clip = clip;
    }
}

/// Clockwise from the top left.
pub fn corners_of(area: Rect) -> [Vec2; 4] {
    [Vec2::ZERO, Vec2::X, Vec2::ONE, Vec2::Y].map(|corner| area.point() + area.size() * corner)
}

/// A vertex with premultiplied colour, so that light and paint blend in one pass.
pub fn vertex(point: Vec2, uv: Vec2, color: Color, opacity: f32) -> Vertex {
    let alpha = color.a * opacity * 255.0;
    Vertex {
        position: point.extend(0.0),
        uv,
        color: [
            (color.r * alpha) as u8,
            (color.g * alpha) as u8,
            (color.b * alpha) as u8,
            alpha as u8,
        ],
        normal: Vec4::ZERO,
    }
}

#[cfg(test)]
mod tests {
    use macroquad::color::WHITE;
    use macroquad::math::vec2;

    use super::*;

    #[test]
    fn a_clip_holds_across_draw_calls_and_ends_with_the_frame() {
        let mut canvas = Canvas::new(Viewport::new(vec2(640.0, 480.0), 1.0));
        let area = Rect::new(10.0, 10.0, 50.0, 50.0);
        canvas.rect(area, WHITE);
        canvas.set_clip(Some(area));
        (0..BATCH_VERTICES / 3).for_each(|_| canvas.rect(area, WHITE));
        let clips: Vec<_> = canvas.batches.iter().map(|batch| batch.clip).collect();
        assert_eq!(clips, [None, Some(area), Some(area)]);
        canvas.begin(canvas.viewport);
        assert_eq!(canvas.visible(), canvas.viewport.rect());
    }
}
