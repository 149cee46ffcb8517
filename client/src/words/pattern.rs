//! Fills a compiled message with its arguments.

use super::marks::{CONDITION_END, NEXT_VARIANT, PLURAL_CATEGORIES, PLURAL_PERIOD, VARIABLE};

#[derive(Clone, Copy, Debug)]
pub enum Argument<'a> {
    /// It chooses between plural forms, and is written with its digits grouped.
    Number(u32),
    Text(&'a str),
}

impl From<u32> for Argument<'_> {
    fn from(number: u32) -> Self {
        Argument::Number(number)
    }
}

impl From<u8> for Argument<'_> {
    fn from(number: u8) -> Self {
        Argument::Number(number.into())
    }
}

impl From<usize> for Argument<'_> {
    fn from(number: usize) -> Self {
        Argument::Number(number.try_into().unwrap_or(u32::MAX))
    }
}

impl<'a, T: AsRef<str> + ?Sized> From<&'a T> for Argument<'a> {
    fn from(text: &'a T) -> Self {
        Argument::Text(text.as_ref())
    }
}

/// `plurals` holds a digit for each of the first whole numbers: its plural category.
pub fn fill(
    message: &str,
    arguments: &[Argument],
    plurals: &str,
    write_number: fn(u32) -> String,
) -> String {
    let argument = |code: &str| arguments[usize::from(code.as_bytes()[0] - b'0')];
    let holds = |condition: &str| match (argument(condition), &condition[1..]) {
        (Argument::Text(text), value) => text == value,
        (Argument::Number(number), value) => {
            value.parse() == Ok(number) || value == plural_category(number, plurals)
        }
    };
    let chosen = message.split(NEXT_VARIANT).find_map(|variant| {
        let mut parts = variant.split(CONDITION_END).collect::<Vec<_>>();
        parts.pop().filter(|_| parts.iter().copied().all(holds))
    });
    let mut pieces = chosen.unwrap_or_default().split(VARIABLE);
    let mut text = pieces.next().unwrap_or_default().to_owned();
    for piece in pieces {
        match argument(piece) {
            Argument::Number(number) => text += &write_number(number),
            // Isolated, or two such names would swap places in their sentence.
            Argument::Text(inserted) if inserted.contains(is_right_to_left) => {
                text += &format!("\u{2068}{inserted}\u{2069}");
            }
            Argument::Text(inserted) => text += inserted,
        }
        text += &piece[1..];
    }
    text
}

fn plural_category(number: u32, plurals: &str) -> &'static str {
    let folded = number.min(PLURAL_PERIOD + number % PLURAL_PERIOD);
    PLURAL_CATEGORIES[usize::from(plurals.as_bytes()[folded as usize] - b'0')]
}

/// Hebrew, Arabic and the scripts between and after them in Unicode.
fn is_right_to_left(letter: char) -> bool {
    ('\u{590}'..='\u{8ff}').contains(&letter)
}
