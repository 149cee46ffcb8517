//! `random`: any legal turn. The zero of every scale.

use super::bot::{Bot, Decision};
use super::pilot::{Sight, enforced_rest, press};
use pacarena_shared::dice::Dice;
use pacarena_shared::game::{Board, State};
use pacarena_shared::units::{Dir, Dirs, Seat};

#[derive(Clone)]
pub(super) struct Random(Dice);

impl Random {
    pub fn new(dice: Dice) -> Self {
        Self(dice)
    }
}

impl Bot for Random {
    fn think(&mut self, board: &Board, state: &State, seat: Seat) -> Decision {
        let sight = Sight { board, state, seat };
        if let Some(rest) = enforced_rest(sight) {
            return rest;
        }
        let mover = &sight.me().mover;
        let exits = board.maze.exits(mover.tile);
        let wish = random_turn(exits, mover.dir, &mut self.0);
        press(mover, wish.unwrap_or(mover.wanted), state.clock)
    }
}

/// Any of `exits`, but back only out of a dead end.
#[inline]
pub(super) fn random_turn(exits: Dirs, heading: Dir, dice: &mut Dice) -> Option<Dir> {
    let mut onward = exits.without(heading.opposite());
    match onward.len() {
        0 => exits.first(),
        1 => onward.first(),
        choices => onward.nth(dice.below(choices) as usize),
    }
}
