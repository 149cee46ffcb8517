//! What a session knows, what it shows and what it sends.

use std::collections::VecDeque;
use std::mem::discriminant;
use std::sync::Arc;
use std::time::Duration;

use crate::bot::Intent;
use crate::game::{Board, State};
use crate::netcode::clock::{Clock, in_ticks};
use crate::netcode::easing;
use crate::netcode::prediction::{self, Prediction, Unconfirmed};
use crate::netcode::timeline::{FORESIGHT_TICKS, Steer, Timeline};
use crate::netcode::transport::{Status, Transmit, Transport};
use crate::protocol::{
    ClientMessage, Join, JoinRole, LinkReport, Pace, PersonInfo, Refusal, RefusalCode, Roster,
    Welcome,
};
use crate::scene::Scene;
use crate::units::{Dir, Seat, Tick};

/// The picture stands still rather than run further than this past what is confirmed.
const MAX_PREDICTION_TICKS: Tick = 100;

const MAX_UNANSWERED: usize = 256;

/// A packet soon after a steer lets TCP notice at once if the steer was lost, and a second does if
/// the first is lost too. A link that has not lately lost any is spared them.
const FOLLOW_UPS: u8 = 2;
const FOLLOW_UP_DELAY: Duration = Duration::from_millis(30);
const SETTLING_PROBE_INTERVAL: Duration = Duration::from_millis(150);
const PROBE_INTERVAL: Duration = Duration::from_secs(1);

/// How the link is doing, for the ping and the net graph.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct NetStats {
    /// The round trip.
    pub ping: Duration,
    /// Recent round trips, oldest first.
    pub pings: VecDeque<Duration>,
    /// How far the picture is ahead of what is confirmed. A spectator's is negative.
    pub lead_ticks: f32,
    /// Actors whose picture is catching up with a correction just now.
    pub easing: u32,
    pub late_inputs: u32,
    /// Snapshots that differed from this client's own run of the same inputs.
    pub desyncs: u32,
}

/// A steer or a probe that has no receipt yet.
#[derive(Debug)]
pub(super) struct Sent {
    pub(super) seq: u16,
    pub(super) at: Duration,
    pub(super) tick: Tick,
    pub(super) dir: Option<Dir>,
}

/// Joins a room, predicts its game, and gets back in after a drop-out.
///
/// On every frame: pass on what the socket did (`handle_*`), [`advance`](Self::advance), pass on
/// keys with [`steer`](Self::steer), carry out each [`poll_transmit`](Self::poll_transmit), and
/// draw the [`scene`](Self::scene). Times may count from any moment but must not go back.
#[derive(Debug)]
pub struct Session {
    pub(super) join: Join,
    pub(super) transport: Transport,
    pub(super) welcome: Option<Welcome>,
    pub(super) roster: Option<Roster>,
    pub(super) people: Vec<PersonInfo>,
    /// The latest choices of each kind, which a socket that has died may not have delivered.
    choices: Vec<ClientMessage>,
    /// The board that the next snapshot starts.
    pub(super) next_board: Option<Arc<Board>>,
    pub(super) timeline: Option<Timeline>,
    /// None until the next news from the server sets it.
    pub(super) clock: Option<Clock>,
    pub(super) unanswered: VecDeque<Sent>,
    next_seq: u16,
    last_sent_tick: Tick,
    probe_due: Duration,
    /// How many more packets are to follow the latest steer.
    follow_ups: u8,
    /// Until when the link is taken to lose packets.
    pub(super) lossy_until: Duration,
    pub(super) joined_at: Duration,
    advanced_at: Duration,
    /// The latest scene, and when it was made.
    pub(super) shown: Option<(Duration, Scene)>,
    wants_intents: bool,
    pub(super) intents: Vec<(Seat, Intent)>,
    pub(super) notice: Option<Refusal>,
    pub(super) stats: NetStats,
}

impl Session {
    pub fn new(join: Join) -> Session {
        Session {
            join,
            transport: Transport::new(),
            welcome: None,
            roster: None,
            people: Vec::new(),
            choices: Vec::new(),
            next_board: None,
            timeline: None,
            clock: None,
            unanswered: VecDeque::new(),
            next_seq: 0,
            last_sent_tick: 0,
            probe_due: Duration::ZERO,
            follow_ups: 0,
            lossy_until: Duration::ZERO,
            joined_at: Duration::ZERO,
            advanced_at: Duration::ZERO,
            shown: None,
            wants_intents: false,
            intents: Vec::new(),
            notice: None,
            stats: NetStats::default(),
        }
    }

    pub fn status(&self) -> &Status {
        &self.transport.status
    }

    pub fn seat(&self) -> Option<Seat> {
        let seats = self.board()?.setup.seats;
        self.welcome.as_ref()?.seat.filter(|&seat| seat < seats)
    }

