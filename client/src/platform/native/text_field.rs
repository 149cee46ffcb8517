//! Editing a line of text from the window's keys.

use super::gestures::clipboard_text;
use crate::platform::typing::{Field, Typed};

pub fn edit(text: &mut String, _field: &Field, typed: &[Typed]) {
    for change in typed {
        match change {
            Typed::Char(letter) => text.push(*letter),
            Typed::Backspace => _ = text.pop(),
            Typed::Paste => text.push_str(clipboard_text().trim()),
        }
    }
}

/// An input method may have the keys only while there is a field, or it would swallow steering.
pub fn set_shown(shown: bool) {
    macroquad::miniquad::window::set_ime_enabled(shown);
}
