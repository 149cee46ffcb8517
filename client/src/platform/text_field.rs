//! One line of editable text, for as long as a screen keeps asking for it.
//!
//! A canvas brings up no keyboard on a phone, so in a browser a real HTML field lies over the
//! rectangle. Natively the text is edited from the frame's keys.

use std::cell::Cell;

use macroquad::prelude::{KeyCode, Rect};

use super::machine::text_field;
use super::trace;
use crate::input::Frame;

thread_local! {
    static SHOWN_THIS_FRAME: Cell<bool> = const { Cell::new(false) };
}

pub struct Field<'a> {
    /// What a screen reader calls it.
    pub label: &'a str,
    /// In logical pixels.
    pub rect: Rect,
    pub max_chars: usize,
}

#[derive(Clone, Copy, Debug)]
pub struct Edit {
    /// Enter was pressed.
    pub submitted: bool,
    /// The platform draws the text and the caret, so the caller draws only the box.
    pub drawn: bool,
}

/// Applies this frame's typing to `text`. Only one field may be on screen at a time.
pub fn edit_text(text: &mut String, field: &Field, frame: &Frame) -> Edit {
    SHOWN_THIS_FRAME.set(true);
    text_field::edit(text, field, frame);
    let printable = text.chars().filter(|letter| !letter.is_control());
    *text = printable.take(field.max_chars).collect();
    trace::note("text", || text.as_str().into());
    Edit {
        submitted: frame.pressed(KeyCode::Enter) || frame.pressed(KeyCode::KpEnter),
        drawn: cfg!(target_arch = "wasm32"),
    }
}

pub(super) fn end_frame() -> bool {
    let shown = SHOWN_THIS_FRAME.take();
    #[cfg(target_arch = "wasm32")]
    if !shown {
        text_field::hide();
    }
    shown
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::input::Typed;

    #[test]
    fn typing_counts_characters_rather_than_bytes() {
        let field = Field {
            label: "Name",
            rect: Rect::default(),
            max_chars: 4,
        };
        let mut typed: Vec<Typed> = "Zoéé".chars().map(Typed::Char).collect();
        typed.push(Typed::Backspace);
        typed.extend("\t李xyz".chars().map(Typed::Char));
        let mut text = String::new();
        let frame = Frame {
            typed,
            ..Frame::default()
        };
        edit_text(&mut text, &field, &frame);
        assert_eq!(text, "Zoé李");
    }
}
