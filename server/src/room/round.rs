//! One round, or one warm-up: its game, who plays it, and its record.

use std::sync::Arc;

use pacarena_shared::game::{Action, Board, Input, Phase, Role, Setup, State, TimedInput};
use pacarena_shared::netcode::Timeline;
use pacarena_shared::settings::Settings;
use pacarena_shared::standing::{PersonId, Standing};
use pacarena_shared::units::{Dir, Seat, Tick};
use rand::{CryptoRng, RngExt};

use super::limits;
use super::record::Recorder;
use super::standings::{Occupant, Standings};

pub(super) struct Round {
    pub timeline: Timeline,
    pub standings: Standings,
    /// The standings as they were at the end. Empty until then.
    pub results: Vec<Standing>,
    /// None in a warm-up.
    pub recorder: Option<Recorder>,
    pub news: RoundNews,
}

/// What has happened in a round and not yet been told.
#[derive(Default)]
pub(super) struct RoundNews {
    pub inputs: Vec<TimedInput>,
    /// Something that every client waits to hear confirmed.
    pub is_urgent: bool,
    pub has_new_maze: bool,
}

impl Round {
    /// The room's round of this `number`, counted from 0, starting at `tick`.
    pub fn new(
        settings: &Settings,
        number: u64,
        warmup: bool,
        tick: Tick,
        generator: &mut impl CryptoRng,
    ) -> Round {
        // Clients know a round's seed, so unless one was chosen it must tell nothing of the next.
        let seed = settings
            .seed
            .map_or_else(|| generator.random(), |first| first.wrapping_add(number));
        // A tiny generated maze may have room for the seats with one seed and not with another.
        let board = settings
            .board(seed, warmup)
            .or_else(|_| settings.board(settings.seed.unwrap_or(0), warmup));
        let board = Arc::new(board.expect("settings are checked with their first seed"));
        Round {
            timeline: Timeline::new(board.clone(), State::new(&board, tick)),
            standings: Standings::new(board.setup.seats),
            results: Vec::new(),
            recorder: (!warmup).then(|| Recorder::new(board, tick, generator)),
            news: RoundNews::default(),
        }
    }

    /// Shortens a round that has yet to start.
    pub fn end_after_level(&mut self, max_levels: u8) {
        let (old, tick) = (self.board(), self.state().tick);
        let board = Board::new(
            Setup {
                max_levels,
                ..old.setup
            },
            old.maze.clone(),
        );
        let board = Arc::new(board.expect("the number of levels has no bearing on that"));
        if let Some(recorder) = &mut self.recorder {
            recorder.recording.board = board.clone();
        }
        self.timeline = Timeline::new(board.clone(), State::new(&board, tick));
    }

    pub fn board(&self) -> &Arc<Board> {
        self.timeline.board()
    }

    pub fn state(&self) -> &State {
        self.timeline.state()
    }

    pub fn is_warmup(&self) -> bool {
        self.board().setup.warmup
    }

    pub fn is_over(&self) -> bool {
        self.state().outcome().is_some()
    }

    /// Whether anything has been played for points.
    pub fn has_begun(&self) -> bool {
        !self.is_warmup() && self.state().clock.0 > 0
    }

    /// Whether points can be won just now.
    pub fn is_live(&self) -> bool {
        !self.is_warmup() && self.state().phase == Phase::Playing
    }

    pub fn is_overgrown(&self) -> bool {
        self.recorder
            .as_ref()
            .is_some_and(|Recorder { recording, .. }| {
                recording.inputs.size_bytes() > limits::INPUT_LOG_BYTES
                    || recording.end - recording.start > limits::ROUND_TICKS
            })
    }

    /// The results, or how they would be if the round stopped now.
    pub fn table(&self) -> Vec<Standing> {
        if self.results.is_empty() {
            self.standings.table(self.board(), self.state())
        } else {
            self.results.clone()
        }
    }

