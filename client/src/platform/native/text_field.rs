//! Editing a line of text from the window's keys.

use crate::platform::{Field, Typed};

pub fn edit(text: &mut String, _field: &Field, typed: &[Typed]) {
    for change in typed {
        match change {
            Typed::Char(letter) => text.push(*letter),
            Typed::Backspace => _ = text.pop(),
            Typed::Paste => text.push_str(super::paste().unwrap_or_default().trim()),
        }
    }
}
