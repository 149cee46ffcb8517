//! The names of the built-in mazes, such as `prim:21x21`. A name is never a file's path.

use std::fmt;
use std::str::FromStr;
use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::grid::Maze;
use super::{prim, symmetric};
use crate::units::Size;

/// A built-in maze or generator. With no size, a generator picks one.
///
/// It is serialised as its name, so a decoded one has passed the same checks as a typed one.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(try_from = "String", into = "String")]
pub enum MazeSpec {
    Standard,
    Prim(Option<Size>),
    Symmetric(Option<Size>),
}

/// Why some text names no built-in maze.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum SpecError {
    #[error("no such maze: choose standard, prim[:WxH] or symmetric[:WxH]")]
    UnknownName,
    #[error("the standard maze has one size only")]
    FixedSize,
    #[error(
        "a prim maze's size is WxH, both odd, from {} to {}",
        prim::SMALLEST,
        prim::LARGEST
    )]
    PrimSize,
    #[error("a symmetric maze's size is WxH, from {} to {side}x{side}", symmetric::SMALLEST, side = Maze::MAX_SIDE)]
    SymmetricSize,
}

impl MazeSpec {
    /// The same seed and seats always give the same maze.
    pub fn build(self, seed: u64, seats: u8) -> Maze {
        match self {
            Self::Standard => Maze::standard(),
            Self::Symmetric(size) => {
                symmetric::generate(size.unwrap_or(symmetric::size_for(seats)), seed)
            }
            Self::Prim(size) => prim::generate(size.unwrap_or(prim::USUAL), seed),
        }
    }
}

impl FromStr for MazeSpec {
    type Err = SpecError;

    fn from_str(text: &str) -> Result<Self, SpecError> {
        let text = text.trim().to_ascii_lowercase();
        let (name, size) = match text.split_once(':') {
            Some((name, size)) => (name, Some(size)),
            None => (text.as_str(), None),
        };
        let checked = |allowed: fn(Size) -> bool, error| {
            size.map(|size| parse_size(size).filter(|&size| allowed(size)).ok_or(error))
                .transpose()
        };
        match name {
            "standard" => checked(|_| false, SpecError::FixedSize).map(|_| Self::Standard),
            "prim" => checked(prim::allows, SpecError::PrimSize).map(Self::Prim),
            "symmetric" => {
                checked(symmetric::allows, SpecError::SymmetricSize).map(Self::Symmetric)
            }
            _ => Err(SpecError::UnknownName),
        }
    }
}

fn parse_size(text: &str) -> Option<Size> {
    let (width, height) = text.split_once('x')?;
    Some(Size::new(width.parse().ok()?, height.parse().ok()?))
}

impl fmt::Display for MazeSpec {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let (name, size) = match *self {
            Self::Standard => ("standard", None),
            Self::Prim(size) => ("prim", size),
            Self::Symmetric(size) => ("symmetric", size),
        };
        match size {
            Some(size) => write!(f, "{name}:{size}"),
            None => f.write_str(name),
        }
    }
}

impl TryFrom<String> for MazeSpec {
    type Error = SpecError;

    fn try_from(name: String) -> Result<Self, SpecError> {
        name.parse()
    }
}

impl From<MazeSpec> for String {
    fn from(spec: MazeSpec) -> String {
        spec.to_string()
    }
}

/// Where a room or a series of games gets its mazes.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum MazeSource {
    Named(MazeSpec),
    Custom(Arc<Maze>),
}

impl MazeSource {
    /// Whether every seed gives the same maze.
    pub fn is_fixed(&self) -> bool {
        matches!(self, Self::Named(MazeSpec::Standard) | Self::Custom(_))
    }

    pub fn build(&self, seed: u64, seats: u8) -> Arc<Maze> {
        match self {
            Self::Named(spec) => Arc::new(spec.build(seed, seats)),
            Self::Custom(maze) => Arc::clone(maze),
        }
    }
}

impl fmt::Display for MazeSource {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Named(spec) => spec.fmt(f),
            Self::Custom(maze) => write!(f, "custom {}", maze.size()),
        }
    }
}
