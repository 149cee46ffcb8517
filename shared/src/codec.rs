//! The one place that speaks bincode.

use bincode::config::{self, Config};
use serde::Serialize;
use serde::de::DeserializeOwned;

/// Without a limit, nine bytes that announce a huge string abort the process. It counts decoded
/// width; the largest message, 64 seats on a 128x128 maze, needs about a tenth of it.
const DECODE_LIMIT_BYTES: usize = 256 * 1024;

#[derive(Debug, thiserror::Error)]
pub enum CodecError {
    #[error("{0}")]
    Malformed(#[from] bincode::error::DecodeError),
    #[error("{0} bytes follow the end of the message")]
    Trailing(usize),
}

fn limited<const LIMIT_BYTES: usize>() -> impl Config {
    config::standard().with_limit::<LIMIT_BYTES>()
}

pub fn encode<T: Serialize>(value: &T) -> Vec<u8> {
    bincode::serde::encode_to_vec(value, config::standard()).expect("plain data always encodes")
}

/// Decodes a message that fills `bytes` exactly.
pub fn decode<T: DeserializeOwned>(bytes: &[u8]) -> Result<T, CodecError> {
    decode_within::<T, DECODE_LIMIT_BYTES>(bytes)
}

/// As [`decode`], for data that may be larger than a message.
pub fn decode_within<T: DeserializeOwned, const LIMIT_BYTES: usize>(
    bytes: &[u8],
) -> Result<T, CodecError> {
    match bincode::serde::decode_from_slice(bytes, limited::<LIMIT_BYTES>())? {
        (value, used) if used == bytes.len() => Ok(value),
        (_, used) => Err(CodecError::Trailing(bytes.len() - used)),
    }
}

/// Decodes a value from the front of `bytes`, and returns the rest with it.
pub fn decode_prefix<T: DeserializeOwned>(bytes: &[u8]) -> Result<(T, &[u8]), CodecError> {
    let (value, used) = bincode::serde::decode_from_slice(bytes, limited::<DECODE_LIMIT_BYTES>())?;
    Ok((value, &bytes[used..]))
}
