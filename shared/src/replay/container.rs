//! The outside of a replay file: a checked list of sections, each compressed by itself.
//!
//! ```text
//! "PACARENA"  version  body length  body CRC-32  body
//!  8 bytes    u32 LE   u32 LE       u32 LE       bincode list of raw deflate streams
//! ```

use miniz_oxide::deflate::compress_to_vec;
use miniz_oxide::inflate::decompress_to_vec_with_limit;

use crate::codec;

const MAGIC: &[u8] = b"PACARENA";

/// The format that this release writes. Any change to what a file means needs the next number.
pub const VERSION: u32 = 2;

/// The largest file that is read. Five hours of `classic` take a small part of it.
pub const MAX_FILE_BYTES: usize = 64 << 20;

/// The most that one section may hold: several minutes' worth of the busiest possible room.
pub const MAX_SECTION_BYTES: usize = 8 << 20;

/// A day of play takes a section a minute, and a few more.
const MAX_SECTIONS: usize = 24 * 60 + 3;

const DEFLATE_LEVEL: u8 = 4;

/// Why a file cannot be played or verified.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum ReplayError {
    #[error("this is not a Pacarena replay")]
    NotAReplay,
    #[error("the replay has format version {0}; this release reads versions 1 to {known}", known = VERSION)]
    UnknownVersion(u32),
    #[error("the replay is truncated")]
    Truncated,
    #[error("the replay is damaged: {0}")]
    Damaged(&'static str),

    #[error("the replay's inputs do not lead to what it shows in minute {minute}: it was altered")]
    Mismatch { minute: usize },
}

/// The sections of one file, still compressed.
#[derive(Clone, Debug)]
pub struct Container {
    pub version: u32,
    sections: Vec<Vec<u8>>,
}

impl Default for Container {
    fn default() -> Self {
        Self {
            version: VERSION,
            sections: Vec::new(),
        }
    }
}

impl Container {
    /// Checks a whole file. It inflates nothing yet.
    pub fn open(file: &[u8]) -> Result<Container, ReplayError> {
        let Some(mut rest) = file.strip_prefix(MAGIC) else {
            let is_cut_short = !file.is_empty() && MAGIC.starts_with(file);
            return Err(if is_cut_short {
                ReplayError::Truncated
            } else {
                ReplayError::NotAReplay
            });
        };
        let mut word = || {
            let (word, after) = rest.split_first_chunk().ok_or(ReplayError::Truncated)?;
            rest = after;
            Ok(u32::from_le_bytes(*word))
        };
        let version = word()?;
        if !(1..=VERSION).contains(&version) {
            return Err(ReplayError::UnknownVersion(version));
        }
        let (length, checksum) = (word()? as usize, word()?);
        if rest.len() < length {
            return Err(ReplayError::Truncated);
        }
        if rest.len() > length || crc32fast::hash(rest) != checksum {
            return Err(ReplayError::Damaged("its checksum is wrong"));
        }
        let count = codec::decode_prefix::<u64>(rest).map_or(0, |(count, _)| count);
        let sections = (count <= MAX_SECTIONS as u64)
            .then(|| codec::decode_within::<_, MAX_FILE_BYTES>(rest).ok());
        Ok(Container {
            version,
            sections: sections
                .flatten()
                .ok_or(ReplayError::Damaged("its sections cannot be told apart"))?,
        })
    }

    pub fn section_count(&self) -> usize {
        self.sections.len()
    }

    pub fn section(&self, index: usize) -> Option<Vec<u8>> {
        decompress_to_vec_with_limit(self.sections.get(index)?, MAX_SECTION_BYTES).ok()
    }

    pub fn push(&mut self, section: &[u8]) {
        self.sections.push(compress_to_vec(section, DEFLATE_LEVEL));
    }

    /// It must have a section at `index`.
    pub(super) fn replace(&mut self, index: usize, section: &[u8]) {
        self.sections[index] = compress_to_vec(section, DEFLATE_LEVEL);
    }

    pub fn to_file(&self) -> Vec<u8> {
        seal_as(self.version, &codec::encode(&self.sections))
    }
}

/// Puts the magic, version, length and checksum before a body.
pub fn seal(body: &[u8]) -> Vec<u8> {
    seal_as(VERSION, body)
}

fn seal_as(version: u32, body: &[u8]) -> Vec<u8> {
    let words = [version, body.len() as u32, crc32fast::hash(body)].map(u32::to_le_bytes);
    [MAGIC, words.as_flattened(), body].concat()
}
