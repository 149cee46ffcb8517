//! A build without the `gamepad` feature finds no pads.

use crate::platform::devices::PadState;

pub enum Gamepads {}

impl Gamepads {
    pub fn open() -> Option<Self> {
        None
    }

    pub fn poll(&mut self) -> Vec<PadState> {
        match *self {}
    }
}
