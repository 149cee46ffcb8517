//! The secrets that stand for a person or a host. A room keeps only their hashes.

use rand::{CryptoRng, RngExt};
use serde::{Deserialize, Serialize};
use sha2::{Digest, Sha256};

/// 128 bits that cannot be guessed, as text.
pub fn new_token(generator: &mut impl CryptoRng) -> String {
    format!("{:032x}", generator.random::<u128>())
}

/// Recognises a token and cannot stand in for it, so neither a saved room nor the time that a
/// comparison takes gives one away.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct TokenHash([u8; 16]);

impl TokenHash {
    pub fn of(token: &str) -> TokenHash {
        let digest = Sha256::digest(token);
        TokenHash(std::array::from_fn(|index| digest[index]))
    }
}
