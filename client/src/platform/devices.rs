//! What gamepads, speakers, fonts and the system's dialogs give, on either platform.

use macroquad::prelude::Vec2;

#[cfg(target_arch = "wasm32")]
use crate::description::Command;

/// The samples in a second of any sound.
pub const SAMPLE_RATE: u32 = 44_100;

/// No more than this is read of a file or a download. Only a replay comes near it.
#[cfg(not(target_arch = "wasm32"))]
pub(super) const MAX_FILE_BYTES: u32 = 64 << 20;

#[derive(Clone, Copy, Debug, Default)]
pub struct PadState {
    pub number: u8,
    /// The left stick, with `y` growing downward.
    pub stick: Vec2,
    /// The direction pad: up, left, down and right.
    pub cross: [bool; 4],
    /// Confirm, back and menu.
    pub buttons: [bool; 3],
}

/// One line of text as the system draws it. All lengths are in pixels.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct TextImage {
    pub width: u16,
    pub height: u16,
    /// From the pen to the first column.
    pub left: f32,
    /// From the baseline up to the first row.
    pub top: f32,
    /// From the pen to where the next text begins.
    pub advance: f32,
    /// Row by row, with straight alpha. Letters are white, and emoji have their own colours.
    pub rgba: Vec<u8>,
}

/// How passing on a link went.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Shared {
    /// The device's own share sheet opened.
    Sheet,
    /// The link is on the clipboard.
    Copied,
    Failed,
}

/// Input that does not come through the window.
pub enum SystemEvent {
    Shared(Shared),
    /// The bytes of a file that was picked or dropped.
    File(Vec<u8>),
    /// The text on the clipboard, which is empty if it could not be read.
    Pasted(String),
    /// A browser's Back button.
    #[cfg(target_arch = "wasm32")]
    Back,
    #[cfg(target_arch = "wasm32")]
    Command(Command),
}
