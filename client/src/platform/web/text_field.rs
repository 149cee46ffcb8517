//! Editing a line of text in its own element.

use super::bridge;
use crate::platform::typing::{Field, Typed};

pub fn edit(text: &mut String, Field { label, .. }: &Field, _typed: &[Typed]) {
    let edited = bridge::field_edit(label.as_ptr(), label.len(), text.as_ptr(), text.len());
    if let Some(edited) = edited.text() {
        *text = edited;
    }
}

/// A field's element brings up the keyboard by itself.
pub fn set_shown(_shown: bool) {}
