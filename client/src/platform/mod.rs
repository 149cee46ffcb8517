//! Everything between the game and the machine, the same natively and in a browser.
//!
//! Nothing here blocks: start a [`Request`] or a [`Connection`], then poll it once a frame. The
//! `native` and `web` modules implement the same items, and the rest is written once over them.

mod connection;
mod devices;
mod glyph;
mod http;
mod link;
mod preferences;
mod socket;
mod text_field;
pub mod trace;

#[cfg(not(target_arch = "wasm32"))]
mod native;
#[cfg(not(target_arch = "wasm32"))]
use native as machine;
#[cfg(target_arch = "wasm32")]
mod web;
#[cfg(target_arch = "wasm32")]
use web as machine;

pub use self::http::{HttpError, Request};
pub use connection::Connection;
pub(crate) use devices::{PadState, SAMPLE_RATE, WASD};
pub use glyph::Glyph;
pub use link::{Link, LinkError, RoomAddress, ServerAddress};
pub(crate) use machine::{Gamepads, Sound, Speaker, steering_block};
pub use machine::{
    copy, is_interrupted, is_touch_screen, keep_awake, now, page_link, paste, random_seed, share,
    show_link, system_glyph,
};
#[cfg(not(target_arch = "wasm32"))]
pub use native::{LocalServer, Reach, has_display};
pub use preferences::Preferences;
pub use text_field::{DRAWS_TEXT_FIELDS, Field, Typed, edit_text};

/// How [`share`] passed a link on.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Shared {
    /// The device's own share sheet opened.
    Sheet,
    /// The link is on the clipboard.
    Copied,
}

/// Closes the last frame's books, and says whether that frame showed a text field.
pub(crate) fn end_frame() -> bool {
    trace::end_frame();
    text_field::end_frame()
}
