//! A round kept as its inputs, from which every tick of it follows.

use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::board::Board;
use super::input::{Input, TimedInput};
use super::state::State;
use super::step::{run_until, step};
use crate::codec;
use crate::units::{Dir, Tick};

/// A steer takes two bytes: the ticks since the last input, then the seat and the direction.
/// These first bytes stand for something else.
const LONG_WAIT: u8 = 254;
const OTHER_ACTION: u8 = 255;

/// The log grows by this much at a time, since doubling would be most of a room's memory.
const GROWTH_BYTES: usize = 1024;

/// A round's inputs in order, packed. Its ticks count from the round's start.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct InputLog {
    bytes: Vec<u8>,
    last_tick: Tick,
}

impl InputLog {
    fn push(&mut self, tick: Tick, input: &Input) {
        if self.bytes.capacity() - self.bytes.len() < 2 {
            self.bytes
                .reserve_exact(GROWTH_BYTES.max(self.bytes.len() / 4));
        }
        let mut wait = tick - std::mem::replace(&mut self.last_tick, tick);
        while wait >= LONG_WAIT.into() {
            self.bytes.push(LONG_WAIT);
            wait -= Tick::from(LONG_WAIT);
        }
        if let super::Action::Steer(dir) = input.action {
            self.bytes.extend([wait as u8, input.seat << 2 | dir as u8]);
        } else {
            self.bytes.extend([OTHER_ACTION, wait as u8]);
            self.bytes.extend(codec::encode(input));
        }
    }

    pub fn size_bytes(&self) -> usize {
        self.bytes.len()
    }

    /// The inputs, with their ticks counted on from `start`. Damage ends them early.
    fn iter(&self, start: Tick) -> impl Iterator<Item = TimedInput> + '_ {
        let (mut rest, mut tick) = (self.bytes.as_slice(), start);
        std::iter::from_fn(move || {
            while let [LONG_WAIT, after @ ..] = rest {
                (tick, rest) = (tick.checked_add(LONG_WAIT.into())?, after);
            }
            let (wait, input, after) = match *rest {
                [OTHER_ACTION, wait, ref encoded @ ..] => {
                    let (input, after) = codec::decode_prefix(encoded).ok()?;
                    (wait, input, after)
                }
                [wait, packed, ref after @ ..] => (
                    wait,
                    Input::steer(packed >> 2, Dir::from_index(packed.into())),
                    after,
                ),
                _ => return None,
            };
            (tick, rest) = (tick.checked_add(wait.into())?, after);
            Some(TimedInput { tick, input })
        })
    }
}

/// A round from its first tick to `end`.
#[derive(Clone, Debug)]
pub struct Recording {
    pub board: Arc<Board>,
    /// The tick that [`State::new`] was given.
    pub start: Tick,
    pub end: Tick,
    pub inputs: InputLog,
}

impl Recording {
    pub fn new(board: Arc<Board>, start: Tick) -> Recording {
        Recording {
            board,
            start,
            end: start,
            inputs: InputLog::default(),
        }
    }

    /// Notes that the game has reached `tick`, and that the step to it took `inputs`.
    pub fn record<'a>(&mut self, tick: Tick, inputs: impl IntoIterator<Item = &'a Input>) {
        for input in inputs {
            self.inputs.push(tick - self.start, input);
        }
        self.end = tick;
    }

    /// Plays the round again and returns its last state. `watch` sees the first state, one every
    /// `period` ticks after it, and the last.
    pub fn rerun(&self, period: Tick, mut watch: impl FnMut(&State)) -> State {
        let mut state = State::new(&self.board, self.start);
        let mut inputs = self.inputs.iter(self.start).peekable();
        let mut due = Vec::new();
        watch(&state);
        while state.tick < self.end {
            let pause = state.tick.saturating_add(period.max(1)).min(self.end);
            while let Some(first) = inputs.next_if(|timed| timed.tick <= pause) {
                due.clear();
                due.push(first.input);
                due.extend(
                    std::iter::from_fn(|| inputs.next_if(|timed| timed.tick == first.tick))
                        .map(|timed| timed.input),
                );
                run_until(&self.board, &mut state, first.tick.saturating_sub(1));
                step(&self.board, &mut state, &due);
            }
            run_until(&self.board, &mut state, pause);
            watch(&state);
        }
        state
    }
}
