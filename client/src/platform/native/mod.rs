//! The platform as a desktop program sees it.

mod display;
mod fetch;
#[cfg_attr(not(feature = "gamepad"), path = "no_gamepads.rs")]
mod gamepads;
mod gestures;
mod interruption;
mod lan;
mod local_server;
mod owner;
pub mod room_storage;
mod runtime;
mod socket;
#[cfg_attr(not(feature = "sound"), path = "no_speaker.rs")]
mod speaker;
pub mod storage;
mod system_text;
pub mod text_field;

use std::sync::LazyLock;
use std::time::{Duration, Instant};

pub use display::{WHEEL_PIXELS, has_display, has_focus, pixel_ratio};
pub(super) use fetch::Fetch;
pub use gamepads::Gamepads;
pub use gestures::{next_system_event, perform};
pub use interruption::is_interrupted;
pub use local_server::{LocalServer, Reach};
pub use socket::Socket;
pub use speaker::{Sound, Speaker};
pub use system_text::system_text;

use crate::description::Description;
use pacarena_shared::address::Link;

/// The time since some moment early in this run. It never goes back.
pub fn now() -> Duration {
    static START: LazyLock<Instant> = LazyLock::new(Instant::now);
    START.elapsed()
}

/// A number that differs from run to run.
pub fn random_seed() -> u64 {
    rand::random()
}

/// The tags of the languages that the system is set to, best first.
pub fn languages() -> Vec<String> {
    sys_locale::get_locales().collect()
}

/// The text of a file in UTF-8 or, if its byte-order mark says so, in UTF-16.
pub fn decode_text(file: &[u8]) -> String {
    encoding_rs::UTF_8.decode(file).0.into_owned()
}

/// Gives a browser its accessibility tree. A window has none.
pub fn present(_description: &Description) {}

/// Keeps a phone's screen lit. A desktop looks after its own.
pub fn keep_awake(_on: bool) {}

/// Whether a finger is the main pointer.
pub fn is_touch_screen() -> bool {
    false
}

/// The address that a browser opened. A window has none.
pub fn page_link() -> Option<Link> {
    None
}

/// Puts a link in a browser's address bar. A window has none.
pub fn show_link(_link: &Link) {}

/// Loads a browser's client afresh. A window stays as it is.
pub fn reload_page() {}
