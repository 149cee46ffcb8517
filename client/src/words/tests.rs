use std::collections::BTreeSet;

use super::*;

fn speak(tag: &str) {
    Language::best_for(&[tag.to_owned()]).select();
}

#[test]
fn the_first_known_language_is_chosen_whatever_its_region() {
    for (wanted, expected) in [
        ("es-MX en", "es"),
        ("tlh zh_CN.UTF-8 en", "zh-Hans"),
        ("EN-gb es", "en"),
        ("est", "en"),
        ("", "en"),
    ] {
        let wanted: Vec<_> = wanted.split_whitespace().map(String::from).collect();
        assert_eq!(Language::best_for(&wanted).tag, expected);
    }
}

#[test]
fn plurals_and_digits_follow_the_language() {
    let said = || [1_u32, 101, 1201].map(|count| count_seeds(count).text);
    assert_eq!(said(), ["1 seed", "101 seeds", "1,201 seeds"]);
    speak("es");
    assert_eq!(said(), ["1 semilla", "101 semillas", "1.201 semillas"]);
    speak("zh");
    assert_eq!(said(), ["1 颗种子", "101 颗种子", "1,201 颗种子"]);
}

#[test]
fn a_name_stays_text_whatever_it_holds() {
    assert_eq!(player_wins("{ $x }\u{3}0").text, "{ $x }\u{3}0 wins!");
}

#[test]
fn a_clock_shows_zero_only_at_the_end() {
    assert_eq!(
        [0, 1, 3541, 10_800].map(clock),
        ["0:00", "0:01", "1:00", "3:00"]
    );
}

#[test]
fn every_language_has_every_message_and_no_other() {
    let keys = |tag: &str| -> BTreeSet<String> {
        let path = format!("{}/assets/words/{tag}.ftl", env!("CARGO_MANIFEST_DIR"));
        let source = std::fs::read_to_string(path).unwrap();
        let starts = source
            .lines()
            .filter(|line| line.starts_with(char::is_lowercase));
        let keys = starts.filter_map(|line| Some(line.split_once(" =")?.0.to_owned()));
        keys.collect()
    };
    let english = keys("en");
    assert!(english.contains("language-name"));
    for language in LANGUAGES {
        let theirs = keys(language.tag);
        let odd: Vec<_> = theirs.symmetric_difference(&english).collect();
        assert!(odd.is_empty(), "{}: {odd:?}", language.tag);
    }
}
