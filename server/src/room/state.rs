//! All of a room but its connections: people, seats, host and round, and how they bear on each other.
//!
//! Whatever changes one of them calls [`RoomState::settle`], which works out the rest. So no
//! order of arrivals, drops and commands needs a case of its own.

use pacarena_shared::protocol::{JoinRole, Pace};
use pacarena_shared::standing::{PersonId, Standing};
use pacarena_shared::units::{Seat, Tick};
use rand::rngs::StdRng;

use super::host::Host;
use super::people::People;
use super::person::Presence;
use super::record::RoundRecord;
use super::round::Round;
use super::scoring::{Scoring, Stage};
use super::seats::Seats;
use super::spec::{Access, RoomKind, RoomSpec};
use super::time::RoomTime;
use super::{exhibition, limits};

/// Ticks carry on from round to round, until the first round after this one starts them again.
const LATEST_FIRST_TICK: Tick = 1 << 31;

pub(super) struct RoomState {
    pub spec: RoomSpec,
    pub people: People,
    pub seats: Seats,
    pub host: Host,
    /// Once a host has replaced the link, what a newcomer must bring besides the code.
    pub link_key: Option<String>,
    pub round: Round,
    /// Counts the room's scored rounds from 0.
    pub round_number: u64,
    pub pace: Pace,
    /// Whether the rules change from round to round while only bots play.
    pub cycles: bool,
    /// The replay of the latest round that was played to its end.
    pub last_replay: Option<String>,
    /// Whether the room was saved and restored, so that everybody is on their way back.
    pub is_restored: bool,
    pub generator: StdRng,
    pub changes: Changes,
    /// Waiting to be handed to the store.
    pub records: Vec<RoundRecord>,
}

/// What has changed, for each of those who must catch up with it.
#[derive(Clone, Copy, Default)]
pub(super) struct Changes {
    pub cast: bool,
    pub welcomes: bool,
    pub roster: bool,
    pub summary: bool,
    pub saved: bool,
    pub board: bool,
}

impl RoomState {
    pub fn new(spec: RoomSpec, mut generator: StdRng) -> RoomState {
        let (people, mut seats) = (People::default(), Seats::default());
        seats.resize(spec.settings.seats, &people, None, &mut generator);
        let round = Round::new(
            &spec.settings,
            0,
            spec.kind.starts_with_warmup(),
            0,
            &mut generator,
        );
        let host = Host::first(&spec.kind);
        RoomState::from_parts(spec, people, seats, host, round, generator)
    }

    pub fn from_parts(
        spec: RoomSpec,
        people: People,
        seats: Seats,
        host: Host,
        round: Round,
        generator: StdRng,
    ) -> RoomState {
        RoomState {
            cycles: spec.kind == RoomKind::Showcase,
            round,
            host,
            spec,
            people,
            seats,
            round_number: 0,
            pace: Pace::NORMAL,
            last_replay: None,
            link_key: None,
            is_restored: false,
            generator,
            changes: Changes::default(),
            records: Vec::new(),
        }
    }

    pub fn note_change(&mut self) {
        self.changes = Changes {
            cast: true,
            welcomes: true,
            roster: true,
            summary: true,
            saved: true,
            ..self.changes
        };
    }

    /// Works out who sits, who hosts and who steers, and saves the score of whoever has stopped.
    pub fn settle(&mut self) {
        self.fill_seats();
        if !self.round.has_begun() {
            self.seats
                .sort_into_teams(&self.people, self.round.board().teams());
            for person in self.people.iter_mut() {
                person.handicap = person.next_handicap;
            }
        }
        self.host
            .pass_on(self.spec.kind.access(), &self.people, &self.seats);
        // A named room's own link works again once an evening's people have all gone.
        if self.host == Host::Vacant && self.spec.kind == RoomKind::Named {
            self.link_key = None;
        }
        if self.host == Host::Nobody && self.round.is_warmup() {
            return self.start_round(false);
        }
        let is_host_present = self
            .host
            .person()
            .is_some_and(|id| self.people[id].is_present());
        if !is_host_present && self.spec.kind.access() != Access::Solo {
            self.pace = Pace::NORMAL;
        }
        let stopped = self
            .seats
            .iter_mut()
            .filter_map(|(_, seat)| seat.hand_over(&self.people));
        let stopped: Vec<_> = stopped.collect();
        if !stopped.is_empty() {
            self.scoring().note_stopped(stopped);
            self.save_scores();
        }
        self.note_change();
    }

    /// Frees the seats of those who no longer want one, and gives free ones to those who wait.
    fn fill_seats(&mut self) {
        for (_, seat) in self.seats.iter_mut() {
            let wants_seat =
                |id| self.people[id].belongs() && self.people[id].role == JoinRole::Player;
            seat.holder.take_if(|id| !wants_seat(*id));
        }
        while let Some((id, seat)) = self.next_to_seat() {
            self.seats[seat].holder = Some(id);
        }
    }

