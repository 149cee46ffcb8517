//! A game together with its last few ticks and the inputs accepted for its next ones.

use std::collections::VecDeque;
use std::sync::Arc;

use crate::game::{Action, Board, Input, MAX_WARNING_TICKS, Repair, State, TimedInput, step};
use crate::units::{Dir, Seat, Tick};

/// A client speaks up this long before a catch that it foresees. So if the server has heard nothing
/// from that near a catch, a key that would have avoided it may be on its way.
pub const FORESIGHT_TICKS: Tick = 3;

/// Two states this far apart are kept, so the past reaches back at least this far.
const CHECKPOINT_TICKS: Tick = MAX_WARNING_TICKS as Tick;

/// A direction, and the tick whose step it was meant for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Steer {
    pub tick: Tick,
    pub dir: Dir,
}

#[derive(Clone, Debug)]
pub struct Timeline {
    board: Arc<Board>,
    state: State,
    /// Older first.
    checkpoints: [State; 2],
    /// Those after the older checkpoint, in the order that they apply.
    inputs: VecDeque<TimedInput>,
}

impl Timeline {
    pub fn new(board: Arc<Board>, state: State) -> Timeline {
        Timeline {
            board,
            checkpoints: [state.clone(), state.clone()],
            state,
            inputs: VecDeque::new(),
        }
    }

    pub fn board(&self) -> &Arc<Board> {
        &self.board
    }

    /// The latest tick that is final.
    pub fn state(&self) -> &State {
        &self.state
    }

    /// Accepts an input for a tick still to come, after any others for that tick.
    pub fn schedule(&mut self, timed: TimedInput) {
        let place = self
            .inputs
            .partition_point(|other| other.tick <= timed.tick);
        self.inputs.insert(place, timed);
    }

    fn inputs_after(&self, tick: Tick) -> impl Iterator<Item = &TimedInput> {
        self.inputs
            .range(self.inputs.partition_point(|timed| timed.tick <= tick)..)
    }

    pub fn upcoming(&self) -> impl Iterator<Item = &TimedInput> {
        self.inputs_after(self.state.tick)
    }

    /// The inputs of the step to `tick`.
    pub fn inputs_at(&self, tick: Tick) -> impl Iterator<Item = &Input> {
        inputs_at(&self.inputs, tick)
    }

    /// The tick of the latest input that a repair of this seat may not reach back past, if it is
    /// recent or still to come.
    pub fn latest_input(&self, seat: Seat) -> Option<Tick> {
        self.inputs
            .iter()
            .rev()
            .filter(|timed| !matches!(timed.input.action, Action::Warning(_) | Action::Hold { .. }))
            .find(|timed| timed.input.seat == seat)
            .map(|timed| timed.tick)
    }

    /// Makes the next tick final.
    pub fn step(&mut self) {
        let tick = self.state.tick + 1;
        step(&self.board, &mut self.state, inputs_at(&self.inputs, tick));
        if tick.is_multiple_of(CHECKPOINT_TICKS) {
            self.checkpoints.swap(0, 1);
            self.checkpoints[1].clone_from(&self.state);
            let forgotten = self
                .inputs
                .partition_point(|timed| timed.tick <= self.checkpoints[0].tick);
            self.inputs.drain(..forgotten);
        }
    }

    /// Plays the latest tick again, with the inputs accepted for it since. Nobody must have been
    /// told of that tick yet.
    pub fn replay_last_step(&mut self) {
        let tick = self.state.tick;
        let mut state = self.state_before(tick - 1).clone();
        while state.tick < tick {
            self.step_with(&mut state, &[]);
        }
        if self.checkpoints[1].tick == tick {
            self.checkpoints[1].clone_from(&state);
        }
        self.state = state;
    }

    /// The latest state kept that is no later than `tick`, or else the oldest.
    pub(super) fn state_before(&self, tick: Tick) -> &State {
        [&self.state, &self.checkpoints[1]]
            .into_iter()
            .find(|state| state.tick <= tick)
            .unwrap_or(&self.checkpoints[0])
    }

    /// Steps a copy of one of this timeline's states, adding `extra` after the accepted inputs.
    pub(super) fn step_with(&self, state: &mut State, extra: &[TimedInput]) {
        step(&self.board, state, self.inputs_with(state.tick + 1, extra));
    }

    fn inputs_with<'a>(
        &'a self,
        tick: Tick,
        extra: &'a [TimedInput],
    ) -> impl Iterator<Item = &'a Input> {
        let added = extra.iter().filter(move |timed| timed.tick == tick);
        self.inputs_at(tick).chain(added.map(|timed| &timed.input))
    }

    /// The repair, for the next step, of a seat's steers that should already have been taken.
    /// With none, the last of them is best taken as it is.
    pub fn repair(&self, seat: Seat, late: &[Steer]) -> Option<Action> {
        let next = self.state.tick + 1;
        let reach = self.state.players[usize::from(seat)].repair_reach_ticks();
        let earliest = next.saturating_sub(reach).max(self.checkpoints[0].tick + 1);
        let earliest = earliest.max(self.latest_input(seat).unwrap_or(0));
        let stamped = |steer: &Steer| TimedInput {
            tick: steer.tick.max(earliest),
            input: Input::steer(seat, steer.dir),
        };
        let steers: Vec<TimedInput> = late.iter().map(stamped).collect();
        let first = steers
            .iter()
            .map(|timed| timed.tick)
            .min()
            .filter(|&tick| tick < next)?;

        let mut on_time = self.state_before(first - 1).clone();
        let mut path = Vec::new();
        let is_own_hold =
            |input: &Input| input.seat == seat && matches!(input.action, Action::Hold { .. });
        while on_time.tick < self.state.tick {
            let inputs = self.inputs_with(on_time.tick + 1, &steers);
            step(
                &self.board,
                &mut on_time,
                inputs.filter(|input| !is_own_hold(input)),
            );
            let tile = on_time.players[usize::from(seat)].mover.tile;
            if on_time.tick >= first && !path.contains(&tile) {
                path.push(tile);
            }
        }
        Repair::between(&self.board, &self.state, &on_time, seat, &path)
            .map(|repair| Action::Repair(Box::new(repair)))
    }
}

fn inputs_at(inputs: &VecDeque<TimedInput>, tick: Tick) -> impl Iterator<Item = &Input> {
    let from = inputs.partition_point(|timed| timed.tick < tick);
    inputs
        .range(from..)
        .take_while(move |timed| timed.tick == tick)
        .map(|timed| &timed.input)
}
