//! The platform as a web page sees it.

mod bridge;
mod network;
mod page;
pub mod room_storage;
mod speaker;
pub mod storage;
pub mod text_field;

use std::time::Duration;

use macroquad::prelude::Vec2;
pub(super) use network::Fetch;
pub use network::Socket;
pub use page::{next_system_event, perform, present};
pub use speaker::{Sound, Speaker};

use super::devices::{PadState, TextImage};
use pacarena_shared::address::Link;

/// The logical pixels in one unit of a wheel event.
pub const WHEEL_PIXELS: f32 = 1.0;

pub fn now() -> Duration {
    Duration::from_secs_f64(bridge::clock_milliseconds() / 1000.0)
}

pub fn random_seed() -> u64 {
    u64::from(bridge::random_word()) << 32 | u64::from(bridge::random_word())
}

pub fn languages() -> Vec<String> {
    let tags = bridge::languages_read().text().unwrap_or_default();
    tags.split(',').map(str::to_owned).collect()
}

/// The window library reads it only once, and so misses zooming.
pub fn pixel_ratio() -> f32 {
    bridge::pixel_ratio()
}

/// Loads the client that the server has now, unless that has just been tried.
pub fn reload_page() {
    bridge::reload_page();
}

pub fn has_focus(reported: bool) -> bool {
    reported
}

pub fn keep_awake(on: bool) {
    bridge::keep_awake(on);
}

/// A page gets no signals.
pub fn is_interrupted() -> bool {
    false
}

pub fn is_touch_screen() -> bool {
    bridge::is_touch_screen()
}

pub fn page_link() -> Option<Link> {
    bridge::address_read().text()?.parse().ok()
}

/// A link to another server opens that server's page, as only its own page may play there.
pub fn show_link(link: &Link) {
    let link = link.to_string();
    bridge::address_show(link.as_ptr(), link.len());
}

pub fn system_text(run: &str, pixels_per_em: f32) -> Option<TextImage> {
    let metrics = bridge::text_draw(run.as_ptr(), run.len(), pixels_per_em);
    let [width, height, left, top, advance]: [f32; 5] = metrics.json()?;
    Some(TextImage {
        width: width as u16,
        height: height as u16,
        left,
        top,
        advance,
        rgba: bridge::text_pixels().bytes()?,
    })
}

pub fn decode_text(file: &[u8]) -> String {
    let text = bridge::text_decode(file.as_ptr(), file.len()).text();
    text.unwrap_or_default()
}

pub struct Gamepads;

impl Gamepads {
    pub fn open() -> Option<Self> {
        Some(Self)
    }

    pub fn poll(&mut self) -> Vec<PadState> {
        let pads: Vec<_> = bridge::gamepads_read().json().unwrap_or_default();
        let to_state = |(number, stick, cross, buttons)| PadState {
            number,
            stick: Vec2::from_array(stick),
            cross,
            buttons,
        };
        pads.into_iter().map(to_state).collect()
    }
}
