//! The room as its owner drives it: messages in, time passing, outputs out.

use std::mem::take;
use std::sync::Arc;
use std::time::Duration;

use pacarena_shared::game::{Board, State};
use pacarena_shared::netcode::Steer;
use pacarena_shared::protocol::http::RoomSummary;
use pacarena_shared::protocol::{
    ClientMessage, Join, JoinRole, LinkReport, Pace, PersonInfo, Refusal, RefusalCode, Roster,
};
use pacarena_shared::standing::PersonId;
use pacarena_shared::units::{Seat, Tick};
use rand::rngs::StdRng;

use super::bot_pool::BotPool;
use super::broadcast::{broadcast, most_json_clients};
use super::commands::{self, HostCommands};
use super::connection::{Client, Connection, Connections, Owed};
use super::message::{ConnectionId, Encoding, Incoming, Outgoing, Output};
use super::person::Presence;
use super::saved::{self, Keep, SavedRoom};
use super::send_schedule::{SendSchedule, VIEWS_PER_SECOND};
use super::spec::RoomSpec;
use super::state::RoomState;
use super::time::RoomTime;
use super::{admission, describe, limits, play};

/// How often a room looks for dead links, and for waits that have run out.
const TIMEOUT_INTERVAL_TICKS: Tick = 15;

/// Its owner reports what sockets do (`handle_*`), calls [`Room::advance`] sixty times a second
/// while it has any, and carries out the [`Output`]s.
pub struct Room {
    state: RoomState,
    connections: Connections,
    commands: HostCommands,
    schedule: SendSchedule,
    /// The latest time that it was given.
    now: RoomTime,
    timeouts_checked_at: RoomTime,
    /// In a restored room, for how many more ticks the round may wait for its players.
    regroup_ticks: Tick,
}

impl Room {
    /// `generator` makes its seeds and tokens, so outside tests it must be seeded unguessably.
    pub fn new(spec: RoomSpec, generator: StdRng) -> Room {
        Room::around(RoomState::new(spec, generator), 0)
    }

    /// Opens a saved room again. Its time starts at 0, and everybody is away until they come back.
    pub fn restore(saved: SavedRoom, generator: StdRng) -> Room {
        Room::around(saved.into_state(generator), limits::REGROUP_TICKS)
    }

    fn around(state: RoomState, regroup_ticks: Tick) -> Room {
        Room {
            state,
            connections: Connections::default(),
            commands: HostCommands::default(),
            schedule: SendSchedule::default(),
            now: RoomTime::default(),
            timeouts_checked_at: RoomTime::default(),
            regroup_ticks,
        }
    }

    pub fn board(&self) -> &Board {
        self.state.round.board()
    }

    pub fn state(&self) -> &State {
        self.state.round.state()
    }

    pub fn roster(&self) -> Roster {
        describe::roster(&self.state, self.now, self.pace())
    }

    pub fn summary(&self) -> RoomSummary {
        describe::summary(&self.state)
    }

    /// Those who are present or expected back.
    pub fn people(&self) -> Vec<PersonInfo> {
        describe::people(&self.state)
    }

    pub fn person_of(&self, connection: ConnectionId) -> Option<PersonId> {
        self.connections.open.get(connection)?.person()
    }

    /// The bytes that [`SavedRoom::from_bytes`] reads.
    pub fn save(&self, keep: Keep) -> Vec<u8> {
        saved::save(&self.state, self.now, keep)
    }

    /// With no sockets, a room need not be advanced.
    pub fn is_empty(&self) -> bool {
        self.connections.open.is_empty()
    }

    /// Whether making its next board would hold up other rooms.
    pub fn is_large(&self) -> bool {
        self.board().maze.size().area() > limits::SMALL_MAZE_TILES
    }

    /// Whether the next [`Room::advance`] will obey the host, and so may make a board.
    pub fn has_commands(&self) -> bool {
        !self.commands.is_empty()
    }

    /// Whether the summary may have changed since this was last asked.
    pub fn take_changed(&mut self) -> bool {
        take(&mut self.state.changes.summary)
    }

    /// Whether what [`Keep::People`] saves may have changed since this was last asked.
    pub fn take_unsaved(&mut self) -> bool {
        take(&mut self.state.changes.saved)
    }

    /// Must be emptied before the next [`Room::handle_open`], which may reuse a closed id.
    pub fn drain_outputs(&mut self) -> impl Iterator<Item = Output<Arc<Outgoing>>> {
        let records = self
            .state
            .records
            .drain(..)
            .map(Box::new)
            .map(Output::Record);
        records.chain(self.connections.outputs.drain(..))
    }

    /// `is_owner` says whether the socket is that of the server's owner.
    pub fn handle_open(&mut self, now: RoomTime, is_owner: bool) -> ConnectionId {
        self.connections.add(now, is_owner)
    }

