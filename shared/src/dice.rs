//! Seeded randomness that is the same on every platform and in every release.
//!
//! `rand` may change how it maps words to ranges, so only its raw PCG words are used.

use rand::Rng;
use rand_pcg::Pcg32;

/// A stream of random numbers, for generators and bots.
#[derive(Clone, Debug)]
pub struct Dice(Pcg32);

impl Dice {
    /// Streams with the same `seed` and different `purpose` are unrelated.
    pub fn new(seed: u64, purpose: u64) -> Self {
        Self(Pcg32::new(scramble(seed, purpose), purpose))
    }

    /// A number in `0..bound`.
    pub fn below(&mut self, bound: u32) -> u32 {
        ((u64::from(self.0.next_u32()) * u64::from(bound)) >> 32) as u32
    }

    pub fn pick<T: Copy>(&mut self, items: &[T]) -> Option<T> {
        items.get(self.below(items.len() as u32) as usize).copied()
    }

    pub fn shuffle<T>(&mut self, items: &mut [T]) {
        for last in (1..items.len()).rev() {
            items.swap(last, self.below(last as u32 + 1) as usize);
        }
    }
}

/// One random word for `key`, with no stream to advance.
///
/// The game rolls this way so that a mispredicted roll cannot shift any other.
pub fn scramble(seed: u64, key: u64) -> u64 {
    let mut word = seed.wrapping_add(key.wrapping_add(1).wrapping_mul(0x9E37_79B9_7F4A_7C15));
    word = (word ^ (word >> 30)).wrapping_mul(0xBF58_476D_1CE4_E5B9);
    word = (word ^ (word >> 27)).wrapping_mul(0x94D0_49BB_1331_11EB);
    word ^ (word >> 31)
}

/// One word that stands for `bytes`, the same on every platform.
pub fn digest(bytes: &[u8]) -> u64 {
    bytes
        .iter()
        .fold(0, |digest, &byte| scramble(digest, byte.into()))
}
