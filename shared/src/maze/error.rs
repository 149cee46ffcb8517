//! Why a maze is refused.

use std::fmt;

use super::grid::Maze;

/// A place in a maze's text, counted from 1 as editors do.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct TextPosition {
    pub line: usize,
    pub column: usize,
}

impl fmt::Display for TextPosition {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "line {}, column {}", self.line, self.column)
    }
}

/// Why a maze cannot be played.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error, strum::IntoStaticStr)]
#[strum(serialize_all = "snake_case")]
pub enum MazeError {
    #[error("the maze is empty")]
    Empty,
    #[error("{0}: a maze is at most {side} by {side} tiles", side = Maze::MAX_SIDE)]
    TooLarge(TextPosition),
    #[error("{0}: unknown character {1:?}; a maze is made of # % . o P G - = digits and spaces")]
    UnknownCharacter(TextPosition, char),
    #[error("{0}: a tunnel mouth must be on the border, facing another on the opposite side")]
    LoneTunnel(TextPosition),
    #[error("{0}: = is a tunnel mouth, which must be on the border; the house's door is -")]
    TunnelAsDoor(TextPosition),
    #[error(
        "{0}: a paca that starts here can reach no food; P or a digit starts a paca, and G a ghost"
    )]
    SealedStart(TextPosition),
    #[error(
        "{0}: {1:?} is used like a kind of tile, but a digit is a paca's start; write # for walls, . for dots, o for power pellets and spaces for floor"
    )]
    DigitsAsTiles(TextPosition, char),
    #[error("{0}: the border is drawn with {1:?}, which is no wall; write # or %")]
    BorderNotWall(TextPosition, char),
    #[error("{0}: no paca can reach this dot")]
    UnreachableDot(TextPosition),
    #[error("the maze has nothing to eat: it needs a dot (.) or a power pellet (o)")]
    NothingToEat,
    #[error("the maze has room for {room} of the {seats} seats")]
    TooManySeats { seats: u8, room: u8 },
}

impl MazeError {
    /// The name of the fault, such as `lone_tunnel`.
    pub fn code(&self) -> &'static str {
        self.into()
    }

    /// Where the fault is, if it is in one place.
    pub fn position(&self) -> Option<TextPosition> {
        match *self {
            Self::TooLarge(at)
            | Self::UnknownCharacter(at, _)
            | Self::LoneTunnel(at)
            | Self::TunnelAsDoor(at)
            | Self::SealedStart(at)
            | Self::DigitsAsTiles(at, _)
            | Self::BorderNotWall(at, _)
            | Self::UnreachableDot(at) => Some(at),
            Self::Empty | Self::NothingToEat | Self::TooManySeats { .. } => None,
        }
    }
}
