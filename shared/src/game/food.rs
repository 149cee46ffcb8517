//! Eating dots, power pellets and fruit, and growing them back.

use super::board::Board;
use super::earnings::PrizeKind;
use super::ghost::GhostDuty;
use super::pickup::PickupKind;
use super::rules::{Hunting, Progress, Schedule};
use super::stance::Role;
use super::state::State;
use super::{house, sprouting};
use crate::maze::Cell;
use crate::units::{PlayTime, Seat, Tick, Tile};

pub const DOT_POINTS: u32 = 10;
pub const PELLET_POINTS: u32 = 50;

const DOT_STALL_TICKS: Tick = 1;
const PELLET_STALL_TICKS: Tick = 3;
const FRUIT_TICKS: Tick = 570;

/// Fruit comes when this much of 244 food has been eaten.
const FRUIT_FOOD: [u16; 2] = [70, 170];

/// Food grows back in blocks of this many tiles, a sixth of the blocks at a time.
const REGION_TILES: (u8, u8) = (14, 11);

/// Neighbours in time are far apart on the board, so that no corner can be camped.
const REGION_TURNS: [[u32; 2]; 3] = [[0, 4], [3, 2], [5, 1]];
const TURNS_PER_CYCLE: u32 = 6;

/// Has the paca in `seat` eat whatever lies on `tile`.
#[inline(always)]
pub(super) fn eat(board: &Board, state: &mut State, seat: usize, tile: Tile) {
    if state.has_fruit() && tile == board.maze.fruit_spot() {
        eat_fruit(board, state, seat);
    }
    if let Some(index) = state.pickups.iter().position(|pickup| pickup.tile == tile) {
        sprouting::take(board, state, seat, index);
    }
    if state.food.remove(tile) {
        eat_food(board, state, seat, tile);
    }
}

/// For food that appears under a paca, or a paca that appears on food.
pub(super) fn eat_underfoot(board: &Board, state: &mut State) {
    for seat in board.seats_in_fair_order(state.clock) {
        if state.players[seat].is_pac() {
            eat(board, state, seat, state.players[seat].mover.tile);
        }
    }
}

fn eat_fruit(board: &Board, state: &mut State, seat: usize) {
    state.fruit_until = PlayTime::START;
    if let Some(fruit) = board.level(state.level).fruit {
        let player = &mut state.players[seat];
        player.win_prize(
            board,
            PrizeKind::Fruit,
            player.value_of(fruit.points),
            state.tick,
        );
    }
}

fn eat_food(board: &Board, state: &mut State, seat: usize, tile: Tile) {
    let is_pellet = board.maze.cell(tile) == Cell::Power;
    let player = &mut state.players[seat];
    let points = if is_pellet { PELLET_POINTS } else { DOT_POINTS };
    player.earn(board, player.value_of(points));
    player.save_food(board);
    player.ate_at = state.clock;
    if board.rules.meal_pauses && board.is_solo() {
        player.mover.stall(if is_pellet {
            PELLET_STALL_TICKS
        } else {
            DOT_STALL_TICKS
        });
    }
    if is_pellet {
        player.count(|tally| &mut tally.pellets);
        empower(board, state, seat, tile);
    } else {
        player.tally.dots = player.tally.dots.saturating_add((!player.stand_in).into());
    }
    state.food_left -= 1;
    house::count_food(board, state);
    if let Progress::Clearing { .. } = board.rules.progress {
        let eaten = board.food_count - state.food_left;
        if state.food_left == 0 {
            state.recheck_timers();
        } else if FRUIT_FOOD
            .iter()
            .any(|&food| eaten == board.scaled_food(food))
        {
            serve_fruit(board, state);
        }
    }
}

pub(super) fn serve_fruit(board: &Board, state: &mut State) {
    if board.level(state.level).fruit.is_some() {
        state.fruit_until = state.clock + FRUIT_TICKS;
        eat_underfoot(board, state);
    }
}

fn empower(board: &Board, state: &mut State, eater: usize, pellet: Tile) {
    let until = state.clock + board.level(state.level).fright_ticks;
    let (reach, side) = (board.fright_reach(), board.side(eater as Seat));
    let in_reach = |tile: Tile| reach.is_none_or(|tiles| tile.manhattan(pellet) <= tiles);
    if reach.is_none() {
        // The scatter and chase clock stands still during fright.
        let extra_ticks = until - state.fright_until.max(state.clock);
        state.wave.until = state.wave.until.saturating_add(extra_ticks);
    }
    state.fright_until = until;
    for ghost in &mut state.ghosts {
        if ghost.duty != GhostDuty::Eaten && in_reach(ghost.mover.tile) {
            ghost.frightened_until = until;
            ghost.must_reverse |= board.rules.hunting == Hunting::ByKind;
        }
    }
    for (seat, player) in state.players.iter_mut().enumerate() {
        if player.role == Role::Ghost {
            player.frightened_until = until;
        } else if player.is_alive()
            && board.side(seat as Seat) == side
            && (seat == eater || in_reach(player.mover.tile))
        {
            if seat != eater && !player.is_powered(state.clock) {
                // Its rivals could not see this coming, any more than a swerve.
                (player.steered_at, player.swerved_at) = (state.clock, state.clock);
            }
            if player.has_boost(PickupKind::Fern) {
                (player.boost, player.shield_until) = (None, state.clock);
            }
            player.power_until = until;
            player.chain = 0;
        }
    }
    state.recheck_timers();
}

/// Grows back the regions whose turn it is.
pub(super) fn regrow(board: &Board, state: &mut State, schedule: &Schedule) {
    let turn = state.clock.0 / schedule.regrow_ticks;
    let maze = &board.maze;
    for top in (0..maze.height()).step_by(REGION_TILES.1.into()) {
        for left in (0..maze.width()).step_by(REGION_TILES.0.into()) {
            let (column, row) = (
                usize::from(left / REGION_TILES.0),
                usize::from(top / REGION_TILES.1),
            );
            let own_turn = REGION_TURNS[row % 3][column % 2];
            if turn % TURNS_PER_CYCLE == own_turn {
                let with_pellets =
                    (turn / TURNS_PER_CYCLE + own_turn).is_multiple_of(schedule.pellet_cycles);
                regrow_region(board, state, Tile::new(left, top), with_pellets);
            }
        }
    }
    eat_underfoot(board, state);
}

fn regrow_region(board: &Board, state: &mut State, corner: Tile, with_pellets: bool) {
    let (maze, flood) = (&board.maze, state.flood(board));
    for y in corner.y..maze.height().min(corner.y + REGION_TILES.1) {
        for x in corner.x..maze.width().min(corner.x + REGION_TILES.0) {
            let tile = Tile::new(x, y);
            let is_dry = flood.is_none_or(|flood| !flood.covers(maze, tile));
            let grows = is_dry
                && board.food.contains(tile)
                && (with_pellets || maze.cell(tile) == Cell::Dot);
            state.food_left += u16::from(grows && state.food.insert(tile));
        }
    }
}
