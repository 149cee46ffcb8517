//! Drawing. A [`Canvas`] turns shapes, sprites and text into one list of triangles over one
//! texture, with no window, so tests and benchmarks draw whole frames headless; [`Gpu`] shows that
//! list.
//!
//! Everything is placed in points and smoothed to the physical pixel, so it is crisp at any ratio.

mod atlas;
mod bitmap;
mod canvas;
mod curves;
mod glyphs;
mod gpu;
mod runs;
mod shapes;
mod sprite;
pub(crate) mod sprites;
mod stamping;
mod text;
mod viewport;

pub use atlas::Stamp;
pub use bitmap::Bitmap;
pub use canvas::Canvas;
pub use gpu::{Gpu, window_config};
pub use shapes::{Fill, arc, around};
pub use sprite::Sprite;
pub use stamping::{Frame, raster_size};
pub use text::{Align, Style};
pub use viewport::Viewport;
