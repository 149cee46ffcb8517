//! Mazes: the immutable ground that a game is played on.
//!
//! A [`Maze`] is its grid of [`Cell`]s. Everything else about it (the house, the slow zones, the
//! starts) is derived from those, so its text is all that needs to be stored or sent.

mod analysis;
mod error;
mod grid;
mod landmarks;
pub mod paths;
mod prim;
mod rows;
mod spec;
mod starts;
mod symmetric;
#[cfg(test)]
pub(crate) mod tests;
mod text;

pub use error::{MazeError, TextPosition};
pub use grid::{Cell, Maze};
pub use spec::{MazeSource, MazeSpec, SpecError};
pub use starts::Starts;
