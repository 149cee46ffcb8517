//! All that can act on a game from outside.

use serde::{Deserialize, Serialize};

use super::board::Board;
use super::entry::Entry;
use super::hold;
use super::player::MAX_WARNING_TICKS;
use super::repair::Repair;
use super::state::State;
use crate::units::{Dir, Seat, Tick};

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
    /// Somebody takes over the seat.
    Enter(Box<Entry>),
    /// Whether a bot stands in for the seat's person, who then neither earns nor loses points.
    StandIn(bool),
    /// How old a rival's swerve must be before it can catch this seat, in ticks.
    Warning(u8),
    /// Has this step's catch of the seat, by a rival or else a ghost, wait for keys that may be late.
    Hold {
        by: Option<Seat>,
    },
}

impl Input {
    pub fn steer(seat: Seat, dir: Dir) -> Input {
        Input {
            seat,
            action: Action::Steer(dir),
        }
    }

    pub fn enter(seat: Seat, entry: Entry) -> Input {
        Input {
            seat,
            action: Action::Enter(Box::new(entry)),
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
            Action::Hold { by } => hold::begin(board, state, seat, *by),
            Action::Enter(entry) => entry.apply(board, state, seat),
            Action::StandIn(away) => state.players[seat].stand_in = *away,
            Action::Warning(ticks) => {
                state.players[seat].warning_ticks = MAX_WARNING_TICKS.min(*ticks)
            }
        }
    }
}
