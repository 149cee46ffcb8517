//! How many of each thing an observation has room for.

use pacarena_shared::game::{Board, most_pickups};
use pacarena_shared::units::Size;

#[derive(Clone, Copy, Debug)]
pub struct Dimensions {
    pub size: Size,
    pub seats: usize,
    pub ghosts: usize,
    pub pickups: usize,
    pub has_flood: bool,
}

impl Dimensions {
    pub fn of(board: &Board) -> Dimensions {
        let seats = board.setup.seats;
        Dimensions {
            size: board.maze.size(),
            seats: seats.into(),
            ghosts: board.starts.ghosts.len(),
            pickups: if board.has_pickups() {
                most_pickups(seats)
            } else {
                0
            },
            has_flood: !board.dry_steps.is_empty(),
        }
    }
}
