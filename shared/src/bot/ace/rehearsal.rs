//! Drives a copy of the game along a route, with the very key presses that the pilot would make.

use crate::bot::pilot::{Leg, Sight, follow};
use crate::game::{Board, Halt, Input, Phase, State, skip_to_event, step};
use crate::units::{Dirs, Seat, Tick, seconds};

/// No tile takes this long to cross, even with a halt for each of several eaten ghosts.
const LONGEST_LEG_TICKS: Tick = seconds(10);
/// How far ahead a standing plan is checked on every tile.
const CHECKED_LEGS: usize = 10;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Fate {
    /// It is on the next tile of the route.
    Arrived,
    Caught,
    /// The level or the round is over, with the player still in it.
    Finished,
    /// The turn was missed.
    Astray,
}

/// Plays on from the first of `legs` until the player enters the second.
pub(super) fn drive(board: &Board, state: &mut State, seat: Seat, legs: [Leg; 2]) -> Fate {
    let deadline = state.tick + LONGEST_LEG_TICKS;
    let mut inputs = coast_others(board, state, seat);
    while state.tick < deadline {
        let decision = follow(Sight { board, state, seat }, &legs);
        let wake = state.tick + decision.rest_ticks;
        let own = decision.steer.map(|dir| Input::steer(seat, dir));
        if own.is_some() || !inputs.is_empty() {
            step(board, state, inputs.iter().chain(&own));
            inputs.clear();
        }
        loop {
            let me = &state.players[usize::from(seat)];
            match state.phase {
                _ if !me.is_alive() => return Fate::Caught,
                Phase::Over { .. }
                | Phase::Halted {
                    cause: Halt::Cleared,
                    ..
                } => return Fate::Finished,
                Phase::Halted { .. } => skip_to_event(board, state, deadline),
                _ if me.mover.tile == legs[1].tile => return Fate::Arrived,
                _ if me.mover.tile != legs[0].tile => return Fate::Astray,
                _ if state.tick >= wake => break,
                _ => skip_to_event(board, state, wake),
            }
            if state.tick >= deadline {
                break;
            }
        }
    }
    Fate::Astray
}

/// A guess at the other players: rather than stop at a wall, each turns, towards food if it can.
fn coast_others(board: &Board, state: &State, seat: Seat) -> Vec<Input> {
    let others = (0..)
        .zip(&state.players)
        .filter(|&(other, player)| other != seat && player.mover.exit.is_none());
    let turns = others.filter_map(|(other, player)| {
        let (maze, mover) = (&board.maze, &player.mover);
        let onward: Dirs = maze.exits(mover.tile).without(mover.dir.opposite());
        let turn =
            onward.max_by_key(|&dir| state.food.contains(maze.neighbour(mover.tile, dir)))?;
        player.is_alive().then(|| Input::steer(other, turn))
    });
    turns.collect()
}

/// Whether the next stretch of a route no longer works.
pub(super) fn ends_badly(sight: Sight, route: &[Leg]) -> bool {
    let mut state = sight.state.clone();
    let pairs = route.windows(2).take(CHECKED_LEGS);
    let mut fates =
        pairs.map(|legs| drive(sight.board, &mut state, sight.seat, [legs[0], legs[1]]));
    matches!(
        fates.find(|&fate| fate != Fate::Arrived),
        Some(Fate::Caught | Fate::Astray)
    )
}