    fn next_to_seat(&self) -> Option<(PersonId, Seat)> {
        self.seats.free().next()?;
        let queue = self.seats.queue(&self.people).into_iter();
        queue
            .filter(|person| person.is_present())
            .find_map(|person| {
                Some((
                    person.id,
                    self.round.seat_for(person.id, self.seats.free())?,
                ))
            })
    }

    /// Ends what has run out by `now`: kept seats, and the wait for those who are away.
    pub fn expire(&mut self, now: RoomTime) {
        let mut has_changed = self.people.expire(now);
        for (_, seat) in self.seats.iter_mut() {
            let is_overdue = |id: &mut PersonId| {
                let away_ticks = self.people[*id]
                    .away_since()
                    .map(|since| now.ticks_since(since));
                away_ticks > Some(limits::SEAT_KEPT_TICKS) && self.host.person() != Some(*id)
            };
            has_changed |= seat.holder.take_if(is_overdue).is_some();
        }
        if self.round.is_warmup() && self.host.is_overdue(now) {
            (self.host, has_changed) = (Host::Vacant, true);
        }
        self.changes.summary |= self.is_restored;
        self.is_restored &= now.ticks_since(RoomTime::default()) < limits::RETURN_TICKS;
        // A seat may have gone out of play, and so suit somebody whose lives are used.
        if has_changed || self.next_to_seat().is_some() {
            self.settle();
        }
    }

    /// Whether a newcomer would find a round that nobody is playing or about to come back to.
    pub fn is_abandoned(&self) -> bool {
        self.spec.kind == RoomKind::Hostless
            && !self.is_restored
            && self.people.present().next().is_none()
    }

    /// Those who are present and have no seat, whether or not they wait for one.
    pub fn spectator_count(&self) -> usize {
        let steering = self
            .seats
            .iter()
            .filter(|(_, seat)| seat.steered_by.is_some());
        self.people.present().count() - steering.count()
    }

    pub fn set_presence(&mut self, id: PersonId, presence: Presence) {
        self.people[id].presence = presence;
        self.settle();
        self.people
            .forget_surplus(|id| self.seats.of(id).is_some() || self.host.person() == Some(id));
    }

    /// Those whose win in the round just over has ended a match.
    pub fn champions(&self) -> impl Iterator<Item = &Standing> {
        let needed = u16::from(self.spec.settings.wins_needed);
        let results = self.round.results.iter();
        results.filter(move |row| needed > 0 && row.won && row.wins >= needed)
    }

    pub fn start_match(&mut self) {
        self.people.iter_mut().for_each(|person| person.wins = 0);
        self.seats
            .iter_mut()
            .for_each(|(_, seat)| seat.bot_wins = 0);
    }

    /// Hands over the scores of those who have stopped, or of everyone once the round is over.
    pub fn save_scores(&mut self) {
        let stage = if self.round.is_over() {
            Stage::Stopped
        } else {
            Stage::Running
        };
        self.scoring().hand_over(stage);
    }

    /// Hands over everyone's scores, as nothing more of this round will be played.
    pub fn stop_round(&mut self) {
        self.scoring().hand_over(Stage::Stopped);
        self.round.recorder = None;
    }

    pub fn start_round(&mut self, warmup: bool) {
        self.stop_round();
        if self.champions().next().is_some() {
            self.start_match();
        }
        self.round_number += u64::from(!self.round.is_warmup());
        let tick = Some(self.round.state().tick).filter(|&tick| tick < LATEST_FIRST_TICK);
        let is_exhibition = self.cycles && self.seats.iter().all(|(_, seat)| seat.holder.is_none());
        if is_exhibition && self.round.is_over() {
            self.spec.settings = exhibition::next_game(&self.spec.settings);
        }
        let settings = &self.spec.settings;
        self.round = Round::new(
            settings,
            self.round_number,
            warmup,
            tick.unwrap_or(0),
            &mut self.generator,
        );
        if is_exhibition {
            self.round.end_after_level(exhibition::MOST_LEVELS);
        }
        self.seats.resize(
            settings.seats,
            &self.people,
            self.host.person(),
            &mut self.generator,
        );
        for (_, seat) in self.seats.iter_mut() {
            seat.driver = None;
        }
        self.people.iter_mut().for_each(|person| person.vote = None);
        self.changes.board = true;
        self.set_pace(self.pace);
        self.settle();
    }

    /// Somebody alone may pause and still be ranked: they could as well hide the window.
    pub fn set_pace(&mut self, pace: Pace) {
        self.pace = pace;
        let is_solo_pause = pace == Pace::PAUSED && self.spec.kind.access() == Access::Solo;
        if pace != Pace::NORMAL && !is_solo_pause {
            self.scoring().note_pace_changed();
        }
    }

    pub fn scoring(&mut self) -> Scoring<'_> {
        Scoring {
            spec: &self.spec,
            people: &self.people,
            round: &mut self.round,
            records: &mut self.records,
        }
    }
}
