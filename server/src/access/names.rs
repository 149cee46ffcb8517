//! Which names strangers are spared: those in public rooms and in the score tables.

use rustrict::{Censor, CensorStr, Type};

/// These count even inside a longer word, as no real name holds them.
const NEVER_INNOCENT: [&str; 12] = [
    "asshole", "bitch", "cocksuck", "cunt", "faggot", "fuck", "hitler", "nigg", "penis", "pussy",
    "retard", "whore",
];

/// Common given names that the library takes for abuse even as whole words.
const GIVEN_NAMES: [&str; 5] = ["dong", "đông", "gay", "phuc", "phúc"];

const MASK: char = '█';

/// Whether a name is abusive, however it is spelt.
///
/// The library also finds abuse inside Kumar, Hancock and Yamashita, so what it finds must be a
/// whole word. The first call takes tens of milliseconds, and a server makes one as it starts.
pub fn is_abusive(name: &str) -> bool {
    let abuse = Type::OFFENSIVE | ((Type::PROFANE | Type::SEXUAL) & Type::MODERATE_OR_HIGHER);
    if !name.is(abuse) {
        return false;
    }
    let words = split_words(name).to_lowercase();
    let suspects: Vec<_> = words
        .split(' ')
        .filter(|word| !GIVEN_NAMES.contains(word))
        .collect();
    let masked = Censor::from_str(&suspects.join(" "))
        .with_censor_threshold(abuse)
        .with_censor_first_character_threshold(Type::ANY)
        .with_censor_replacement(MASK)
        .censor();
    let is_whole_word = |word: &str| word.contains(MASK) && !word.contains(char::is_alphabetic);
    masked.split([' ', '_', '-', '.']).any(is_whole_word)
        || NEVER_INNOCENT.iter().any(|word| words.contains(word))
}

/// Turns `BigName` into `Big Name`.
fn split_words(name: &str) -> String {
    let mut words = String::new();
    for letter in name.chars() {
        if letter.is_uppercase() && words.ends_with(char::is_lowercase) {
            words.push(' ');
        }
        words.push(letter);
    }
    words
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn abuse_is_caught_in_disguise() {
        let names = [
            "fuck you",
            "F U C K",
            "fvck3r",
            "BigCunt",
            "sh1thead",
            "n1gger",
            "faggot",
            "Heil Hitler",
            "xxfuckxx",
            "ShitLord",
            "big_dick",
            "a55hole",
            "nazi88",
            "FuCk",
        ];
        assert_eq!(names.iter().find(|name| !is_abusive(name)), None);
    }

    #[test]
    fn innocent_names_pass() {
        let names = "Scunthorpe,Cassandra,Hancock,Dickens,DiCaprio,Nazir,Pornchai,Negrete,Sussex,Assassin,Cummings,Nigel,Nasser,Hitomi,\
            Yamashita,Matsushita,Shital,Fukuda,Phuc,Titus,Anais,Kumar,Bangkok,Zoë,李明,محمد,Sam 2,Killer Paca,\
            Wang,Dong,Penistone,Analyst,Nigeria,Harshit,Fanny,Pippa,xX_Ada_Xx,Player 69";
        let refused: Vec<_> = names.split(',').filter(|name| is_abusive(name)).collect();
        assert_eq!(refused, [""; 0]);
    }
}
