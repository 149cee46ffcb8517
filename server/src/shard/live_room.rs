//! A room joined to its sockets.

use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::Arc;
use std::time::Instant;

use pacarena_shared::protocol::http::RoomSummary;
use pacarena_shared::protocol::{Refusal, RefusalCode};
use parking_lot::Mutex;

use super::closing::ClosingSockets;
use super::connection::Connection;
use super::scheduler::ShardTick;
use super::stats::Stats;
use crate::room::{
    BotPool, ConnectionId, Encoding, Output, Room, RoomTime, RoundRecord, websocket,
};

pub(super) type RoundSink = Arc<dyn Fn(RoundRecord) + Send + Sync>;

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
pub(super) struct ShardContext {
    pub closing: ClosingSockets,
    pub on_round: RoundSink,
    pub stats: Stats,
    pub bot_pool: BotPool,
}

pub(super) struct LiveRoom {
    room: Room,
    /// By [`ConnectionId`], each with the encoding last seen, for saying goodbye if the room fails.
    connections: Vec<Option<(Connection, Encoding)>>,
    status: Arc<Mutex<RoomStatus>>,
    /// When it came to its shard. The room counts its own time from then.
    pub first_tick: ShardTick,
    failed: bool,
}

impl LiveRoom {
    pub fn new(room: Room, status: Arc<Mutex<RoomStatus>>) -> LiveRoom {
        LiveRoom {
            room,
            connections: Vec::new(),
            status,
            first_tick: 0,
            failed: false,
        }
    }

    pub fn is_empty(&self) -> bool {
        self.room.is_empty()
    }

    pub fn has_failed(&self) -> bool {
        self.failed
    }

    fn age(&self, now: ShardTick) -> RoomTime {
        RoomTime(now - self.first_tick)
    }

    pub fn attach(&mut self, now: ShardTick, connection: Connection, from_this_machine: bool) {
        let age = self.age(now);
        let client = self.room.handle_open(age, from_this_machine);
        if client >= self.connections.len() {
            self.connections.resize_with(client + 1, || None);
        }
        self.connections[client] = Some((connection, Encoding::Json));
        self.status.lock().empty_since = None;
    }

    /// Reads, plays a tick and writes.
    pub fn tick(&mut self, now: ShardTick, context: &mut ShardContext) {
        self.guarded(now, context, |live, context| {
            live.read(now);
            live.play(now, context);
        });
    }

    /// As [`tick`](Self::tick), unless the tick may take long. Says whether the room has had its turn.
    pub fn tick_if_short(&mut self, now: ShardTick, context: &mut ShardContext) -> bool {
        if self.room.is_large() {
            return false;
        }
        let mut is_put_off = false;
        self.guarded(now, context, |live, context| {
            live.read(now);
            is_put_off = live.room.has_commands();
            if is_put_off {
                live.handle_outputs(now, context);
            } else {
                live.play(now, context);
            }
        });
        self.failed || !is_put_off
    }

    pub fn may_take_long(&self) -> bool {
        self.room.has_commands()
    }

    fn play(&mut self, now: ShardTick, context: &mut ShardContext) {
        let age = self.age(now);
        self.room.advance(age, &context.bot_pool);
        self.handle_outputs(now, context);
        if self.room.take_changed() || self.is_empty() {
            let summary = self.room.summary();
            let mut status = self.status.lock();
            (status.summary, status.empty_since) = (summary, self.is_empty().then(Instant::now));
        }
    }

    pub fn close(mut self, now: ShardTick, refusal: &Refusal, context: &mut ShardContext) {
        self.status.lock().closed = true;
        self.guarded(now, context, |live, context| {
            live.room.close(refusal);
            live.handle_outputs(now, context);
        });
    }

    /// A panic ends this room and no other.
    fn guarded(
        &mut self,
        now: ShardTick,
        context: &mut ShardContext,
        work: impl FnOnce(&mut Self, &mut ShardContext),
    ) {
        if catch_unwind(AssertUnwindSafe(|| work(self, context))).is_ok() {
            return;
        }
        self.failed = true;
        tracing::error!("a room failed and was closed");
        context.stats.room_panics.inc();
        self.status.lock().closed = true;
        let refusal = Refusal::new(
            RefusalCode::RoomClosed,
            "this room ran into a fault and has closed",
        );
        for (connection, encoding) in self.connections.drain(..).flatten() {
            context
                .closing
                .close(now, connection, Some((refusal.clone(), encoding)));
        }
    }

    fn read(&mut self, now: ShardTick) {
        let age = self.age(now);
        for (client, slot) in self.connections.iter_mut().enumerate() {
            let Some((connection, encoding)) = slot else {
                continue;
            };
            let heard = connection.poll(now, |frame| {
                *encoding = websocket::encoding_of(frame).unwrap_or(*encoding);
                self.room
                    .handle_message(age, client, websocket::decode(frame));
            });
            if let Err(refusal) = heard {
                self.room.handle_lost(age, client, refusal);
            }
        }
    }

    fn handle_outputs(&mut self, now: ShardTick, context: &mut ShardContext) {
        let mut broken: Vec<ConnectionId> = Vec::new();
        let mut sent_bytes = 0;
        for output in websocket::drain_frames(&mut self.room) {
            match output {
                Output::Send {
                    connection: client,
                    message: frame,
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
                Output::Close {
                    connection: client,
                    refusal,
                } => {
                    if let Some((connection, _)) = self.connections[client].take() {
                        context.closing.close(now, connection, refusal);
                    }
                }
                Output::Record(round) => (context.on_round)(*round),
            }
        }
        if sent_bytes > 0 {
            context.stats.sent_bytes.inc_by(sent_bytes);
        }
        if !broken.is_empty() {
            let age = self.age(now);
            for client in broken {
                self.room.handle_lost(age, client, None);
            }
            self.handle_outputs(now, context);
        }
    }
}
