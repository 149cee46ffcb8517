//! Everything between the game and the machine, the same natively and in a browser.
//!
//! Nothing here blocks: start a [`Request`] or a [`Connection`], then poll it once a frame. The
//! `native` and `web` modules implement the same items, and the rest is written once over them.

mod connection;
mod devices;
mod http;
#[cfg_attr(target_os = "linux", path = "x11_keymap.rs")]
mod keymap;
mod keys;
mod network;
mod preferences;
mod text_field;
mod typing;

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
pub(crate) use devices::{PadState, SAMPLE_RATE, SystemEvent};
pub use devices::{Shared, TextImage};
pub(crate) use keymap::Keymap;
pub use keys::{Binding, Bindings, Key};
pub(crate) use machine::{Gamepads, WHEEL_PIXELS, has_focus, next_system_event};
pub use machine::{
    Sound, Speaker, decode_text, is_interrupted, is_touch_screen, keep_awake, languages, now,
    page_link, perform, pixel_ratio, present, random_seed, room_storage, show_link, system_text,
};
#[cfg(not(target_arch = "wasm32"))]
pub use native::{LocalServer, Reach, has_display};
pub use pacarena_shared::address::{Link, LinkError, RoomAddress, ServerAddress};
pub use preferences::Preferences;
pub(crate) use text_field::end_frame;
pub use text_field::{DRAWS_TEXT_FIELDS, edit_text};
pub use typing::{Field, Typed};

/// The window's size in logical pixels, which grow as a browser zooms in.
pub fn window_size() -> macroquad::math::Vec2 {
    macroquad::math::Vec2::from(macroquad::miniquad::window::screen_size()) / pixel_ratio()
}
