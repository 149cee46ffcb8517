//! Whom each ghost hunts, and which tile it aims at.

use super::board::Board;
use super::ghost::GhostKind;
use super::player::Sighting;
use super::roaming::sprint_stage;
use super::rules::Hunting;
use super::state::State;
use crate::units::{Dir, Dirs, MAX_SEATS, Seat, Tile};

/// A tile that may lie in a wall or off the maze.
pub type Target = (i32, i32);

/// The viper loses its nerve nearer than eight tiles.
const VIPER_SQUARED_TILES: i32 = 64;

fn coordinates(tile: Tile) -> Target {
    (tile.x.into(), tile.y.into())
}

fn squared_distance(from: Target, to: Target) -> i32 {
    (from.0 - to.0).pow(2) + (from.1 - to.1).pow(2)
}

/// The tile that the ghost at `index` aims at while it roams and is not frightened.
#[inline]
pub fn target(board: &Board, state: &State, index: usize) -> Target {
    let ghost = &state.ghosts[index];
    if board.rules.hunting == Hunting::ShortestPath {
        return coordinates(ghost.goal);
    }
    let corner = corner(board, index);
    if state.wave.scatter && sprint_stage(board, state, index) == 0 {
        return corner;
    }
    let jaguar = state.ghosts[index - index % 4].mover.tile;
    chase_target(
        GhostKind::of(index),
        sighting(board, state, ghost.quarry),
        ghost.mover.tile,
        jaguar,
    )
    .unwrap_or(corner)
}

/// With several seats, ghosts go by old sightings, which every client already knows.
#[inline]
pub(super) fn sighting(board: &Board, state: &State, seat: Seat) -> Sighting {
    let player = &state.players[usize::from(seat)];
    if board.is_solo() {
        player.sighting(state.clock)
    } else {
        player.trail[0]
    }
}

fn corner(board: &Board, index: usize) -> Target {
    let (width, height) = (
        i32::from(board.maze.width()),
        i32::from(board.maze.height()),
    );
    match GhostKind::of(index) {
        // Further packs would crowd the four corners, so they return to where they started.
        _ if index >= 4 => coordinates(board.starts.ghosts[index]),
        GhostKind::Jaguar => (width - 3, -3),
        GhostKind::Owl => (2, -3),
        GhostKind::Bat => (width - 1, height),
        GhostKind::Viper => (0, height),
    }
}

/// With none, the ghost makes for its corner.
pub(super) fn chase_target(
    kind: GhostKind,
    quarry: Sighting,
    own: Tile,
    jaguar: Tile,
) -> Option<Target> {
    let (x, y) = coordinates(quarry.tile);
    // A quirk of these rules: facing up also counts as facing left.
    let facing = if quarry.dir == Dir::Up {
        (-1, -1)
    } else {
        quarry.dir.step()
    };
    let ahead = |tiles: i32| (x + tiles * facing.0, y + tiles * facing.1);
    match kind {
        GhostKind::Jaguar => Some((x, y)),
        GhostKind::Owl => Some(ahead(4)),
        GhostKind::Bat => Some((
            2 * ahead(2).0 - i32::from(jaguar.x),
            2 * ahead(2).1 - i32::from(jaguar.y),
        )),
        GhostKind::Viper => {
            (squared_distance(coordinates(own), (x, y)) >= VIPER_SQUARED_TILES).then_some((x, y))
        }
    }
}

/// Of the `allowed` ways out of `tile`, the first that leads nearest to `target`.
#[inline]
pub(super) fn nearest_turn(tile: Tile, allowed: Dirs, target: Target) -> Dir {
    let (x, y) = coordinates(tile);
    let rank = |dir: Dir| {
        let distance = squared_distance((x + dir.step().0, y + dir.step().1), target) as u32;
        if allowed.contains(dir) {
            distance << 2 | dir as u32
        } else {
            u32::MAX
        }
    };
    Dir::from_index(Dir::ALL.map(rank).into_iter().fold(u32::MAX, u32::min))
}

/// Gives each ghost the nearest of the least hunted pacas. Among rivals, the jaguar takes the leader.
pub(super) fn assign_quarries(board: &Board, state: &mut State) {
    let mut hunters = [0_u8; MAX_SEATS as usize];
    for index in 0..state.ghosts.len() {
        let tile = state.ghosts[index].mover.tile;
        let contenders = board
            .seats_in_fair_order(state.clock)
            .filter(|&seat| state.players[seat].is_contender());
        let quarry = if index == 0 && board.rules.rivalry.is_some() {
            contenders.max_by_key(|&seat| state.players[seat].score)
        } else {
            contenders.min_by_key(|&seat| {
                (
                    hunters[seat],
                    state.players[seat].trail[0].tile.manhattan(tile),
                )
            })
        };
        if let Some(seat) = quarry {
            hunters[seat] += 1;
            state.ghosts[index].quarry = seat as Seat;
        }
    }
}
