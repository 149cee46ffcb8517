//! Everything that happens by a timer rather than by somebody moving.
//!
//! [`run`] is safe to call on any tick. It is called when the earliest timer is up, and after any
//! event that sets a timer or changes a speed.

use super::board::Board;
use super::ghost::GhostDuty;
use super::pickup::PICKUP_TICKS;
use super::player::SIGHTING_TICKS;
use super::ranking::Outcome;
use super::rules::{Hunting, Progress, Schedule};
use super::state::{Halt, House, Phase, State, Wave};
use super::{flood, food, hold, house, roaming, spawn, sprouting, targeting};
use crate::units::{PlayTime, Tick, seconds};

const QUARRY_TICKS: Tick = seconds(5);
const GOAL_TICKS: Tick = 15;

/// Finds the earliest timer that is still running.
struct NextTimer {
    clock: PlayTime,
    next: PlayTime,
}

impl NextTimer {
    fn watch(&mut self, stamp: PlayTime) {
        if stamp > self.clock {
            self.next = self.next.min(stamp);
        }
    }

    /// Whether a job that comes round every `period` falls on this tick.
    fn every(&mut self, period: Tick) -> bool {
        let elapsed = self.clock.0 % period;
        self.watch(self.clock.saturating_add(period - elapsed));
        elapsed == 0
    }
}

pub(super) fn run(board: &Board, state: &mut State) {
    let mut next_timer = NextTimer {
        clock: state.clock,
        next: PlayTime::NEVER,
    };
    state.timers_due = PlayTime::NEVER;
    match board.rules.progress {
        Progress::Clearing { last_level } if state.food_left == 0 => {
            clear_level(board, state, last_level)
        }
        Progress::Clearing { .. } => {}
        Progress::Timed(schedule) => keep_schedule(board, state, &schedule, &mut next_timer),
    }
    update_players(board, state, &mut next_timer);
    update_ghosts(board, state, &mut next_timer);
    end_if_decided(board, state);
    state.timers_due = state.timers_due.min(next_timer.next);
}

fn clear_level(board: &Board, state: &mut State, last_level: u8) {
    if state.level >= last_level {
        state.finish(Outcome::Won);
    } else if board.is_solo() {
        state.halt(Halt::Cleared);
    } else {
        next_level(board, state);
        food::eat_underfoot(board, state);
    }
}

pub(super) fn next_level(board: &Board, state: &mut State) {
    state.level = state.level.saturating_add(1);
    state.food.clone_from(&board.food);
    state.food_left = board.food_count;
    state.wave = Wave::starting(board.level(state.level), 0, state.clock);
    state.house = House {
        shared_count: None,
        sprint_held: false,
        ..state.house
    };
    for ghost in &mut state.ghosts {
        ghost.food_counted = 0;
    }
}

fn keep_schedule(
    board: &Board,
    state: &mut State,
    schedule: &Schedule,
    next_timer: &mut NextTimer,
) {
    if next_timer.every(schedule.round_ticks) {
        // Or falling silent would be a way to outlast a round.
        for seat in 0..state.players.len() {
            hold::settle(board, state, seat, PlayTime::NEVER);
        }
        return state.finish(Outcome::Finished);
    }
    if next_timer.every(schedule.level_ticks) {
        state.level = state.level.saturating_add(1);
        flood::rise(board, state);
        food::serve_fruit(board, state);
    }
    if board.has_pickups() && next_timer.every(PICKUP_TICKS) {
        sprouting::sprout(board, state);
        food::eat_underfoot(board, state);
    }
    if next_timer.every(schedule.regrow_ticks) {
        food::regrow(board, state, schedule);
    }
}

fn update_players(board: &Board, state: &mut State, next_timer: &mut NextTimer) {
    let (clock, level) = (state.clock, board.level(state.level));
    let take_sightings = !board.is_solo() && next_timer.every(SIGHTING_TICKS);
    if take_sightings {
        flood::soak(board, state);
    }
    for seat in 0..state.players.len() {
        if state.players[seat].back_at <= clock {
            spawn::respawn(board, state, seat);
        }
        hold::settle(board, state, seat, clock);
        let player = &mut state.players[seat];
        if let Some(hold) = player.hold {
            next_timer.watch(hold.until);
        }
        if take_sightings {
            player.trail = [
                player.trail[1],
                player.trail[2],
                player.trail[3],
                player.sighting(clock),
            ];
        }
        player.boost.take_if(|boost| boost.until <= clock);
        if let Some(boost) = player.boost {
            next_timer.watch(boost.until);
        }
        player.mover.set_speed(clock, player.speed(level, clock));
        next_timer.watch(player.back_at.max(clock + 1));
        next_timer.watch(player.power_until);
        next_timer.watch(player.frightened_until);
    }
}

fn update_ghosts(board: &Board, state: &mut State, next_timer: &mut NextTimer) {
    let clock = state.clock;
    if state.wave.until <= clock {
        state.wave = Wave::starting(
            board.level(state.level),
            state.wave.index.saturating_add(1),
            clock,
        );
        for ghost in state
            .ghosts
            .iter_mut()
            .filter(|ghost| ghost.duty != GhostDuty::Eaten)
        {
            ghost.must_reverse = true;
        }
    }
    next_timer.watch(state.wave.until);
    if !board.is_solo() && next_timer.every(QUARRY_TICKS) {
        targeting::assign_quarries(board, state);
    }
    let renew_goals = board.rules.hunting == Hunting::ShortestPath && next_timer.every(GOAL_TICKS);
    if state.house.occupied {
        next_timer.watch(house::open_door(board, state));
    }
    for index in 0..state.ghosts.len() {
        let ghost = state.ghosts[index];
        if renew_goals {
            state.ghosts[index].goal = targeting::sighting(board, state, ghost.quarry).tile;
        }
        if ghost.duty == GhostDuty::Eaten && ghost.mover.exit.is_none() {
            roaming::rouse(board, state, index);
        }
        let speed = roaming::speed(board, state, index);
        state.ghosts[index].mover.set_speed(clock, speed);
        next_timer.watch(ghost.frightened_until);
    }
}

/// Ends a round of several seats once too few are left in it, and no catch is in doubt.
fn end_if_decided(board: &Board, state: &mut State) {
    let is_open = || state.players.iter().any(|player| player.hold.is_some());
    if board.is_solo() || state.phase != Phase::Playing || is_open() {
        return;
    }
    let contenders = (0..)
        .zip(&state.players)
        .filter(|(_, player)| player.is_contender());
    let mut sides = contenders.map(|(seat, _)| board.side(seat));
    let first = sides.next();
    if board.comebacks().is_some() && sides.all(|side| Some(side) == first) {
        state.finish(Outcome::Finished);
    } else if first.is_none() {
        state.finish(Outcome::Lost);
    }
}