    /// A message from a connection that is gone is ignored.
    pub fn handle_message(&mut self, now: RoomTime, id: ConnectionId, incoming: Incoming) {
        let Some(connection) = self.connections.open.get_mut(id) else {
            return;
        };
        match connection
            .hear(now, &incoming)
            .and_then(|()| self.read(now, id, incoming))
        {
            Ok(()) => {}
            Err(refusal) if refusal.is_notice() => self.connections.notify(id, refusal),
            Err(refusal) => self.handle_lost(now, id, Some(refusal)),
        }
    }

    /// Ends a socket that broke, or broke a limit. Its person is now away.
    pub fn handle_lost(&mut self, now: RoomTime, id: ConnectionId, refusal: Option<Refusal>) {
        if let Some(person) = self.connections.close(id, refusal) {
            self.state
                .set_presence(person, Presence::Away { since: now });
        }
    }

    /// Removes a person as a host could, for a time.
    pub fn remove_for(&mut self, person: PersonId, now: RoomTime, length: Duration) {
        let connections = commands::remove(&mut self.state, person, Some(now.after(length)));
        self.close_removed(connections);
    }

    /// Plays the next tick, if anyone is there to see it, and tells everyone what they need.
    pub fn advance(&mut self, now: RoomTime, pool: &BotPool) {
        match self.commands.obey_next(&mut self.state, now, pool) {
            Ok(removed) => self.close_removed(removed),
            Err(refusal) => self.notify(self.state.host.person(), refusal),
        }
        if self
            .timeouts_checked_at
            .renew_after(TIMEOUT_INTERVAL_TICKS, now)
        {
            self.check_timeouts(now);
        }
        if self.connections.clients().next().is_none() {
            return;
        }
        self.wait_for_regrouping();
        for idler in play::unseat_idlers(&mut self.state) {
            let message = "you did not steer for a minute, so a bot has your seat";
            self.notify(Some(idler), Refusal::new(RefusalCode::Idle, message));
        }
        for (number, seat) in self.state.seats.iter_mut() {
            seat.steering
                .take_late_steers(now, number, &mut self.state.round);
        }
        let pace = self.pace();
        for _ in 0..pace.0 {
            play::play_tick(&mut self.state, now, pool);
        }
        broadcast(
            &mut self.state,
            &mut self.connections,
            &mut self.schedule,
            now,
            pace,
        );
    }

    /// Sends everyone away and hands over their scores so far. The round can still be saved.
    pub fn suspend(&mut self, refusal: &Refusal) {
        let open: Vec<_> = self.connections.open.iter().map(|(id, _)| id).collect();
        for id in open {
            if let Some(person) = self.connections.close(id, Some(refusal.clone())) {
                self.state.people[person].presence = Presence::Away { since: self.now };
            }
        }
        self.state.settle();
    }

    /// Sends everyone away for good, and hands over the round as it stands.
    pub fn close(&mut self, refusal: &Refusal) {
        self.state.stop_round();
        self.suspend(refusal);
    }

    fn pace(&self) -> Pace {
        if self.regroup_ticks > 0 {
            Pace::PAUSED
        } else {
            self.state.pace
        }
    }

    /// Bots would otherwise risk the lives of those who are a moment slower to come back.
    fn wait_for_regrouping(&mut self) {
        if self.regroup_ticks == 0 {
            return;
        }
        let is_anyone_missing = self
            .state
            .seats
            .iter()
            .any(|(_, seat)| seat.holder != seat.steered_by);
        let waits = is_anyone_missing && self.state.round.has_begun();
        self.regroup_ticks = if waits { self.regroup_ticks - 1 } else { 0 };
        if self.regroup_ticks == 0 {
            (self.state.changes.roster, self.state.round.news.is_urgent) = (true, true);
        }
    }

    fn check_timeouts(&mut self, now: RoomTime) {
        self.connections.ping(now);
        for (id, refusal) in self.connections.timed_out(now) {
            self.handle_lost(now, id, Some(refusal));
        }
        self.state.expire(now);
        let grace_at = |time| describe::host(&self.state, time).map(|host| host.grace_minutes);
        let has_less_grace = grace_at(self.now) != grace_at(now);
        self.state.changes.roster |= has_less_grace;
        self.now = now;
    }

    fn notify(&mut self, person: Option<PersonId>, refusal: Refusal) {
        if let Some(connection) = person.and_then(|id| self.state.people[id].connection()) {
            self.connections.notify(connection, refusal);
        }
    }

    fn close_removed(&mut self, connections: Vec<ConnectionId>) {
        for id in connections {
            self.connections.close(id, Some(admission::removed()));
        }
    }

