//! A text field, and what is typed into it.

use macroquad::prelude::Rect;

pub struct Field<'a> {
    /// What a screen reader calls it.
    pub label: &'a str,
    /// In logical pixels.
    pub rect: Rect,
    pub max_chars: usize,
}

/// One change to a text field.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Typed {
    Char(char),
    Backspace,
    Paste,
}
