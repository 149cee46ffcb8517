//! When ghosts leave the house: by their own counts of food, a shared count, or boredom.

use serde::{Deserialize, Serialize};

use super::board::Board;
use super::ghost::{self, GhostDuty, GhostKind};
use super::state::State;
use crate::units::{NEVER, Tick};

/// After a death, the shared count frees pink and cyan at these, and ends at the last.
const SHARED_FOOD: [u16; 3] = [7, 17, 32];

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub(super) struct House {
    /// Food eaten since a death. While there is a count, the ghosts' own counts rest.
    pub shared_count: Option<u16>,
    pub idle_since: Tick,
    /// After a death red is an ordinary ghost until the house is empty.
    pub elroy_held: bool,
    /// Whether any ghost waits, which spares a search on every dot.
    pub occupied: bool,
}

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
    state.house.elroy_held &= state.house.occupied;
    ghost::rouse(board, state, index);
}

/// Brings eyes that have reached the house back to life.
pub(super) fn take_in(state: &mut State, index: usize) {
    state.ghosts[index].duty = GhostDuty::Waiting;
    state.house.occupied = true;
    state.request_chores();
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
            state.request_chores();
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
        state.request_chores();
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
pub(super) fn open_door(board: &Board, state: &mut State) -> Tick {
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
    NEVER
}
