//! The platform as a desktop program sees it.

mod display;
mod fetch;
#[cfg_attr(not(feature = "gamepad"), path = "no_gamepads.rs")]
mod gamepads;
mod glyphs;
mod interruption;
mod local_server;
mod socket;
#[cfg_attr(not(feature = "sound"), path = "no_speaker.rs")]
mod speaker;
pub mod storage;
pub mod text_field;

use std::fs::File;
use std::io::Write;
use std::sync::LazyLock;
use std::time::{Duration, Instant};

pub use display::{has_display, steering_block};
pub(super) use fetch::Fetch;
pub use gamepads::Gamepads;
pub use glyphs::system_glyph;
pub use interruption::is_interrupted;
pub use local_server::{LocalServer, Reach};
use macroquad::miniquad::window;
pub use socket::Socket;
pub use speaker::{Sound, Speaker};
use tokio::runtime::{Builder, Runtime};

use super::{Link, Shared};

/// How long a server may take to accept a connection.
const CONNECT_LIMIT: Duration = Duration::from_secs(5);

/// The thread that serves sockets and signals between frames.
static RUNTIME: LazyLock<Runtime> = LazyLock::new(|| {
    let runtime = Builder::new_multi_thread()
        .worker_threads(1)
        .enable_all()
        .build();
    runtime.expect("the network thread starts")
});

/// The time since some moment early in this run. It never goes back.
pub fn now() -> Duration {
    static START: LazyLock<Instant> = LazyLock::new(Instant::now);
    START.elapsed()
}

/// A number that differs from run to run.
pub fn random_seed() -> u64 {
    rand::random()
}

/// Puts text on the clipboard.
pub fn copy(text: &str) {
    window::clipboard_set(text);
}

/// The text on the clipboard.
pub fn paste() -> Option<String> {
    window::clipboard_get()
}

/// Passes a link on in the best way that the device has.
pub fn share(link: &str) -> Shared {
    copy(link);
    Shared::Copied
}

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

/// A window is never reloaded, so it keeps no seat.
pub mod seat_memory {
    use pacarena_shared::protocol::Join;

    use crate::platform::RoomAddress;

    pub fn keep(_room: &RoomAddress, _join: &Join) {}

    pub fn recall(_room: &RoomAddress) -> Option<Join> {
        None
    }
}

pub struct TraceSink(File);

impl TraceSink {
    pub fn open() -> Option<Self> {
        let file = File::create(std::env::var_os("PACARENA_TRACE")?);
        let warn = |error: &_| eprintln!("cannot write the file in PACARENA_TRACE: {error}");
        file.inspect_err(warn).ok().map(Self)
    }

    pub fn write_line(&mut self, line: &str) {
        // A full disk must not end the game that is being traced.
        writeln!(self.0, "{line}").ok();
    }
}
