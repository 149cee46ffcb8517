//! Where pick-ups appear, and taking one. Both favour whoever is behind.

use super::board::{Board, Roll};
use super::earnings::PrizeKind;
use super::pickup::{Boost, Pickup, PickupKind, most_pickups};
use super::player::Sighting;
use super::state::State;
use crate::dice::Dice;
use crate::units::{Seat, Tile};

/// A pick-up sprouts this far along the corridors from where its player was last sighted. That
/// is about three tiles back, so it is some way ahead of them still.
const SPROUT_STEPS: u32 = 10;

const POD_POINTS: u32 = 100;
const POD_GAP_PERCENT: u32 = 20;

/// Replaces the pick-ups with one ahead of each of the pacas that are furthest behind.
pub(super) fn sprout(board: &Board, state: &mut State) {
    state.pickups.clear();
    let mut dice = Dice::new(board.roll(Roll::Pickup, state.clock, 0).into(), 0);
    let fair_order = board.seats_in_fair_order(state.clock);
    let mut seats: Vec<usize> = fair_order
        .filter(|&seat| state.players[seat].is_pac())
        .collect();
    seats.sort_by_cached_key(|&seat| (side_score(board, state, seat), state.players[seat].score));
    let flood = state.flood(board);
    for &seat in seats.iter().take(most_pickups(board.setup.seats)) {
        let tile = wander(board, state.players[seat].trail[0], &mut dice);
        let is_dry = flood.is_none_or(|flood| flood.steps_to_safety(&board.maze, tile) == 0);
        let is_free = state.pickups.iter().all(|pickup| pickup.tile != tile);
        let kind = dice.pick(PickupKind::ALL).filter(|_| is_dry && is_free);
        state.pickups.extend(kind.map(|kind| Pickup { kind, tile }));
    }
}

/// Walks on from a sighting, straight ahead where it can.
fn wander(board: &Board, Sighting { mut tile, mut dir }: Sighting, dice: &mut Dice) -> Tile {
    for _ in 0..SPROUT_STEPS {
        let exits = board.maze.exits(tile);
        if !exits.contains(dir) {
            let mut turns = exits.without(dir.opposite());
            match turns.nth(dice.below(turns.len()) as usize) {
                Some(turn) => dir = turn,
                None => break,
            }
        }
        tile = board.maze.neighbour(tile, dir);
    }
    tile
}

/// The mean score of a seat's side.
fn side_score(board: &Board, state: &State, seat: usize) -> u32 {
    let side = board.side(seat as Seat);
    let mates = (0..)
        .zip(&state.players)
        .filter(|&(other, _)| board.side(other) == side);
    let total: u64 = mates.clone().map(|(_, mate)| u64::from(mate.score)).sum();
    (total / mates.count() as u64) as u32
}

/// Gives `seat` the pick-up at `index`.
#[cold]
pub(super) fn take(board: &Board, state: &mut State, seat: usize, index: usize) {
    let kind = state.pickups.remove(index).kind;
    let best = (0..state.players.len()).map(|other| side_score(board, state, other));
    let gap = best.max().unwrap_or(0) - side_score(board, state, seat);
    let share = |whole: u32| if gap == 0 { whole / 2 } else { whole };
    let (player, until) = (&mut state.players[seat], state.clock + share(kind.ticks()));
    let mut points = 0;
    if kind == PickupKind::Pod {
        // In tens, as every other score is.
        points = share(POD_POINTS) + gap / 100 * POD_GAP_PERCENT / 10 * 10;
    } else {
        player.boost = Some(Boost { kind, until });
    }
    if kind == PickupKind::Fern {
        player.shield_until = player.shield_until.max(until);
    }
    player.win_prize(board, PrizeKind::Pickup(kind), points, state.tick);
    state.recheck_timers();
}
