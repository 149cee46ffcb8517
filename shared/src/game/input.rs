//! All that can act on a game from outside.

use serde::{Deserialize, Serialize};

use super::board::Board;
use super::food::{self, DOT_POINTS};
use super::movement::Mover;
use super::spawn;
use super::state::{Phase, State};
use crate::units::{Dir, Seat, Tick, Tile};

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Input {
    pub seat: Seat,
    pub action: Action,
}

/// An input and the tick whose step takes it.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct TimedInput {
    pub tick: Tick,
    pub input: Input,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Action {
    Steer(Dir),
    /// Steering that came late. Only a server makes these.
    Repair(Box<Repair>),
    /// A newcomer takes the seat.
    Enter,
}

/// Puts one player where steering on time would have, and leaves the rest of the world alone.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Repair {
    pub mover: Mover,
    /// The tiles of the new path that still hold something to eat.
    pub meals: Vec<Tile>,
    /// Dots eaten on the wrong path. They stay eaten but no longer score.
    pub forfeited_dots: u8,
}

impl Input {
    pub fn steer(seat: Seat, dir: Dir) -> Input {
        Input {
            seat,
            action: Action::Steer(dir),
        }
    }

    /// Inputs may come from a file or a socket, so one that makes no sense does nothing.
    pub(super) fn apply(&self, board: &Board, state: &mut State) {
        let seat = usize::from(self.seat);
        if seat >= state.players.len() || state.outcome().is_some() {
            return;
        }
        match &self.action {
            Action::Steer(dir) => {
                let player = &mut state.players[seat];
                player.steer(board, *dir, state.clock);
                state.event_due = state.event_due.min(player.mover.due);
            }
            Action::Repair(repair) => repair.apply(board, state, seat),
            Action::Enter => spawn::enter(board, state, seat),
        }
    }
}

impl Repair {
    fn apply(&self, board: &Board, state: &mut State, seat: usize) {
        let player = &mut state.players[seat];
        let sound = self.mover.is_sound(&board.maze, state.clock)
            && self.meals.iter().all(|&tile| board.maze.contains(tile));
        if !sound || !player.is_alive() || state.phase != Phase::Playing {
            return;
        }
        player.score = player
            .score
            .saturating_sub(DOT_POINTS * u32::from(self.forfeited_dots));
        player.tally.dots = player.tally.dots.saturating_sub(self.forfeited_dots.into());
        player.steered_at = state.clock;
        for &tile in &self.meals {
            food::eat(board, state, seat, tile);
        }
        // Last, as it already counts any stalls for those meals.
        state.players[seat].mover = self.mover;
        state.request_chores();
    }
}
