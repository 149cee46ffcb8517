//! Drawing. A [`Canvas`] turns shapes and text into one list of triangles over one texture, with no
//! window, so tests and benchmarks draw whole frames headless; [`Gpu`] shows that list.
//!
//! Everything is placed in points and smoothed to the physical pixel, so it is crisp at any ratio.

mod atlas;
mod gpu;
mod shapes;
mod text;

use macroquad::math::{Rect, Vec2, Vec4, vec2};
use macroquad::{color::Color, models::Vertex};

pub use atlas::{Bitmap, Stamp, Texel};
pub use gpu::{Gpu, window_config};
pub use shapes::{Fill, arc};
pub use text::{Align, Style};

use atlas::Atlas;

/// The most vertices in one draw call, whose indices have 16 bits.
const BATCH_VERTICES: usize = 30_000;
/// No shape uses more than this many indices for each of its vertices.
const INDICES_PER_VERTEX: usize = 6;

/// The window that the layouts are designed for, in points. Larger ones are zoomed.
const DESIGN_SIZE: Vec2 = vec2(1280.0, 720.0);
/// The least room that the layouts need, short side first. Smaller windows are shrunk.
const LEAST_SIZE: Vec2 = vec2(360.0, 640.0);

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
        let grown = (vec2(long, short) / DESIGN_SIZE).min_element().max(1.0);
        let zoom = grown.min((vec2(short, long) / LEAST_SIZE).min_element());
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

#[derive(Default)]
struct Batch {
    vertices: Vec<Vertex>,
    indices: Vec<u16>,
}

/// One frame's drawing, back to front.
pub struct Canvas {
    pub viewport: Viewport,
    opacity: f32,
    atlas: Atlas,
    font: ab_glyph::FontRef<'static>,
    batches: Vec<Batch>,
    current: usize,
}

impl Canvas {
    pub fn new(viewport: Viewport) -> Self {
        Self {
            viewport,
            opacity: 1.0,
            atlas: Atlas::new(),
            font: text::load_font(),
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

    /// Draws a picture into `area`, tinted at each corner, clockwise from the top left. The picture
    /// is rendered only when the atlas does not hold `stamp` yet.
    pub fn stamp(
        &mut self,
        stamp: Stamp,
        area: Rect,
        tints: [Color; 4],
        render: impl FnOnce() -> Bitmap,
    ) {
        if let Some(slot) = self.atlas.slot(stamp, render) {
            self.quad(area, slot.uv, tints);
        }
    }

    fn quad(&mut self, area: Rect, uv: Rect, tints: [Color; 4]) {
        const CORNERS: [Vec2; 4] = [Vec2::ZERO, Vec2::X, Vec2::ONE, Vec2::Y];
        let opacity = self.opacity;
        let (batch, first) = self.reserve(CORNERS.len());
        for (corner, tint) in CORNERS.into_iter().zip(tints) {
            let point = area.point() + area.size() * corner;
            let uv = uv.point() + uv.size() * corner;
            batch.vertices.push(vertex(point, uv, tint, opacity));
        }
        let indices = [0, 1, 2, 0, 2, 3].map(|corner| first + corner);
        batch.indices.extend_from_slice(&indices);
    }

    /// A batch with room for `count` more vertices, and the index that the first will have.
    fn reserve(&mut self, count: usize) -> (&mut Batch, u16) {
        if self.batches[self.current].vertices.len() + count >= BATCH_VERTICES {
            self.current += 1;
            if self.current == self.batches.len() {
                self.batches.push(Batch::default());
            }
        }
        let batch = &mut self.batches[self.current];
        let first = batch.vertices.len() as u16;
        (batch, first)
    }
}

/// A vertex with premultiplied colour, so that light and paint blend in one pass.
fn vertex(point: Vec2, uv: Vec2, color: Color, opacity: f32) -> Vertex {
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
