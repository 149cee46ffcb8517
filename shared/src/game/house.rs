//! When ghosts leave the house: by their own counts of food, a shared count, or boredom.

use super::board::Board;
use super::ghost::{GhostDuty, GhostKind};
use super::roaming;
use super::state::State;
use crate::units::PlayTime;

/// After a death, the shared count frees the owl and the bat at these, and ends at the last.
const SHARED_FOOD: [u16; 3] = [7, 17, 32];

/// Ghosts leave in the order of their index.
fn next_out(state: &State) -> Option<usize> {
    state
        .ghosts
        .iter()
        .position(|ghost| ghost.duty == GhostDuty::Waiting)
}

fn release(board: &Board, state: &mut State, index: usize) {
    state.ghosts[index].duty = GhostDuty::Leaving;
    state.house.occupied = next_out(state).is_some();
    state.house.sprint_held &= state.house.occupied;
    roaming::rouse(board, state, index);
}

/// Brings an eaten ghost that has reached the house back to life.
pub(super) fn take_in(state: &mut State, index: usize) {
    state.ghosts[index].duty = GhostDuty::Waiting;
    state.house.occupied = true;
    state.recheck_timers();
}

/// Counts one dot or pellet towards letting a ghost out.
#[inline]
pub(super) fn count_food(board: &Board, state: &mut State) {
    state.house.idle_since = state.clock;
    if let Some(count) = state.house.shared_count {
        count_shared(board, state, count.saturating_add(1));
    } else if state.house.occupied
        && let Some(index) = next_out(state)
    {
        state.ghosts[index].food_counted = state.ghosts[index].food_counted.saturating_add(1);
        if may_leave(board, state, index) {
            state.recheck_timers();
        }
    }
}

fn count_shared(board: &Board, state: &mut State, count: u16) {
    state.house.shared_count = Some(count);
    let Some(index) = SHARED_FOOD
        .iter()
        .position(|&food| food == count)
        .map(|place| place + 1)
    else {
        return;
    };
    if state
        .ghosts
        .get(index)
        .is_none_or(|ghost| ghost.duty != GhostDuty::Waiting)
    {
        return;
    }
    if GhostKind::of(index) == GhostKind::Viper {
        state.house.shared_count = None;
        state.recheck_timers();
    } else {
        release(board, state, index);
    }
}

fn may_leave(board: &Board, state: &State, index: usize) -> bool {
    let Some(place) = (index % 4).checked_sub(1) else {
        return true;
    };
    let limit = board.scaled_food(board.level(state.level).house_food[place]);
    state.house.shared_count.is_none() && state.ghosts[index].food_counted >= limit
}

/// Lets out every ghost whose time has come, and says when to look again.
pub(super) fn open_door(board: &Board, state: &mut State) -> PlayTime {
    let idle_ticks = board.level(state.level).house_idle_ticks;
    while let Some(index) = next_out(state) {
        let bored_at = state.house.idle_since.saturating_add(idle_ticks);
        if !may_leave(board, state, index) {
            if state.clock < bored_at {
                return bored_at;
            }
            state.house.idle_since = state.clock;
        }
        release(board, state, index);
    }
    PlayTime::NEVER
}
