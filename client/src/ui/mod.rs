//! Widgets. A screen lays each one out every frame and learns there whether it was used, by
//! pointer, touch, keys, pad or assistive technology alike.
//!
//! A widget is [described](crate::description) before it is painted. The focus, a browser's
//! accessibility tree and the tests all read that description, and nothing else.

mod clicks;
mod control;
mod cut;
mod focus;
mod interaction;
mod painting;
mod qr;
mod scroll;
mod sheet;
mod sheet_rows;
#[cfg(test)]
mod tests;
mod text;

pub use clicks::DoubleTapGuard;
pub use control::{CONTROL_HEIGHT, Control, Look, Response};
pub use cut::{Cut, GAP, fitting, span};
pub use focus::Navigation;
pub use interaction::{Output, ScreenMemory, Ui};
pub use painting::{CORNER, card};
pub use qr::QrPicture;
pub use sheet::{Sheet, Width};
pub use sheet_rows::{Entry, EntryPlaces};
