//! Players' names: made safe to show, or made up.

use std::ops::Range;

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

/// Persian spelling and emoji sequences need these between their letters.
const JOINERS: [char; 2] = ['\u{200c}', '\u{200d}'];

/// Letters and symbols that fonts draw as nothing.
const BLANKS: [char; 6] = [
    '\u{115f}',
    '\u{1160}',
    '\u{2800}',
    '\u{3164}',
    '\u{ffa0}',
    '\u{1d159}',
];

/// No script stacks more on a letter, and a taller stack would cover the names around it.
const MOST_STACKED_MARKS: usize = 3;

/// What would pass for the game's own marks beside a name, in small letters.
const BADGES: [&str; 6] = ["(host)", "[host]", "(bot)", "[bot]", "👑", "🤖"];

/// Keeps what can be seen of a name, on one line and at most [`MAX_NAME_CHARS`] long.
pub fn clean_name(name: &str) -> String {
    let mut name = keep_visible(name);
    while let Some(badge) = find_badge(&name) {
        name.replace_range(badge, "");
        name = keep_visible(&name);
    }
    let cut: String = name.chars().take(MAX_NAME_CHARS).collect();
    keep_visible(&cut)
}

fn find_badge(name: &str) -> Option<Range<usize>> {
    let small = name.to_ascii_lowercase();
    let place_of = |badge: &&str| small.find(badge).map(|start| start..start + badge.len());
    BADGES.iter().find_map(place_of)
}

/// Marks and joiners stay only on a letter, so that whatever is left starts with something to see.
fn keep_visible(name: &str) -> String {
    use GeneralCategory::{Control, EnclosingMark, Format, NonspacingMark, PrivateUse};
    let (mut kept, mut stacked) = (String::new(), MOST_STACKED_MARKS);
    for letter in name.chars().filter(|letter| !BLANKS.contains(letter)) {
        match get_general_category(letter) {
            Format if !JOINERS.contains(&letter) => continue,
            Control | PrivateUse => continue,
            Format | NonspacingMark | EnclosingMark if stacked >= MOST_STACKED_MARKS => continue,
            Format | NonspacingMark | EnclosingMark => stacked += 1,
            _ if letter.is_whitespace() => stacked = MOST_STACKED_MARKS,
            _ => stacked = 0,
        }
        kept.push(letter);
    }
    let words = kept
        .split_whitespace()
        .map(|word| word.trim_end_matches(JOINERS));
    words.collect::<Vec<_>>().join(" ")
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
    fn a_name_is_visible_or_empty_and_keeps_the_joiners_that_it_needs() {
        for blank in ["\u{3164}\u{2800}", "\u{200d}\u{301} \u{fe0f}", "\u{e000}"] {
            assert_eq!(clean_name(blank), "");
        }
        for name in [
            "علی\u{200c}رضا",
            "👩\u{200d}🚀",
            "❤\u{fe0f}\u{200d}🔥",
            "Nguye\u{302}\u{303}n",
            "น้ำ",
        ] {
            assert_eq!(clean_name(name), name);
        }
        assert_eq!(clean_name("\u{200d}Sam\u{200c}"), "Sam");
        assert_eq!(
            clean_name(&format!("Z{}oe", "\u{301}".repeat(40)))
                .chars()
                .count(),
            6
        );
    }

    #[test]
    fn a_name_cannot_wear_the_marks_of_a_host_or_a_bot() {
        for name in [
            "Sam (HOST)",
            "[bot] Sam",
            "👑 Sam",
            "Sam (ho(bot)st)",
            "Sam (ho\u{200b}st)",
        ] {
            assert_eq!(clean_name(name), "Sam");
        }
        assert_eq!(clean_name("Abbot Ghost"), "Abbot Ghost");
    }

    #[test]
    fn invented_names_are_already_clean() {
        for name in (0..500).map(invent_name) {
            assert_eq!(clean_name(&name), name);
        }
    }
}