    /// The best of the `free` seats for a person: one that they had, or else one that is out of play.
    ///
    /// Somebody whose lives are used gets none that is in play, which would be a new life for them
    /// or the end of its bot.
    pub fn seat_for(&self, id: PersonId, free: impl Iterator<Item = Seat>) -> Option<Seat> {
        let progress = self.standings.progress_of(id, self.state());
        let is_out = !self.is_over() && progress.is_some_and(|(_, lives)| lives == 0);
        let is_in_play = |seat: Seat| self.state().players[usize::from(seat)].is_contender();
        let former = progress.map(|(seat, _)| seat);
        free.filter(|&seat| !(is_out && is_in_play(seat)))
            .min_by_key(|&seat| (Some(seat) != former, is_in_play(seat)))
    }

    /// Makes `occupants` the players from the next tick on.
    pub fn recast(&mut self, occupants: Vec<Occupant>) {
        let (board, state) = (self.timeline.board(), self.timeline.state());
        let tick = state.tick + 1;
        for (seat, occupant) in (0..).zip(&occupants) {
            let old = self.standings.occupant(seat);
            if let Some(recorder) = self.recorder.as_mut().filter(|_| old != Some(occupant)) {
                // The first cast is also that of the round's opening picture.
                recorder.note_cast(old.map_or(state.tick, |_| tick), seat, occupant);
            }
        }
        for input in self.standings.recast(occupants, board, state) {
            self.accept(TimedInput { tick, input });
        }
    }

    /// A steer that changes nothing is not worth a message to everyone.
    pub fn steer(&mut self, seat: Seat, tick: Tick, dir: Dir) {
        let is_settled = self
            .timeline
            .upcoming()
            .all(|timed| timed.input.seat != seat);
        if !is_settled || self.state().players[usize::from(seat)].mover.wanted != dir {
            self.schedule(seat, tick, Action::Steer(dir));
        }
    }

    /// Accepts an action for `tick`, or as soon after it as keeps the seat's inputs in order.
    pub fn schedule(&mut self, seat: Seat, tick: Tick, action: Action) {
        let own = self
            .timeline
            .upcoming()
            .filter(|timed| timed.input.seat == seat);
        let earliest = own.last().map_or(self.state().tick + 1, |timed| timed.tick);
        self.accept(TimedInput {
            tick: tick.max(earliest),
            input: Input { seat, action },
        });
    }

    fn accept(&mut self, timed: TimedInput) {
        self.timeline.schedule(timed.clone());
        self.news.inputs.push(timed);
    }

    /// Plays a tick. The catch of a seat waits if `awaits_keys` says that its keys may be late.
    pub fn step(&mut self, awaits_keys: impl Fn(Seat, Tick) -> bool) {
        let (level, was_over) = (self.state().level, self.is_over());
        let were_caught = caught_seats(self.state());
        self.timeline.step();
        self.hold_catches(awaits_keys);
        let (board, state) = (self.timeline.board(), self.timeline.state());
        if let Some(recorder) = self.recorder.as_mut().filter(|_| !was_over) {
            recorder
                .recording
                .record(state.tick, self.timeline.inputs_at(state.tick));
        }
        // Clients hold back the sound and the score of a death until they hear of it.
        self.news.is_urgent |= caught_seats(state) & !were_caught != 0;
        self.news.has_new_maze |= state.level != level && board.levels_renew_board();
    }

    fn hold_catches(&mut self, awaits_keys: impl Fn(Seat, Tick) -> bool) {
        let tick = self.state().tick;
        let holds = (0..)
            .zip(&self.state().players)
            .filter_map(|(seat, player)| {
                let capture = player.caught.filter(|capture| capture.tick == tick)?;
                let action = Action::Hold { by: capture.by };
                (player.role == Role::Pac && !capture.flooded && awaits_keys(seat, tick))
                    .then_some(Input { seat, action })
            });
        let holds: Vec<Input> = holds.collect();
        if holds.is_empty() {
            return;
        }
        for input in holds {
            self.accept(TimedInput { tick, input });
        }
        self.timeline.replay_last_step();
        self.news.is_urgent = true;
    }
}

/// A bit for each seat that is out of play.
fn caught_seats(state: &State) -> u64 {
    let players = state.players.iter().rev();
    players.fold(0, |seats, player| {
        seats << 1 | u64::from(!player.is_alive())
    })
}
