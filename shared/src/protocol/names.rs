//! Players' names: made safe to show, or made up.

use unicode_general_category::{GeneralCategory, get_general_category};

use crate::dice::scramble;

pub const MAX_NAME_CHARS: usize = 16;

const MOODS: [&str; 24] = [
    "Brave", "Dizzy", "Eager", "Fuzzy", "Jolly", "Lucky", "Merry", "Nifty", "Plucky", "Quick",
    "Sly", "Snappy", "Sunny", "Swift", "Tiny", "Witty", "Zesty", "Bold", "Cosmic", "Hungry",
    "Mighty", "Neon", "Rapid", "Turbo",
];
const SNACKS: [&str; 24] = [
    "Bagel", "Berry", "Biscuit", "Cookie", "Donut", "Fig", "Kiwi", "Lemon", "Mango", "Melon",
    "Mochi", "Muffin", "Nacho", "Noodle", "Olive", "Peach", "Pickle", "Plum", "Pretzel", "Taco",
    "Toffee", "Truffle", "Waffle", "Yuzu",
];

/// Keeps what can be seen of a name, on one line and at most [`MAX_NAME_CHARS`] long.
pub fn clean_name(name: &str) -> String {
    let visible = |&letter: &char| {
        !matches!(
            get_general_category(letter),
            GeneralCategory::Control | GeneralCategory::Format
        )
    };
    let letters: String = name.chars().filter(visible).collect();
    let words = letters.split_whitespace().collect::<Vec<_>>().join(" ");
    words
        .chars()
        .take(MAX_NAME_CHARS)
        .collect::<String>()
        .trim_end()
        .to_owned()
}

/// A friendly name that `seed` picks.
pub fn invent_name(seed: u64) -> String {
    let pick =
        |words: &[&'static str], key| words[(scramble(seed, key) % words.len() as u64) as usize];
    format!("{} {}", pick(&MOODS, 0), pick(&SNACKS, 1))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn names_lose_controls_and_overrides_but_keep_their_letters() {
        assert_eq!(
            clean_name("  Zoé \u{202e}\u{1b}[2J\n\u{2066}Łukasz\u{2028}"),
            "Zoé [2JŁukasz"
        );
        assert_eq!(clean_name("<b>小明</b>"), "<b>小明</b>");
        assert_eq!(clean_name(&"Ж".repeat(500)), "Ж".repeat(MAX_NAME_CHARS));
    }

    #[test]
    fn invented_names_are_already_clean() {
        for name in (0..500).map(invent_name) {
            assert_eq!(clean_name(&name), name);
        }
    }
}
