//! Editing a line of text from the window's keys.

use crate::input::{Frame, Typed};
use crate::platform::Field;

pub fn edit(text: &mut String, _field: &Field, frame: &Frame) {
    for typed in &frame.typed {
        match typed {
            Typed::Char(letter) => text.push(*letter),
            Typed::Backspace => _ = text.pop(),
            Typed::Paste => text.push_str(super::paste().unwrap_or_default().trim()),
        }
    }
}
