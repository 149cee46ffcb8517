//! `random`: any legal turn. The zero of every scale.

use super::{Bot, Decision};
use crate::dice::Dice;
use crate::game::{Board, State};
use crate::units::{Seat, Tick};

const LONGEST_REST_TICKS: Tick = 30;

pub(super) struct Random(Dice);

impl Random {
    pub fn new(board: &Board, seat: Seat) -> Self {
        Self(Dice::new(board.setup.seed, 0x100 + u64::from(seat)))
    }
}

impl Bot for Random {
    fn think(&mut self, board: &Board, state: &State, seat: Seat) -> Decision {
        let mover = state.players[usize::from(seat)].mover;
        let exits = board.maze.exits(mover.tile);
        let onward = exits.without(mover.dir.opposite());
        let mut choices = if onward.is_empty() { exits } else { onward };
        let steer = choices.nth(self.0.below(choices.len()) as usize);
        Decision {
            steer,
            rest_ticks: mover
                .due
                .saturating_sub(state.clock)
                .clamp(1, LONGEST_REST_TICKS),
        }
    }
}
