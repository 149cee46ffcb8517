//! Drives a copy of the game along a route, with the very key presses that the pilot would make.

use crate::pilot::{Leg, Sight, follow};
use pacarena_shared::game::{Board, Halt, Input, Phase, Player, State, skip_to_event, step};
use pacarena_shared::maze::paths::estimate;
use pacarena_shared::units::{Dir, Seat, Tick, seconds};

/// No tile takes this long to cross, even with a halt for each of several eaten ghosts.
const LONGEST_LEG_TICKS: Tick = seconds(10);
/// How far ahead a standing plan is checked on every tile.
const CHECKED_LEGS: usize = 10;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum LegEnd {
    /// It is on the next tile of the route.
    Arrived,
    Caught,
    /// The level or the round is over, with the player still in it.
    Finished,
    /// The turn was missed.
    Astray,
}

/// Plays on from the first of `legs` until the player enters the second.
pub(super) fn drive(board: &Board, state: &mut State, seat: Seat, legs: [Leg; 2]) -> LegEnd {
    let deadline = state.tick + LONGEST_LEG_TICKS;
    let mut inputs = guess_others(Sight { board, state, seat });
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
                _ if !me.is_alive() => return LegEnd::Caught,
                Phase::Over { .. }
                | Phase::Halted {
                    cause: Halt::Cleared,
                    ..
                } => return LegEnd::Finished,
                Phase::Halted { .. } => skip_to_event(board, state, deadline),
                _ if me.mover.tile == legs[1].tile => return LegEnd::Arrived,
                _ if me.mover.tile != legs[0].tile => return LegEnd::Astray,
                _ if state.tick >= wake => break,
                _ => skip_to_event(board, state, wake),
            }
            if state.tick >= deadline {
                break;
            }
        }
    }
    LegEnd::Astray
}

/// What the other players will probably press.
fn guess_others(sight: Sight) -> Vec<Input> {
    let seated = (0..).zip(&sight.state.players);
    let others = seated.filter(|&(seat, player)| seat != sight.seat && player.is_alive());
    let guesses =
        others.filter_map(|(seat, player)| Some(Input::steer(seat, guess(sight, seat, player)?)));
    guesses.collect()
}

/// One that could catch me comes for me. Any other goes straight on, and at a wall turns for food.
fn guess(sight: Sight, seat: Seat, other: &Player) -> Option<Dir> {
    let (maze, clock, mover) = (sight.maze(), sight.state.clock, &other.mover);
    let Some(exit) = mover.exit else {
        return sight.likely_turn(mover.tile, mover.dir);
    };
    let hunts_me = sight
        .stance(seat, clock)
        .catches(sight.stance(sight.seat, clock));
    if !hunts_me || mover.at(clock).dir != exit {
        return None;
    }
    let next = maze.neighbour(mover.tile, exit);
    let onward = maze.exits(next).without(exit.opposite());
    let turn = onward.min_by_key(|&dir| estimate(maze, maze.neighbour(next, dir), sight.here()));
    turn.filter(|&turn| turn == exit || !maze.exits(mover.tile).contains(turn))
}

/// Whether the next stretch of a route no longer works.
pub(super) fn ends_badly(sight: Sight, route: &[Leg]) -> bool {
    let mut state = sight.state.clone();
    let pairs = route.windows(2).take(CHECKED_LEGS);
    let mut leg_ends =
        pairs.map(|legs| drive(sight.board, &mut state, sight.seat, [legs[0], legs[1]]));
    matches!(
        leg_ends.find(|&leg_end| leg_end != LegEnd::Arrived),
        Some(LegEnd::Caught | LegEnd::Astray)
    )
}
