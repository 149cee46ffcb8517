//! The versions of the two encodings.

use super::refusal::{Refusal, RefusalCode};

/// Changes whenever an older client could misread a binary message or mispredict the game.
pub const BINARY_VERSION: u32 = 2;

/// Changes only if a program that follows the docs would break, and so never with the rules.
pub const JSON_VERSION: u32 = 1;

pub(super) fn check_version(version: u64, spoken: u32) -> Result<(), Refusal> {
    if version == u64::from(spoken) {
        return Ok(());
    }
    let message = format!("this server speaks protocol version {spoken}, not {version}");
    Err(Refusal::new(RefusalCode::WrongVersion, message))
}
