//! What keyboards, gamepads and speakers are like on either platform.

use macroquad::prelude::{KeyCode, Vec2};

/// The samples in a second of any sound.
pub const SAMPLE_RATE: u32 = 44_100;

/// The steering block of a US keyboard: up, left, down and right.
pub const WASD: [KeyCode; 4] = [KeyCode::W, KeyCode::A, KeyCode::S, KeyCode::D];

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