    fn read(&mut self, now: RoomTime, id: ConnectionId, incoming: Incoming) -> Result<(), Refusal> {
        let person = self.connections.open[id].person();
        let message = match incoming {
            Incoming::Binary(message) => message,
            Incoming::Json(request) => request.into_message(self.state().tick + 1),
            Incoming::Unreadable(_, refusal) => return Err(refusal),
            Incoming::SignOfLife => return Ok(()),
            Incoming::Closed { on_purpose } => {
                self.handle_lost(now, id, None);
                if let Some(seat) = person
                    .filter(|_| on_purpose)
                    .and_then(|id| self.state.seats.of(id))
                {
                    self.state.seats[seat].holder = None;
                    self.state.settle();
                }
                return Ok(());
            }
        };
        match (person, message) {
            (None, ClientMessage::Join(join)) => self.admit(now, id, join),
            (None, _) => Err(Refusal::new(
                RefusalCode::BadMessage,
                "the first message must be a join",
            )),
            (Some(person), message) => self.act_on(now, id, person, message),
        }
    }

    fn admit(&mut self, now: RoomTime, id: ConnectionId, join: Join) -> Result<(), Refusal> {
        let has_bandwidth = self.connections.open[id].encoding() == Encoding::Binary
            || self.connections.json_client_count() < most_json_clients(self.board());
        let view_stride = join
            .views_per_second
            .map_or(1, |wanted| VIEWS_PER_SECOND.div_ceil(wanted.get().into()));
        let admitted = admission::admit(&mut self.state, now, id, join, has_bandwidth)?;
        if let Some(old) = admitted.replaces {
            let message = "you have opened this room somewhere else";
            self.connections
                .close(old, Some(Refusal::new(RefusalCode::Replaced, message)));
        }
        if let Some(seat) = self.state.seats.of(admitted.person) {
            self.state.seats[seat].steering.forget_link();
        }
        let connection = &mut self.connections.open[id];
        connection.heard_at = now;
        connection.client = Some(Client {
            welcome: describe::welcome(&self.state, admitted.person, admitted.token, None),
            owed: Owed {
                welcome: true,
                board: true,
            },
            wants_intents: false,
            view_stride,
            probe: None,
            written_at: now,
        });
        Ok(())
    }

    fn act_on(
        &mut self,
        now: RoomTime,
        id: ConnectionId,
        person: PersonId,
        message: ClientMessage,
    ) -> Result<(), Refusal> {
        let (room, connection) = (&mut self.state, &mut self.connections.open[id]);
        let client = connection.client.as_mut().expect("it has joined");
        match (message, room.seats.of(person)) {
            (ClientMessage::Join(_), _) => {
                return Err(Refusal::new(
                    RefusalCode::BadMessage,
                    "this socket has already joined",
                ));
            }
            (
                ClientMessage::Steer {
                    seq,
                    tick,
                    dir,
                    link,
                },
                Some(seat),
            ) => {
                let steering = &mut room.seats[seat].steering;
                steering.acknowledge(now, seq, tick, &room.round);
                steering.take_steer(now, seat, Steer { tick, dir }, &mut room.round);
                link.inspect(|&link| {
                    take_link_report(room, connection, now, tick, link, Some(seat))
                });
            }
            (ClientMessage::Steer { .. }, None) => {}
            (ClientMessage::Probe { seq, tick, link }, seat) => {
                match seat {
                    Some(seat) => {
                        room.seats[seat]
                            .steering
                            .acknowledge(now, seq, tick, &room.round)
                    }
                    None => client.probe = Some((seq, now)),
                }
                take_link_report(room, connection, now, tick, link, seat);
            }
            (ClientMessage::TakeSeat(wanted), _) => commands::take_seat(room, person, wanted)?,
            (ClientMessage::PickTeam(team), _) => commands::pick_team(room, person, team)?,
            (ClientMessage::VoteOut(target), _) => {
                let removed = commands::vote(room, now, person, target)?;
                self.close_removed(removed);
            }
            (ClientMessage::Watch, _) => {
                room.people.set_role(person, JoinRole::Spectator);
                room.settle();
            }
            (ClientMessage::Rename(name), _) => admission::rename(room, person, &name),
            (ClientMessage::EnterScore(chosen), _) => {
                room.people[person].enters_score = chosen;
                room.save_scores();
                room.note_change();
            }
            (ClientMessage::ShowIntents(wanted), _) => client.wants_intents = wanted,
            (ClientMessage::Host(command), _) => {
                self.commands
                    .accept(room, person, connection.is_owner, command)?
            }
            (ClientMessage::Leave, _) => {
                self.connections.close(id, None);
                room.set_presence(person, Presence::Left);
            }
        }
        Ok(())
    }
}

fn take_link_report(
    room: &mut RoomState,
    connection: &mut Connection,
    now: RoomTime,
    tick: Tick,
    link: LinkReport,
    seat: Option<Seat>,
) {
    // Kernel buffers hide minutes of backlog, so only a client that keeps up is alive.
    let most_behind = limits::SILENCE_TICKS * Tick::from(room.pace.0.max(1));
    if room.round.state().tick.saturating_sub(link.seen) < most_behind {
        connection.heard_at = now;
    }
    if let Some(seat) = seat {
        let slowest = room.seats.slowest_ping_ticks();
        let steering = &mut room.seats[seat].steering;
        steering.note_heard(tick);
        steering.note_ping(link.ping_ticks, slowest, seat, &mut room.round);
    }
}
