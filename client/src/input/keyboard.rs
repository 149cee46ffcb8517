//! What each key means.

use std::collections::HashSet;

use macroquad::miniquad::KeyMods;
use macroquad::prelude::KeyCode;
use pacarena_shared::units::Dir;

use super::{Controller, Frame, UiAction};
use crate::platform::Typed;

/// In the order of [`Dir::ALL`], as the steering block is.
const ARROWS: [KeyCode; 4] = [KeyCode::Up, KeyCode::Left, KeyCode::Down, KeyCode::Right];

pub struct Keyboard {
    steering_block: [KeyCode; 4],
    held: HashSet<KeyCode>,
    /// A text field is on screen, so letters and spaces are its alone.
    pub typing: bool,
}

impl Keyboard {
    pub fn new(steering_block: [KeyCode; 4]) -> Self {
        Self {
            steering_block,
            held: HashSet::new(),
            typing: false,
        }
    }

    pub fn press(&mut self, key: KeyCode, modifiers: KeyMods, repeat: bool, frame: &mut Frame) {
        // X11 calls a press a repeat if that key's release went to another window.
        let fresh = self.held.insert(key) || !repeat;
        if is_shortcut(modifiers) {
            frame
                .typed
                .extend((key == KeyCode::V).then_some(Typed::Paste));
            return;
        }
        if self.typing && is_printable(key) {
            return;
        }
        if let Some(dir) = direction(ARROWS, key) {
            frame.steers.push((Controller::Arrows, dir));
            frame
                .actions
                .push((Controller::Arrows, UiAction::Move(dir)));
        } else if let Some(dir) = direction(self.steering_block, key) {
            frame.steers.push((Controller::Wasd, dir));
        } else if key == KeyCode::Backspace {
            frame.typed.push(Typed::Backspace);
        }
        if fresh {
            frame.keys.push(key);
            frame
                .actions
                .extend(action(key).map(|action| (Controller::Arrows, action)));
        }
    }

    pub fn release(&mut self, key: KeyCode) {
        self.held.remove(&key);
    }

    pub fn release_all(&mut self) {
        self.held.clear();
    }
}

/// AltGr, with which many layouts type letters, arrives as Control and Alt together.
pub fn is_shortcut(modifiers: KeyMods) -> bool {
    modifiers.logo || (modifiers.ctrl && !modifiers.alt)
}

/// Key codes are X11 key symbols, in which those that print are their own Latin-1 code.
fn is_printable(key: KeyCode) -> bool {
    key as u16 <= 0xff
}

fn direction(block: [KeyCode; 4], key: KeyCode) -> Option<Dir> {
    let place = block.iter().position(|&code| code == key)?;
    Some(Dir::ALL[place])
}

fn action(key: KeyCode) -> Option<UiAction> {
    match key {
        KeyCode::Enter | KeyCode::KpEnter | KeyCode::Space => Some(UiAction::Confirm),
        KeyCode::Escape => Some(UiAction::Back),
        _ => None,
    }
}
