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
use super::{RoundSink, Stats};
use crate::room::{ClientId, Encoding, Output, Room};

/// What other threads may know of a room.
pub(super) struct RoomStatus {
    pub summary: RoomSummary,
    pub empty_since: Option<Instant>,
    pub closed: bool,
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
    pub usage: Usage,
}

impl LiveRoom {
    pub fn new(room: Room, status: Arc<Mutex<RoomStatus>>) -> LiveRoom {
        LiveRoom {
            room,
            connections: Vec::new(),
            status,
            usage: Usage::default(),
        }
    }

    pub fn is_empty(&self) -> bool {
        self.room.is_empty()
    }

    pub fn attach(&mut self, now: Tick, connection: Connection, from_this_machine: bool) {
        let client = self.room.handle_open(now, from_this_machine);
        if client >= self.connections.len() {
            self.connections.resize_with(client + 1, || None);
        }
        self.connections[client] = Some((connection, Encoding::Json));
        self.status.lock().empty_since = None;
    }

    /// Reads, plays a tick and writes. Says whether the room came through it.
    pub fn tick(&mut self, now: Tick, around: &mut Surroundings) -> bool {
        self.guarded(now, around, |live, around| {
            live.read(now);
            live.play(now, around);
        })
    }

    /// As [`tick`](Self::tick), but `None` and no play if the room is costly or may be about to be.
    pub fn tick_if_cheap(&mut self, now: Tick, around: &mut Surroundings) -> Option<bool> {
        if self.usage.is_costly() || self.room.is_large() {
            return None;
        }
        let mut is_put_off = false;
        let sound = self.guarded(now, around, |live, around| {
            live.read(now);
            is_put_off = live.room.has_commands();
            if is_put_off {
                live.carry_out(now, around);
            } else {
                live.play(now, around);
            }
        });
        (!sound || !is_put_off).then_some(sound)
    }

    pub fn may_take_long(&self) -> bool {
        self.usage.has_long_ticks() || self.room.has_commands()
    }

    fn play(&mut self, now: Tick, around: &mut Surroundings) {
        self.room.advance(now);
        self.carry_out(now, around);
        if self.room.take_changed() || self.is_empty() {
            let summary = self.room.summary();
            let mut status = self.status.lock();
            (status.summary, status.empty_since) = (summary, self.is_empty().then(Instant::now));
        }
    }

    pub fn close(mut self, now: Tick, refusal: &Refusal, around: &mut Surroundings) {
        self.status.lock().closed = true;
        self.guarded(now, around, |live, around| {
            live.room.close(refusal);
            live.carry_out(now, around);
        });
    }

    /// A panic ends this room and no other.
    fn guarded(
        &mut self,
        now: Tick,
        around: &mut Surroundings,
        work: impl FnOnce(&mut Self, &mut Surroundings),
    ) -> bool {
        if catch_unwind(AssertUnwindSafe(|| work(self, around))).is_ok() {
            return true;
        }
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
        false
    }

    fn read(&mut self, now: Tick) {
        for (client, slot) in self.connections.iter_mut().enumerate() {
            let Some((connection, encoding)) = slot else {
                continue;
            };
            let heard = connection.poll(now, |frame| {
                *encoding = Encoding::of(frame).unwrap_or(*encoding);
                self.room.handle_frame(now, client, frame);
            });
            if let Err(refusal) = heard {
                self.room.handle_lost(now, client, refusal);
            }
        }
    }

    fn carry_out(&mut self, now: Tick, around: &mut Surroundings) {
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
            for client in broken {
                self.room.handle_lost(now, client, None);
            }
            self.carry_out(now, around);
        }
    }
}
