//! Making up for steering that came late, for one player and without rewinding the world.

use serde::{Deserialize, Serialize};

use super::board::Board;
use super::earnings::Tally;
use super::food::{self, DOT_POINTS};
use super::movement::Mover;
use super::state::{Phase, State};
use crate::maze::Cell;
use crate::units::{Seat, Tile};

/// Puts one player where steering on time would have, and frees them if they are held.
/// Deaths and eaten food stand.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Repair {
    pub mover: Mover,
    /// The tiles of the new path that still hold something to eat.
    pub meals: Vec<Tile>,
    /// Dots eaten on the wrong path. They stay eaten but no longer score.
    pub forfeited_dots: u8,
}

impl Repair {
    /// What takes `seat` from `present` to its place in `on_time`, the same tick of a game in
    /// which it steered on time and passed through `path`. There is none if steering now comes to
    /// the same, if either path ended in a death, or if the wrong path took a prize.
    pub fn between(
        board: &Board,
        present: &State,
        on_time: &State,
        seat: Seat,
        path: &[Tile],
    ) -> Option<Repair> {
        let (real, ideal) = (
            &present.players[usize::from(seat)],
            &on_time.players[usize::from(seat)],
        );
        let same_moment = (present.phase, on_time.phase, present.clock)
            == (Phase::Playing, Phase::Playing, on_time.clock);
        let same_life = real.is_alive()
            && ideal.is_alive()
            && ideal.hold.is_none()
            && (real.role, real.tally.deaths) == (ideal.role, ideal.tally.deaths);
        if !same_moment || !same_life || took_extra_prize(real.tally, ideal.tally) {
            return None;
        }
        let mover = ideal.mover.at(present.clock);
        let mut steered_now = *real;
        steered_now.steer(board, mover.wanted, present.clock);
        if steered_now.mover.at(present.clock) == mover {
            return None;
        }
        let took_fruit = ideal.tally.fruit > real.tally.fruit;
        let has_pickup =
            |state: &State, tile| state.pickups.iter().any(|pickup| pickup.tile == tile);
        let is_meal = |tile: Tile| {
            (present.food.contains(tile) && !on_time.food.contains(tile))
                || (has_pickup(present, tile) && !has_pickup(on_time, tile))
                || (took_fruit && tile == board.maze.fruit_spot())
        };
        let meals: Vec<Tile> = path.iter().copied().filter(|&tile| is_meal(tile)).collect();
        let dots = meals
            .iter()
            .filter(|&&tile| present.food.contains(tile) && board.maze.cell(tile) == Cell::Dot)
            .count();
        let surplus = real
            .tally
            .dots
            .saturating_add(dots as u32)
            .saturating_sub(ideal.tally.dots);
        Some(Repair {
            mover,
            meals,
            forfeited_dots: surplus.try_into().ok()?,
        })
    }

    pub(super) fn apply(&self, board: &Board, state: &mut State, seat: usize) {
        let sound = self.mover.is_sound(&board.maze, state.clock)
            && self.meals.iter().all(|&tile| board.maze.contains(tile));
        if !sound || !state.players[seat].is_alive() || state.phase != Phase::Playing {
            return;
        }
        for &tile in &self.meals {
            food::eat(board, state, seat, tile);
        }
        let player = &mut state.players[seat];
        player.score = player
            .score
            .saturating_sub(player.value_of(DOT_POINTS) * u32::from(self.forfeited_dots));
        player.tally.dots = player.tally.dots.saturating_sub(self.forfeited_dots.into());
        (player.steered_at, player.swerved_at) = (state.clock, state.clock);
        // After the meals, as it already counts any stalls for them.
        player.mover = self.mover;
        player.hold = None;
        state.recheck_timers();
    }
}

fn took_extra_prize(real: Tally, ideal: Tally) -> bool {
    real.pellets > ideal.pellets
        || real.ghosts > ideal.ghosts
        || real.rivals > ideal.rivals
        || real.fruit > ideal.fruit
        || real.pickups > ideal.pickups
}
