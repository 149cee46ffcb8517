//! Reading the gamepads that are plugged in.

use crate::platform::devices::PadState;
use gilrs::{Axis, Button, Gilrs};
use macroquad::prelude::vec2;

pub struct Gamepads(Gilrs);

impl Gamepads {
    pub fn open() -> Option<Self> {
        Gilrs::new().ok().map(Self)
    }

    /// A pad's state after each change, so that a press within one frame still counts.
    pub fn poll(&mut self) -> Vec<PadState> {
        let next_state = || {
            let id = self.0.next_event()?.id;
            let pad = self.0.gamepad(id);
            let held = |button| pad.is_pressed(button);
            let cross = [
                Button::DPadUp,
                Button::DPadLeft,
                Button::DPadDown,
                Button::DPadRight,
            ];
            Some(PadState {
                number: usize::from(id) as u8,
                stick: vec2(pad.value(Axis::LeftStickX), -pad.value(Axis::LeftStickY)),
                cross: cross.map(held),
                buttons: [Button::South, Button::East, Button::Start].map(held),
            })
        };
        std::iter::from_fn(next_state).collect()
    }
}
