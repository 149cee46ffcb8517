//! How fast each ghost goes, and which way it turns.

use super::board::{Board, Roll};
use super::ghost::GhostDuty;
use super::movement::{Mover, TOP_SPEED};
use super::rules::{Hunting, percent};
use super::state::State;
use super::{house, targeting};
use crate::maze::paths;
use crate::units::{Dir, Dirs, Tile};

const HOUSE_SPEED: u16 = percent(40);
const SPRINT_SPEED_STEP: u16 = percent(5);

/// An eaten ghost does not come back to life this close to a paca.
const REVIVAL_CLEARANCE_TILES: u32 = 2;

/// 0, or 1 and then 2 as the first jaguar speeds up over the last of the food.
#[inline]
pub(super) fn sprint_stage(board: &Board, state: &State, index: usize) -> u16 {
    match board.level(state.level).sprint_food {
        Some(food) if index == 0 && !state.house.sprint_held => {
            u16::from(state.food_left <= board.scaled_food(food))
                + u16::from(state.food_left <= board.scaled_food(food / 2))
        }
        _ => 0,
    }
}

#[inline(always)]
pub(super) fn speed(board: &Board, state: &State, index: usize) -> u16 {
    let (ghost, level) = (&state.ghosts[index], board.level(state.level));
    match ghost.duty {
        GhostDuty::Eaten => TOP_SPEED,
        GhostDuty::Waiting | GhostDuty::Leaving => HOUSE_SPEED,
        GhostDuty::Roaming if board.maze.is_slow(ghost.mover.tile) => level.tunnel_speed,
        GhostDuty::Roaming if ghost.is_frightened(state.clock) => level.frightened_speed,
        GhostDuty::Roaming => {
            level.ghost_speed + SPRINT_SPEED_STEP * sprint_stage(board, state, index)
        }
    }
}

/// Settles how a ghost leaves the tile that it has just entered, or rests in.
#[inline]
pub(super) fn plan(board: &Board, state: &mut State, index: usize) {
    let exit = match state.ghosts[index].duty {
        GhostDuty::Roaming => roam(board, state, index),
        GhostDuty::Waiting => None,
        GhostDuty::Leaving => leave_house(board, state, index),
        GhostDuty::Eaten => go_home(board, state, index),
    };
    let speed = speed(board, state, index);
    state.ghosts[index].mover.head_for(exit, speed);
}

/// Sets a resting ghost on its way.
pub(super) fn rouse(board: &Board, state: &mut State, index: usize) {
    state.ghosts[index].mover.catch_up(state.clock);
    plan(board, state, index);
}

#[inline]
fn roam(board: &Board, state: &mut State, index: usize) -> Option<Dir> {
    let ghost = &mut state.ghosts[index];
    let Mover { tile, dir, .. } = ghost.mover;
    let exits = board.maze.exits(tile);
    if std::mem::take(&mut ghost.must_reverse) && exits.contains(dir.opposite()) {
        ghost.mover.turn_around();
        return Some(dir.opposite());
    }
    let onward = exits.without(dir.opposite());
    let frightened = ghost.is_frightened(state.clock);
    if board.rules.hunting == Hunting::ShortestPath && !frightened && !onward.is_empty() {
        return paths::first_step(&board.maze, tile, ghost.goal).or(onward.first());
    }
    match onward.len() {
        0 => exits.first(),
        1 => onward.first(),
        _ if frightened => Some(random_turn(
            onward,
            board.roll(Roll::Fright, state.clock, index),
        )),
        _ => {
            let allowed = if board.maze.bars_up(tile) {
                onward.without(Dir::Up)
            } else {
                onward
            };
            Some(targeting::nearest_turn(
                tile,
                allowed,
                targeting::target(board, state, index),
            ))
        }
    }
}

fn random_turn(onward: Dirs, roll: u32) -> Dir {
    let mut dir = Dir::from_index(roll);
    while !onward.contains(dir) {
        dir = dir.clockwise();
    }
    dir
}

fn leave_house(board: &Board, state: &mut State, index: usize) -> Option<Dir> {
    let ghost = &mut state.ghosts[index];
    let tile = ghost.mover.tile;
    if board.maze.is_house(tile) {
        return board.maze.outward(tile);
    }
    ghost.duty = GhostDuty::Roaming;
    let side = if std::mem::take(&mut ghost.must_reverse) {
        Dir::Right
    } else {
        Dir::Left
    };
    if board.maze.exits(tile).contains(side) {
        Some(side)
    } else {
        roam(board, state, index)
    }
}

fn go_home(board: &Board, state: &mut State, index: usize) -> Option<Dir> {
    let tile = state.ghosts[index].mover.tile;
    if let Some(dir) = board.maze.homeward(tile) {
        return Some(dir);
    }
    if board.maze.is_house(tile) {
        house::take_in(state, index);
        return None;
    }
    let is_near = |other: Tile| other.manhattan(tile) <= REVIVAL_CLEARANCE_TILES;
    if state
        .players
        .iter()
        .any(|player| player.is_pac() && is_near(player.mover.tile))
    {
        // The timers rouse it again until the way is clear.
        state.recheck_timers();
        return None;
    }
    state.ghosts[index].duty = GhostDuty::Roaming;
    roam(board, state, index)
}