    pub fn is_host(&self) -> bool {
        self.welcome.as_ref().is_some_and(|welcome| welcome.host)
    }

    pub fn welcome(&self) -> Option<&Welcome> {
        self.welcome.as_ref()
    }

    /// Whether this person wants to play or to watch just now.
    pub fn role(&self) -> JoinRole {
        self.join.role
    }

    /// Everyone in the room, for its host.
    pub fn people(&self) -> &[PersonInfo] {
        &self.people
    }

    /// How long it has been trying to get back in, if it is.
    pub fn offline_for(&self, now: Duration) -> Option<Duration> {
        Some(now.saturating_sub(self.transport.lost_at?))
    }

    /// Is this person again in another session, as after reloading a page.
    pub fn token(&self) -> Option<&str> {
        self.join.token.as_deref()
    }

    pub fn roster(&self) -> Option<&Roster> {
        self.roster.as_ref()
    }

    pub fn board(&self) -> Option<&Arc<Board>> {
        self.timeline.as_ref().map(Timeline::board)
    }

    /// The latest state that the server has made final.
    pub fn confirmed(&self) -> Option<&State> {
        self.timeline.as_ref().map(Timeline::state)
    }

    pub fn intents(&self) -> &[(Seat, Intent)] {
        &self.intents
    }

    pub fn stats(&self) -> &NetStats {
        &self.stats
    }

    /// Something that the server declined, without ending the session.
    pub fn take_notice(&mut self) -> Option<Refusal> {
        self.notice.take()
    }

    pub fn poll_transmit(&mut self) -> Option<Transmit> {
        self.transport.outbox.pop_front()
    }

    /// Sends anything but steering.
    pub fn send(&mut self, message: ClientMessage) {
        match &message {
            ClientMessage::TakeSeat(_) => self.join.role = JoinRole::Player,
            ClientMessage::Watch => self.join.role = JoinRole::Spectator,
            ClientMessage::Rename(name) => self.join.name.clone_from(name),
            ClientMessage::ShowIntents(wanted) => {
                (self.wants_intents, self.intents) = (*wanted, Vec::new())
            }
            ClientMessage::EnterScore(_) | ClientMessage::PickTeam(_) => {
                self.choices
                    .retain(|old| discriminant(old) != discriminant(&message));
                self.choices.push(message.clone());
            }
            _ => {}
        }
        self.transport.send(&message);
    }

    /// Gives up the seat for good.
    pub fn leave(&mut self) {
        self.transport.send(&ClientMessage::Leave);
        self.end(Refusal::new(RefusalCode::RoomClosed, "you left the room"));
    }

    /// Stops for a cause that the server did not give, and tells it nothing.
    pub fn end(&mut self, refusal: Refusal) {
        self.transport.finish(Status::Ended(refusal));
    }

    pub fn handle_opened(&mut self, now: Duration) {
        self.transport.hear(now);
        self.transport.send(&ClientMessage::Join(self.join.clone()));
        // The room goes by what it knows of a person who comes back, which may be out of date.
        if self.join.token.is_some() {
            self.transport
                .send(&ClientMessage::Rename(self.join.name.clone()));
            if self.join.role == JoinRole::Spectator {
                self.transport.send(&ClientMessage::Watch);
            }
        }
        for choice in &self.choices {
            self.transport.send(choice);
        }
        if self.wants_intents {
            self.transport.send(&ClientMessage::ShowIntents(true));
        }
        self.joined_at = now;
        self.unanswered.clear();
        self.clock = None;
    }

    pub fn handle_closed(&mut self, now: Duration, reason: &str) {
        self.transport.lose(now, reason);
    }

    /// Runs the timers: liveness, retries, probes and the clock.
    pub fn advance(&mut self, now: Duration) {
        let elapsed = now.saturating_sub(std::mem::replace(&mut self.advanced_at, now));
        self.transport.advance(now);
        let playing = self.seat().is_some();
        let (Some(clock), Some(timeline)) = (&mut self.clock, &self.timeline) else {
            return;
        };
        if playing {
            clock.lead(elapsed);
        } else {
            clock.trail(now, timeline.state().tick, elapsed);
        }
        if self.transport.status == Status::Online
            && (now >= self.probe_due || self.foresees_catch(now))
        {
            let Sent { seq, tick, .. } = *self.note_sent(now, None);
            let link = self.link_report();
            self.transport
                .send(&ClientMessage::Probe { seq, tick, link });
            self.plan_probe(now);
        }
    }

