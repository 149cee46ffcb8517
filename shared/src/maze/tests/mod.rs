pub(crate) mod awkward;
mod generators;
mod places;
mod text;

use super::Maze;

/// The sample files that ship with the game.
const SAMPLES: [&str; 3] = [
    include_str!("../../../../mazes/crossroads.lay"),
    include_str!("../../../../mazes/cupboard.lay"),
    include_str!("../../../../mazes/garden.lay"),
];

fn maze(text: &str) -> Maze {
    text.parse().unwrap()
}
