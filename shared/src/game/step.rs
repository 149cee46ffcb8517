//! One tick of the game, and skipping the ticks in which nothing happens.

use super::board::Board;
use super::input::Input;
use super::ranking::Outcome;
use super::rules::Contact;
use super::stance::Role;
use super::state::{Halt, Phase, State};
use super::{contact, food, roaming, spawn, timers};
use crate::units::{NEVER, PlayTime, Tick};

/// Applies `inputs` in order, then plays one tick.
#[inline]
pub fn step<'a>(board: &Board, state: &mut State, inputs: impl IntoIterator<Item = &'a Input>) {
    for input in inputs {
        input.apply(board, state);
    }
    state.tick += 1;
    match state.phase {
        Phase::Playing => {
            state.clock = state.clock + 1;
            if state.clock >= state.event_due {
                play_events(board, state);
            }
        }
        Phase::Countdown { until } if state.tick >= until => resume(board, state, Halt::Ready),
        Phase::Halted { until, cause } if state.tick >= until => resume(board, state, cause),
        _ => {}
    }
}

/// Steps with no inputs through the next tick in which something happens, or to the tick `limit`
/// if that comes first. The result is that of calling [`step`] for each tick.
#[inline]
pub fn skip_to_event(board: &Board, state: &mut State, limit: Tick) {
    let ticks_to_event = match state.phase {
        Phase::Playing => state.event_due - state.clock,
        Phase::Countdown { until } | Phase::Halted { until, .. } => {
            until.saturating_sub(state.tick)
        }
        Phase::Over { .. } => NEVER,
    };
    if limit > state.tick {
        let quiet_ticks = ticks_to_event.clamp(1, limit - state.tick) - 1;
        state.tick += quiet_ticks;
        if state.phase == Phase::Playing {
            state.clock = state.clock + quiet_ticks;
        }
        step(board, state, []);
    }
}

/// Steps with no inputs until [`State::tick`] is `tick`.
pub fn run_until(board: &Board, state: &mut State, tick: Tick) {
    while state.tick < tick {
        skip_to_event(board, state, tick);
    }
}

fn play_events(board: &Board, state: &mut State) {
    let clock = state.clock;
    let mut moved = false;
    for seat in board.seats_in_fair_order(clock) {
        let player = &mut state.players[seat];
        if player.mover.due <= clock {
            moved = true;
            player.mover.cross(&board.maze);
            player.obey(board);
            if player.role == Role::Pac {
                let tile = player.mover.tile;
                food::eat(board, state, seat, tile);
            }
        }
    }
    if moved && board.rules.contact == Contact::SameTile {
        contact::resolve(board, state);
    }
    // A bit for each ghost that is due: a branch for each would be mispredicted half the time.
    let ghosts = state.ghosts.iter().rev();
    let mut due = ghosts.fold(0_u64, |due, ghost| {
        due << 1 | u64::from(ghost.mover.due <= clock)
    });
    while due != 0 {
        let index = due.trailing_zeros() as usize;
        due &= due - 1;
        state.ghosts[index].mover.cross(&board.maze);
        roaming::plan(board, state, index);
    }
    if state.timers_due <= clock {
        timers::run(board, state);
    }
    let crowded = state.phase == Phase::Playing && contact::resolve(board, state);
    state.event_due = if crowded {
        PlayTime::START
    } else {
        next_event(state)
    };
}

fn next_event(state: &State) -> PlayTime {
    let players = state
        .players
        .iter()
        .fold(state.timers_due, |due, player| due.min(player.mover.due));
    state
        .ghosts
        .iter()
        .fold(players, |due, ghost| due.min(ghost.mover.due))
}

fn resume(board: &Board, state: &mut State, after: Halt) {
    match after {
        Halt::GhostEaten => state.phase = Phase::Playing,
        Halt::Ready => {
            state.phase = Phase::Playing;
            food::eat_underfoot(board, state);
        }
        Halt::Caught | Halt::Cleared if !state.players[0].is_contender() => {
            state.finish(Outcome::Lost)
        }
        Halt::Caught | Halt::Cleared => {
            if after == Halt::Cleared {
                timers::next_level(board, state);
            } else {
                state.house.shared_count = Some(0);
                state.house.sprint_held = true;
            }
            spawn::line_up(board, state);
            state.halt(Halt::Ready);
        }
    }
}