    /// Steers this client's seat from the next tick shown.
    pub fn steer(&mut self, now: Duration, dir: Dir) {
        if self.seat().is_some() && self.transport.status == Status::Online {
            let Sent { seq, tick, .. } = *self.note_sent(now, Some(dir));
            self.transport.send(&ClientMessage::Steer {
                seq,
                tick,
                dir,
                link: Some(self.link_report()),
            });
            self.follow_ups = if now < self.lossy_until {
                FOLLOW_UPS
            } else {
                0
            };
            self.plan_probe(now);
        }
    }

    /// When [`advance`](Self::advance) next has something to send, for a shell that draws no frames.
    pub fn probe_due(&self) -> Duration {
        self.probe_due
    }

    /// Whether the server is about to wonder if this player's keys were lost.
    fn foresees_catch(&self, now: Duration) -> bool {
        let Some((timeline, own)) = self.timeline.as_ref().zip(self.unconfirmed()) else {
            return false;
        };
        let soon = self.position(now) as Tick + FORESIGHT_TICKS;
        Prediction::at(timeline, soon, Some(&own))
            .capture_of(own.seat)
            .is_some_and(|capture| self.last_sent_tick + FORESIGHT_TICKS < capture.tick)
    }

    fn plan_probe(&mut self, now: Duration) {
        self.probe_due = now + self.probe_interval();
        self.follow_ups = self.follow_ups.saturating_sub(1);
    }

    fn probe_interval(&self) -> Duration {
        if self.follow_ups > 0 {
            FOLLOW_UP_DELAY
        } else if self.seat().is_none() || self.clock.as_ref().is_some_and(Clock::is_settled) {
            PROBE_INTERVAL
        } else {
            SETTLING_PROBE_INTERVAL
        }
    }

    fn link_report(&self) -> LinkReport {
        LinkReport {
            seen: self.confirmed().map_or(0, |state| state.tick),
            ping_ticks: in_ticks(self.stats.ping).round() as u8,
        }
    }

    /// The tick being shown at `now`, with the fraction gone towards the next.
    pub fn position(&self, now: Duration) -> f64 {
        let confirmed = f64::from(self.confirmed().map_or(0, |state| state.tick));
        match &self.clock {
            Some(clock) if self.pace() == Pace::NORMAL && self.seat().is_some() => clock
                .position(now)
                .min(confirmed + f64::from(MAX_PREDICTION_TICKS)),
            Some(clock) if self.pace() == Pace::NORMAL => clock.position(now).min(confirmed),
            _ => confirmed,
        }
    }

    /// The game at a nearby tick, by all that this client knows now.
    pub fn predict(&self, tick: Tick) -> Option<State> {
        Some(Prediction::at(self.timeline.as_ref()?, tick, self.unconfirmed().as_ref()).state)
    }

    /// What to draw at the time of the last [`advance`](Self::advance), smooth at any frame rate.
    pub fn scene(&mut self) -> Option<Scene> {
        let (now, timeline) = (self.advanced_at, self.timeline.as_ref()?);
        let position = self.position(now);
        let mut scene = prediction::scene_at(timeline, position, self.unconfirmed().as_ref());
        self.stats.lead_ticks = (position - f64::from(timeline.state().tick)) as f32;
        self.stats.easing = match &self.shown {
            Some((then, previous))
                if self.pace() == Pace::NORMAL && previous.halt == scene.halt =>
            {
                easing::ease(
                    &timeline.board().maze,
                    previous,
                    &mut scene,
                    in_ticks(now.saturating_sub(*then)) as f32,
                )
            }
            _ => 0,
        };
        self.shown = Some((now, scene.clone()));
        Some(scene)
    }

    pub fn pace(&self) -> Pace {
        self.roster
            .as_ref()
            .map_or(Pace::NORMAL, |roster| roster.pace)
    }

    fn unconfirmed(&self) -> Option<Unconfirmed> {
        let steers = self.unanswered.iter().filter_map(|sent| {
            Some(Steer {
                tick: sent.tick,
                dir: sent.dir?,
            })
        });
        Some(Unconfirmed {
            seat: self.seat()?,
            steers: steers.collect(),
        })
    }

    fn note_sent(&mut self, now: Duration, dir: Option<Dir>) -> &Sent {
        // The server keeps a seat's steers in order, even if this clock has just been set back.
        let after = self
            .unanswered
            .iter()
            .rfind(|sent| sent.dir.is_some())
            .map_or(0, |sent| sent.tick);
        let tick = (self.position(now) as Tick + 1).max(after);
        if self.unanswered.len() == MAX_UNANSWERED {
            self.unanswered.pop_front();
        }
        self.next_seq = self.next_seq.wrapping_add(1);
        self.last_sent_tick = tick;
        self.unanswered.push_back(Sent {
            seq: self.next_seq,
            at: now,
            tick,
            dir,
        });
        &self.unanswered[self.unanswered.len() - 1]
    }
}
