//! The closing ground of `royale`: water that rises with each level.
//!
//! It takes the corridors farthest from the centre first, counting steps and not the crow's
//! flight. So dry ground is always in one piece, and the way to it is never through deeper water.

use super::board::Board;
use super::contact::{self, Catcher};
use super::player::SIGHTING_TICKS;
use super::rules::Progress;
use super::state::State;
use crate::maze::Maze;
use crate::units::{Tick, Tile, seconds};

/// A paca that has been in the water for this long is caught. It dries off at the same rate.
pub const WASHED_AWAY_TICKS: Tick = seconds(2);

const WARNING_TICKS: Tick = seconds(6);

/// Where the water stands, and where it is about to.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Flood {
    /// Corridors more steps than this from the maze's centre are under water.
    pub dry_steps: u16,
    /// The same, once it has risen. It differs only while a warning is on.
    pub next_dry_steps: u16,
    /// Until it rises, or 0 while no warning is on.
    pub ticks: Tick,
}

impl Flood {
    #[inline]
    pub fn covers(&self, maze: &Maze, tile: Tile) -> bool {
        maze.steps_from_centre(tile) > self.dry_steps
    }

    /// Whether a tile is dry, but will go under when the warning ends.
    #[inline]
    pub fn threatens(&self, maze: &Maze, tile: Tile) -> bool {
        !self.covers(maze, tile) && self.steps_to_safety(maze, tile) > 0
    }

    /// How far it is to ground that is neither covered nor threatened.
    #[inline]
    pub fn steps_to_safety(&self, maze: &Maze, tile: Tile) -> u16 {
        maze.steps_from_centre(tile)
            .saturating_sub(self.next_dry_steps)
    }
}

impl State {
    /// None until its first warning, and under rules that have none.
    pub fn flood(&self, board: &Board) -> Option<Flood> {
        let (Progress::Timed(schedule), [everywhere, ..]) =
            (board.rules.progress, &*board.dry_steps)
        else {
            return None;
        };
        let steps_at = |level: usize| board.dry_steps[level.clamp(1, board.dry_steps.len()) - 1];
        let ticks = schedule.level_ticks - self.clock.0 % schedule.level_ticks;
        let level = usize::from(self.level);
        let dry_steps = steps_at(level);
        let next_dry_steps = steps_at(level + usize::from(ticks <= WARNING_TICKS));
        let ticks = if next_dry_steps < dry_steps { ticks } else { 0 };
        (next_dry_steps < *everywhere).then_some(Flood {
            dry_steps,
            next_dry_steps,
            ticks,
        })
    }
}

/// Takes away whatever lies under the water that has just risen.
pub(super) fn rise(board: &Board, state: &mut State) {
    let Some(flood) = state.flood(board) else {
        return;
    };
    for tile in board
        .food
        .iter()
        .filter(|&tile| flood.covers(&board.maze, tile))
    {
        state.food_left -= u16::from(state.food.remove(tile));
    }
    state
        .pickups
        .retain(|pickup| !flood.covers(&board.maze, pickup.tile));
}

/// Wets the pacas in the water and dries the others, once for each sighting.
pub(super) fn soak(board: &Board, state: &mut State) {
    let Some(flood) = state.flood(board) else {
        return;
    };
    for seat in board.seats_in_fair_order(state.clock) {
        let player = &mut state.players[seat];
        let is_exposed = player.is_pac() && !player.is_shielded(state.clock);
        player.wet_ticks = if is_exposed && flood.covers(&board.maze, player.mover.tile) {
            player.wet_ticks.saturating_add(SIGHTING_TICKS as u8)
        } else {
            player.wet_ticks.saturating_sub(SIGHTING_TICKS as u8)
        };
        if is_exposed && Tick::from(player.wet_ticks) >= WASHED_AWAY_TICKS {
            contact::catch(board, state, seat, Catcher::Flood);
        }
    }
}
