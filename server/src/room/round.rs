//! One round after another: playing a tick, recording it, and handing the round over at its end.

use std::sync::Arc;

use pacarena_shared::game::{Action, Phase, Recording, State};
use pacarena_shared::netcode::Timeline;
use pacarena_shared::replay::CastChange;
use pacarena_shared::settings::Settings;
use pacarena_shared::units::{Seat, Tick, seconds};

use super::{FinishedRound, Output, Room, SeatResult, limits, random_word, secret};

/// How long the results stay up.
const RESULTS_TICKS: Tick = seconds(10);

/// Bounds on what a round remembers of people coming, going and renaming themselves.
const MOST_CAST_CHANGES: usize = 1024;
const MOST_DEPARTURES: usize = 64;

pub(super) struct Round {
    pub timeline: Timeline,
    /// Counts the room's scored rounds from 0.
    number: u64,
    /// None in a warm-up, and once handed over.
    record: Option<Record>,
}

struct Record {
    recording: Recording,
    cast: Vec<CastChange>,
    departures: Vec<SeatResult>,
}

impl Round {
    pub fn new(settings: &Settings, number: u64, warmup: bool, tick: Tick) -> Round {
        // Clients know a round's seed, so unless one was chosen it must tell nothing of the next.
        let seed = settings
            .seed
            .map_or_else(random_word, |first| first.wrapping_add(number));
        // A tiny generated maze may have room for the seats with one seed and not with another.
        let board = settings
            .board(seed, warmup)
            .or_else(|_| settings.board(settings.seed.unwrap_or(0), warmup));
        let board = Arc::new(board.expect("settings are checked with their first seed"));
        let record = (!warmup).then(|| Record {
            recording: Recording::new(board.clone(), tick),
            cast: Vec::new(),
            departures: Vec::new(),
        });
        Round {
            timeline: Timeline::new(board.clone(), State::new(&board, tick)),
            number,
            record,
        }
    }

    pub fn note_cast(&mut self, seat: Seat, name: &str, bot: bool) {
        let Some(Record { cast, .. }) = &mut self.record else {
            return;
        };
        let tick = self.timeline.state().tick;
        cast.retain(|change| (change.seat, change.tick) != (seat, tick));
        if cast.len() < MOST_CAST_CHANGES {
            cast.push(CastChange {
                tick,
                seat,
                name: name.to_owned(),
                bot,
            });
        }
    }

    /// Keeps the score of a person who goes before the end, as one out of lives will.
    pub fn note_departure(&mut self, seat: Seat, name: String) {
        let score = self.seat_score(seat);
        if let Some(record) = &mut self.record
            && score > 0
            && record.departures.len() < MOST_DEPARTURES
        {
            record.departures.push(SeatResult {
                name,
                bot: false,
                score,
            });
        }
    }

    /// A newcomer has no score, even before the step that wipes the bot's.
    fn seat_score(&self, seat: Seat) -> u32 {
        let mut upcoming = self.timeline.upcoming().map(|timed| &timed.input);
        let entering =
            upcoming.any(|input| input.seat == seat && matches!(input.action, Action::Enter(_)));
        if entering {
            0
        } else {
            self.timeline.state().players[usize::from(seat)].score
        }
    }

    fn is_overgrown(&self) -> bool {
        self.record
            .as_ref()
            .is_some_and(|Record { recording, .. }| {
                recording.inputs.size_bytes() > limits::INPUT_LOG_BYTES
                    || recording.end - recording.start > limits::ROUND_TICKS
            })
    }
}

impl Room {
    pub(super) fn play_tick(&mut self) {
        self.drive_bots();
        let level = self.state().level;
        let Round {
            timeline, record, ..
        } = &mut self.round;
        timeline.step();
        let state = timeline.state();
        if let Some(record) = record {
            record
                .recording
                .record(state.tick, timeline.inputs_at(state.tick));
        }
        // Clients hold back the sound and the score of a death until they hear of it.
        self.news.urgent |= state.players.iter().any(|player| {
            player
                .caught
                .is_some_and(|caught| caught.tick == state.tick)
        });
        self.news.new_level |= state.level != level && timeline.board().levels_renew_board();
        let (warmup, tick) = (timeline.board().setup.warmup, state.tick);
        match self.state().phase {
            Phase::Over { at, .. } if warmup || tick >= at + RESULTS_TICKS => {
                self.start_round(warmup)
            }
            Phase::Over { at, .. } if at == tick => self.end_round(),
            _ if self.round.is_overgrown() => self.start_round(false),
            _ => self.start_thinking(),
        }
    }

    fn end_round(&mut self) {
        for seat in self.state().winners(self.board()) {
            let wins = &mut self.seats[usize::from(seat)].wins;
            *wins = wins.saturating_add(1);
        }
        self.last_replay = self.hand_over_round();
        self.news.urgent = true;
        self.news.change_roster();
    }

    pub(super) fn start_round(&mut self, warmup: bool) {
        self.hand_over_round();
        let number = self.round.number + u64::from(!self.board().setup.warmup);
        self.round = Round::new(&self.spec.settings, number, warmup, self.state().tick);
        self.news.inputs.clear();
        for (_, client) in &mut self.clients {
            if let Some(member) = &mut client.member {
                member.needs.board = true;
            }
        }
        self.fit_seats();
    }

    /// Passes on a round in which anything was played, once, and returns its replay's id.
    pub(super) fn hand_over_round(&mut self) -> Option<String> {
        let Record {
            recording,
            cast,
            departures,
        } = self
            .round
            .record
            .take()
            .filter(|_| self.state().clock.0 > 0)?;
        let seated = (0..).zip(&self.seats).map(|(seat, slot)| SeatResult {
            name: slot.name().to_owned(),
            bot: slot.holder.is_none(),
            score: self.round.seat_score(seat),
        });
        let round = FinishedRound {
            replay_id: secret(),
            played_out: self.state().outcome().is_some(),
            public: self.spec.kind.is_public(),
            default_settings: self.spec.settings.is_default(),

            recording,
            cast,
            results: seated.chain(departures).collect(),
        };
        let id = round.replay_id.clone();
        self.outputs.push(Output::Finished(Box::new(round)));
        Some(id)
    }
}
