//! Notices a game that would never end.

use pacarena_shared::game::State;
use pacarena_shared::units::{Tick, seconds};

/// A game in which nothing is eaten for this long is given up.
const STALL_TICKS: Tick = seconds(300);

#[derive(Clone, Copy, Debug, Default)]
pub struct StallTimer {
    food_left: u16,
    last_meal: Tick,
}

impl StallTimer {
    /// Call it after every few ticks of one game.
    #[inline]
    pub fn has_stalled(&mut self, state: &State) -> bool {
        if state.food_left != self.food_left {
            (self.food_left, self.last_meal) = (state.food_left, state.clock.0);
        }
        state.clock.0 - self.last_meal > STALL_TICKS
    }
}
