//! A catch that waits for its victim's keys, which may be in a packet that was lost.
//!
//! The victim stands still and untouchable meanwhile. A [`Repair`](super::Repair) frees it, and
//! otherwise the catch counts. So no death is ever taken back.

use serde::{Deserialize, Serialize};

use super::board::Board;
use super::contact::{self, Catcher};
use super::player::Capture;
use super::state::{Phase, State};
use crate::units::{PlayTime, Seat};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Hold {
    /// What it becomes at `until`.
    pub capture: Capture,
    pub(super) until: PlayTime,
}

impl Hold {
    pub(super) fn fits(&self, board: &Board) -> bool {
        self.capture.by.is_none_or(|by| by < board.setup.seats)
    }
}

/// Holds a paca that the next step would have caught.
pub(super) fn begin(board: &Board, state: &mut State, seat: usize, by: Option<Seat>) {
    let (player, clock) = (&mut state.players[seat], state.clock);
    let hold = Hold {
        capture: Capture {
            tick: state.tick + 1,
            by,
            flooded: false,
        },
        until: clock + player.repair_reach_ticks(),
    };
    let is_exposed = player.is_pac() && !player.is_shielded(clock);
    if is_exposed && hold.fits(board) && state.phase == Phase::Playing {
        player.hold = Some(hold);
        player.mover.set_speed(clock, 0);
        state.recheck_timers();
    }
}

/// Lets a catch count if its hold runs out by `time`.
pub(super) fn settle(board: &Board, state: &mut State, seat: usize, time: PlayTime) {
    let held = &mut state.players[seat].hold;
    if let Some(Hold { capture, .. }) = held.take_if(|hold| hold.until <= time) {
        let by = capture.by.map(usize::from);
        contact::catch(
            board,
            state,
            seat,
            by.map_or(Catcher::Ghost, Catcher::Rival),
        );
        state.players[seat].caught = Some(capture);
    }
}
