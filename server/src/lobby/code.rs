//! Room codes: the node's letter, then characters that are hard to guess and easy to read out.

use rand::seq::IndexedRandom;

/// Leaves out 0, O, 1, I and L, which look alike.
const ALPHABET: &[u8] = b"23456789ABCDEFGHJKMNPQRSTUVWXYZ";

/// 31^7 is 2.7e10 codes.
const RANDOM_CHARACTERS: usize = 7;

/// A fresh code, from a cryptographic generator that the OS seeds.
pub fn mint(node: char) -> String {
    let mut generator = rand::rng();
    let random = (0..RANDOM_CHARACTERS).filter_map(|_| ALPHABET.choose(&mut generator));
    [node]
        .into_iter()
        .chain(random.map(|&byte| char::from(byte)))
        .collect()
}

/// A code or a room's name as people type it, in the one form that rooms go by.
pub fn normalise(code: &str) -> String {
    code.chars()
        .filter(char::is_ascii_alphanumeric)
        .map(|letter| letter.to_ascii_uppercase())
        .collect()
}
