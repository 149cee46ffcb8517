//! Plays a round with a bot in every seat, as fast as they can think.

use super::bot::Bot;
use pacarena_shared::game::{Board, Entry, Input, Recording, State, skip_to_event, step};
use pacarena_shared::units::{Seat, Tick};

/// The bots of a round, in seat order.
#[derive(Clone)]
pub struct Lineup<B = Box<dyn Bot>> {
    /// Each bot, and the tick at which it next wants to think.
    seats: Vec<(B, Tick)>,
    inputs: Vec<Input>,
    /// What the first step takes, before any steering.
    entries: Vec<Input>,
}

impl<B: Bot> Lineup<B> {
    pub fn new(bots: impl IntoIterator<Item = B>) -> Self {
        Self {
            seats: bots.into_iter().map(|bot| (bot, 0)).collect(),
            inputs: Vec::new(),
            entries: Vec::new(),
        }
    }

    /// Has these seats count as people's from the first step, so that `pacer` matches them.
    pub fn with_people(mut self, seats: impl IntoIterator<Item = Seat>) -> Self {
        let enter = |seat| Input::enter(seat, Entry::person());
        self.entries.extend(seats.into_iter().map(enter));
        self
    }

    pub fn bots_mut(&mut self) -> impl Iterator<Item = &mut B> {
        self.seats.iter_mut().map(|(bot, _)| bot)
    }

    /// Asks the bots that are awake, and plays on until another wakes or the round ends.
    /// Returns the inputs that the first of those steps took.
    pub fn advance(&mut self, board: &Board, state: &mut State) -> &[Input] {
        self.advance_with(board, state, &[], Tick::MAX)
    }

    /// As [`advance`](Self::advance), with further `inputs` for the first step, and no further
    /// than the tick `limit`.
    #[inline]
    pub fn advance_with(
        &mut self,
        board: &Board,
        state: &mut State,
        inputs: &[Input],
        limit: Tick,
    ) -> &[Input] {
        self.inputs.clear();
        self.inputs.append(&mut self.entries);
        self.inputs.extend_from_slice(inputs);
        let mut next_wake = limit;
        for ((bot, wake), seat) in self.seats.iter_mut().zip(0..) {
            if *wake <= state.tick {
                let decision = bot.think(board, state, seat);
                *wake = state.tick.saturating_add(decision.rest_ticks);
                if let Some(dir) = decision.steer {
                    self.inputs.push(Input::steer(seat, dir));
                }
            }
            next_wake = next_wake.min(*wake);
        }
        if !self.inputs.is_empty() {
            step(board, state, &self.inputs);
        }
        while state.tick < next_wake && state.outcome().is_none() {
            skip_to_event(board, state, next_wake);
        }
        &self.inputs
    }

    /// As [`advance`](Self::advance), on the board of a recording that then holds those ticks.
    pub fn advance_recording(&mut self, state: &mut State, recording: &mut Recording) {
        let first_step = state.tick + 1;
        let inputs = self.advance(&recording.board, state);
        recording.record(first_step, inputs);
        recording.end = state.tick;
    }
}
