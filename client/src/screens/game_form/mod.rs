//! Chooses a game: for a new room, or for the host's own.

mod choices;
mod form;
mod own_maze;

pub use choices::{choose_rules, maze_name};
pub use form::GameForm;
