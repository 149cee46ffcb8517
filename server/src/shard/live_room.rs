//! A room joined to its sockets.

use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::Arc;
use std::time::Instant;

use pacarena_shared::protocol::http::RoomSummary;
use pacarena_shared::protocol::{Refusal, RefusalCode};
use pacarena_shared::units::Tick;
use parking_lot::Mutex;

use super::connection::Connection;
use super::doorstep::Doorstep;
use super::fairness::Usage;
use super::{Beat, RoundSink, Stats};
use crate::room::{ClientId, Encoding, Output, Room};

/// What other threads may know of a room.
pub(super) struct RoomStatus {
    pub summary: RoomSummary,
    pub empty_since: Option<Instant>,
    pub closed: bool,
}

impl RoomStatus {
    /// That of a room which has just been made.
    pub fn of(room: &Room) -> RoomStatus {
        RoomStatus {
            summary: room.summary(),
            empty_since: Some(Instant::now()),
            closed: false,
        }
    }
}

/// What all the rooms of a shard share.
pub(super) struct Surroundings {
    pub doorstep: Doorstep,
    pub on_round: RoundSink,
    pub stats: Stats,
}

pub(super) struct LiveRoom {
    room: Room,
    /// By [`ClientId`], each with the encoding last seen, for saying goodbye if the room fails.
    connections: Vec<Option<(Connection, Encoding)>>,
    status: Arc<Mutex<RoomStatus>>,
    /// When its first socket came. The room counts its own time from then.
    first_beat: Option<Beat>,
    failed: bool,
    pub usage: Usage,
}

impl LiveRoom {
    pub fn new(room: Room, status: Arc<Mutex<RoomStatus>>) -> LiveRoom {
        LiveRoom {
            room,
            connections: Vec::new(),
            status,
            first_beat: None,
            failed: false,
            usage: Usage::default(),
        }
    }

    pub fn is_empty(&self) -> bool {
        self.room.is_empty()
    }

    pub fn has_failed(&self) -> bool {
        self.failed
    }

    /// The lobby closes a room long before this can overflow.
    fn age(&mut self, now: Beat) -> Tick {
        (now - *self.first_beat.get_or_insert(now)) as Tick
    }

    pub fn attach(&mut self, now: Beat, connection: Connection, from_this_machine: bool) {
        let age = self.age(now);
        let client = self.room.handle_open(age, from_this_machine);
        if client >= self.connections.len() {
            self.connections.resize_with(client + 1, || None);
        }
        self.connections[client] = Some((connection, Encoding::Json));
        self.status.lock().empty_since = None;
    }

    /// Reads, plays a tick and writes.
    pub fn tick(&mut self, now: Beat, around: &mut Surroundings) {
        self.guarded(now, around, |live, around| {
            live.read(now);
            live.play(now, around);
        });
    }

    /// As [`tick`](Self::tick), unless the room is costly or may be about to be. Says whether it
    /// has had its turn.
    pub fn tick_if_cheap(&mut self, now: Beat, around: &mut Surroundings) -> bool {
        if self.usage.is_costly() || self.room.is_large() {
            return false;
        }
        let mut is_put_off = false;
        self.guarded(now, around, |live, around| {
            live.read(now);
            is_put_off = live.room.has_commands();
            if is_put_off {
                live.carry_out(now, around);
            } else {
                live.play(now, around);
            }
        });
        self.failed || !is_put_off
    }

    pub fn may_take_long(&self) -> bool {
        self.usage.has_long_ticks() || self.room.has_commands()
    }

    fn play(&mut self, now: Beat, around: &mut Surroundings) {
        let age = self.age(now);
        self.room.advance(age);
        self.carry_out(now, around);
        if self.room.take_changed() || self.is_empty() {
            let summary = self.room.summary();
            let mut status = self.status.lock();
            (status.summary, status.empty_since) = (summary, self.is_empty().then(Instant::now));
        }
    }

    pub fn close(mut self, now: Beat, refusal: &Refusal, around: &mut Surroundings) {
        self.status.lock().closed = true;
        self.guarded(now, around, |live, around| {
            live.room.close(refusal);
            live.carry_out(now, around);
        });
    }

    /// A panic ends this room and no other.
    fn guarded(
        &mut self,
        now: Beat,
        around: &mut Surroundings,
        work: impl FnOnce(&mut Self, &mut Surroundings),
    ) {
        if catch_unwind(AssertUnwindSafe(|| work(self, around))).is_ok() {
            return;
        }
        self.failed = true;
        tracing::error!("a room failed and was closed");
        around.stats.room_panics.inc();
        self.status.lock().closed = true;
        let refusal = Refusal::new(
            RefusalCode::RoomClosed,
            "this room ran into a fault and has closed",
        );
        for (connection, encoding) in self.connections.drain(..).flatten() {
            around
                .doorstep
                .see_off(now, connection, Some((refusal.clone(), encoding)));
        }
    }

    fn read(&mut self, now: Beat) {
        let age = self.age(now);
        for (client, slot) in self.connections.iter_mut().enumerate() {
            let Some((connection, encoding)) = slot else {
                continue;
            };
            let heard = connection.poll(now, |frame| {
                *encoding = Encoding::of(frame).unwrap_or(*encoding);
                self.room.handle_frame(age, client, frame);
            });
            if let Err(refusal) = heard {
                self.room.handle_lost(age, client, refusal);
            }
        }
    }

    fn carry_out(&mut self, now: Beat, around: &mut Surroundings) {
        let mut broken: Vec<ClientId> = Vec::new();
        let mut sent_bytes = 0;
        for output in self.room.drain_outputs() {
            match output {
                Output::Send {
                    client,
                    frame,
                    delivery,
                } => {
                    sent_bytes += frame.len() as u64;
                    if let Some((connection, _)) = &mut self.connections[client]
                        && connection.send(now, frame, delivery).is_err()
                    {
                        self.connections[client] = None;
                        broken.push(client);
                    }
                }
                Output::Close { client, refusal } => {
                    if let Some((connection, _)) = self.connections[client].take() {
                        around.doorstep.see_off(now, connection, refusal);
                    }
                }
                Output::Finished(round) => (around.on_round)(*round),
            }
        }
        if sent_bytes > 0 {
            around.stats.sent_bytes.inc_by(sent_bytes);
        }
        if !broken.is_empty() {
            let age = self.age(now);
            for client in broken {
                self.room.handle_lost(age, client, None);
            }
            self.carry_out(now, around);
        }
    }
}
