//! Runs the real programs for end-to-end tests: servers, windows under Xvfb, and Chromium.
//!
//! Everything listens on loopback port 0, keeps its files in a temporary folder, and ends when it
//! is dropped. A failure here is a panic that says what was being waited for.

mod browser;
mod client;
mod devtools;
mod observer;
mod program;
mod proxy;
mod server;
mod window;

use std::path::PathBuf;
use std::sync::{Mutex, MutexGuard, PoisonError};
use std::time::{Duration, Instant};

pub use browser::{Browser, Device, HOST_NAME, Page};
pub use client::{Button, Client, SessionTrace, Summary, TraceFrame};
pub use observer::Observer;
pub use program::{Running, program};
pub use proxy::Proxy;
pub use server::Server;
pub use window::{Display, Window};

use crate::wire::PATIENCE;

/// Polls until `check` gives a value.
#[track_caller]
pub fn wait_for<T>(what: &str, mut check: impl FnMut() -> Option<T>) -> T {
    const POLL_INTERVAL: Duration = Duration::from_millis(20);
    let start = Instant::now();
    loop {
        if let Some(value) = check() {
            return value;
        }
        assert!(start.elapsed() < PATIENCE, "gave up waiting for {what}");
        std::thread::sleep(POLL_INTERVAL);
    }
}

/// Makes tests that draw take turns, since software rendering uses every core.
pub fn take_the_stage() -> MutexGuard<'static, ()> {
    static STAGE: Mutex<()> = Mutex::new(());
    STAGE.lock().unwrap_or_else(PoisonError::into_inner)
}

/// The root of the checkout.
pub fn checkout() -> PathBuf {
    PathBuf::from(env!("CARGO_MANIFEST_DIR")).join("..")
}

/// Where a screenshot is kept for people to look at: `target/debug/screenshots/NAME.png`.
fn screenshot_path(name: &str) -> PathBuf {
    let folder = program::build_folder().join("screenshots");
    std::fs::create_dir_all(&folder).expect("the build folder is writable");
    folder.join(format!("{name}.png"))
}
