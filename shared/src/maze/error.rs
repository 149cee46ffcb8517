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
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum MazeError {
    #[error("the maze is empty")]
    Empty,
    #[error("{0}: a maze is at most {side} by {side} tiles", side = Maze::MAX_SIDE)]
    TooLarge(TextPosition),
    #[error("{0}: unknown character {1:?}; a maze is made of # % . o P G - = digits and spaces")]
    UnknownCharacter(TextPosition, char),
    #[error("{0}: a tunnel mouth must be on the border, facing another on the opposite side")]
    LoneTunnel(TextPosition),
    #[error("{0}: no paca can reach this dot")]
    UnreachableDot(TextPosition),
    #[error("the maze has nothing to eat: it needs a dot (.) or a power pellet (o)")]
    NothingToEat,
    #[error("the maze has room for {room} of the {seats} seats")]
    TooManySeats { seats: u8, room: u8 },
}
