//! One line of editable text, for as long as a screen keeps asking for it.
//!
//! A canvas brings up no keyboard on a phone, so in a browser the field's own element is
//! typed into. Natively the text is edited from the frame's keys.

use std::cell::Cell;

use super::machine::text_field;
use super::typing::{Field, Typed};

thread_local! {
    static SHOWN_THIS_FRAME: Cell<bool> = const { Cell::new(false) };
    static SHOWN_LAST_FRAME: Cell<Option<bool>> = const { Cell::new(None) };
}

/// Whether the platform draws a field's text and caret, so that the caller draws only the box.
pub const DRAWS_TEXT_FIELDS: bool = cfg!(target_arch = "wasm32");

/// Applies this frame's typing to `text`. Call it only for the field that has the focus.
pub fn edit_text(text: &mut String, field: &Field, typed: &[Typed]) {
    SHOWN_THIS_FRAME.set(true);
    text_field::edit(text, field, typed);
    let printable = text.chars().filter(|letter| !letter.is_control());
    *text = printable.take(field.max_chars).collect();
}

/// Says whether the frame that has just ended was editing a field.
pub fn end_frame() -> bool {
    let shown = SHOWN_THIS_FRAME.take();
    if SHOWN_LAST_FRAME.replace(Some(shown)) != Some(shown) {
        text_field::set_shown(shown);
    }
    shown
}

#[cfg(test)]
mod tests {
    use macroquad::prelude::Rect;

    use super::*;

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
        edit_text(&mut text, &field, &typed);
        assert_eq!(text, "Zoé李");
    }
}
