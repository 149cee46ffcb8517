//! Turns gamepads' states into presses.

use std::collections::HashMap;

use macroquad::prelude::Vec2;
use pacarena_shared::units::Dir;

use super::frame::{Controller, Frame, UiAction};
use super::touch::nearest_direction;
use crate::platform::PadState;

/// How far a stick must lean to count, where 1 is all the way.
const LEAN: f32 = 0.5;
/// How much further it must lean a new way than the old, so that a diagonal does not flutter.
const TURN_MARGIN: f32 = 0.15;

const BUTTON_ACTIONS: [UiAction; 3] = [UiAction::Confirm, UiAction::Back, UiAction::Menu];

/// Each pad's last state, and the way its stick was taken to lean.
#[derive(Default)]
pub struct Pads(HashMap<u8, (PadState, Option<Dir>)>);

impl Pads {
    pub fn update(&mut self, state: PadState, frame: &mut Frame) {
        let (before, leaned) = self.0.remove(&state.number).unwrap_or_default();
        let leaning = lean(state.stick, leaned);
        self.0.insert(state.number, (state, leaning));

        let pad = Controller::Pad(state.number);
        let turned = leaning.filter(|_| leaning != leaned);
        for dir in newly_held(Dir::ALL, before.cross, state.cross).chain(turned) {
            frame.steers.push((pad, dir));
            frame.actions.push((pad, UiAction::Move(dir)));
        }
        let actions = newly_held(BUTTON_ACTIONS, before.buttons, state.buttons);
        frame.actions.extend(actions.map(|action| (pad, action)));
    }
}

fn newly_held<T: Copy, const N: usize>(
    meanings: [T; N],
    before: [bool; N],
    after: [bool; N],
) -> impl Iterator<Item = T> {
    (0..N).filter_map(move |index| (after[index] && !before[index]).then_some(meanings[index]))
}

fn lean(stick: Vec2, before: Option<Dir>) -> Option<Dir> {
    let furthest = stick.abs().max_element();
    let still_holds = before.filter(|dir| {
        let (x, y) = dir.step();
        stick.dot(Vec2::new(x as f32, y as f32)) + TURN_MARGIN >= furthest.max(LEAN)
    });
    still_holds.or((furthest >= LEAN).then(|| nearest_direction(stick)))
}

#[cfg(test)]
mod tests {
    use super::*;

    fn frame_after(states: impl IntoIterator<Item = PadState>) -> Frame {
        let (mut pads, mut frame) = (Pads::default(), Frame::default());
        for state in states {
            pads.update(state, &mut frame);
        }
        frame
    }

    #[test]
    fn a_stick_neither_drifts_nor_flutters_on_a_diagonal() {
        let path = [
            (0.2, 0.3),
            (0.9, 0.0),
            (0.7, -0.72),
            (0.72, -0.7),
            (0.3, -0.9),
            (0.0, 0.0),
        ];
        let frame = frame_after(path.map(|stick| PadState {
            stick: stick.into(),
            ..PadState::default()
        }));
        let pad = Controller::Pad(0);
        assert_eq!(frame.steers, [(pad, Dir::Right), (pad, Dir::Up)]);
    }

    #[test]
    fn a_held_button_acts_once_for_each_pad() {
        let frame = frame_after([0, 1, 0, 1].map(|number| PadState {
            number,
            buttons: [true, false, false],
            ..PadState::default()
        }));
        assert_eq!(
            frame.actions,
            [0, 1].map(|pad| (Controller::Pad(pad), UiAction::Confirm))
        );
    }
}
