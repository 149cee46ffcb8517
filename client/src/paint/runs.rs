//! Divides a line of text into what is drawn in one piece, and says where it may break.
//!
//! The bundled font draws letter by letter. What it lacks goes to the system in runs, each as long
//! as is needed to join its letters and to order its words from right to left.

/// Marks that may not start a line, and those that may not end one.
const CLOSING: &str = "，。、！？：；）」』》】…”’,.!?:;)%";
const OPENING: &str = "（「『《【“‘(";

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Run<'a> {
    Letter(char),
    System(&'a str),
}

/// The runs of a line, from left to right. `is_bundled` says which letters the game's font has.
pub fn runs(mut text: &str, is_bundled: impl Fn(char) -> bool) -> Vec<Run<'_>> {
    let mut runs = Vec::with_capacity(text.len());
    while let Some(first) = text.chars().next() {
        let mut length = first.len_utf8();
        let is_modified = text[length..].starts_with(is_modifier);
        if (first.is_ascii() || is_bundled(first)) && !is_modified {
            runs.push(Run::Letter(first));
        } else if !is_isolate(first) {
            length = system_length(text, &is_bundled);
            runs.push(Run::System(&text[..length]));
        }
        text = &text[length..];
    }
    runs
}

/// The bytes at the start of `text` that the system must see together.
fn system_length(text: &str, is_bundled: impl Fn(char) -> bool) -> usize {
    let mut length = 0;
    for (start, letter) in text.char_indices() {
        let end = start + letter.len_utf8();
        let starts_another = is_ideograph(letter) || text.starts_with(is_ideograph);
        if start == 0 || is_modifier(letter) && start == length {
            length = end;
        } else if starts_another || is_isolate(letter) {
            // Ideographs need no shaping, so each is kept once however many lines use it.
            break;
        } else if !is_bundled(letter) {
            length = end;
        } else if letter.is_alphabetic() || !text.starts_with(is_right_to_left) {
            break;
        } else if letter.is_numeric() {
            // A number reads on from the word before it, as in a second "سام 2".
            length = end;
        }
    }
    length
}

/// Whether a line may end between these two.
pub fn may_break(before: char, after: char) -> bool {
    let beside_ideograph = is_ideograph(before) || is_ideograph(after);
    let is_bound = CLOSING.contains(after) || OPENING.contains(before);
    after != ' ' && (before == ' ' || beside_ideograph && !is_bound)
}

/// Whether it changes the character before it: an accent, a joiner, a skin tone or a style.
pub fn is_modifier(letter: char) -> bool {
    matches!(letter, '\u{300}'..='\u{36f}' | '\u{200d}' | '\u{20e3}' | '\u{fe00}'..='\u{fe0f}' | '\u{1f3fb}'..='\u{1f3ff}')
}

/// Chinese and Japanese characters, with their punctuation.
fn is_ideograph(letter: char) -> bool {
    matches!(letter, '\u{2e80}'..='\u{9fff}' | '\u{f900}'..='\u{faff}' | '\u{ff00}'..='\u{ffef}' | '\u{20000}'..='\u{3ffff}')
}

/// Hebrew, Arabic and the scripts between them.
fn is_right_to_left(letter: char) -> bool {
    matches!(letter, '\u{590}'..='\u{8ff}' | '\u{fb1d}'..='\u{fdff}' | '\u{fe70}'..='\u{fefc}')
}

/// The unseen marks that keep a name's direction from affecting the words around it.
fn is_isolate(letter: char) -> bool {
    matches!(letter, '\u{2066}'..='\u{2069}')
}

#[cfg(test)]
mod tests {
    use super::*;

    fn system_runs(text: &str) -> Vec<&str> {
        let runs = runs(text, |letter| letter < '\u{300}').into_iter();
        let system = runs.filter_map(|run| match run {
            Run::System(run) => Some(run),
            Run::Letter(_) => None,
        });
        system.collect()
    }

    #[test]
    fn a_right_to_left_name_reaches_the_system_whole() {
        assert_eq!(
            system_runs("عبد الله caught דן כהן!"),
            ["عبد الله", "דן כהן"]
        );
        assert_eq!(system_runs("سام 2 wins"), ["سام 2"]);
        assert_eq!(system_runs("می\u{200c}رود"), ["می\u{200c}رود"]);
    }

    #[test]
    fn isolated_names_keep_their_places_in_a_list() {
        assert_eq!(
            system_runs("\u{2068}דן\u{2069}, \u{2068}רות\u{2069}"),
            ["דן", "רות"]
        );
    }

    #[test]
    fn an_emoji_or_an_accent_stays_with_its_parts_and_ideographs_go_alone() {
        assert_eq!(system_runs("a 👩🏽‍🚀 b"), ["👩🏽‍🚀"]);
        assert_eq!(
            system_runs("Zoe\u{301} 1\u{fe0f}\u{20e3}"),
            ["e\u{301}", "1\u{fe0f}\u{20e3}"]
        );
        assert_eq!(system_runs("你好🙂"), ["你", "好", "🙂"]);
    }
}
