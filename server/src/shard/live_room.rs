//! A room joined to its sockets, and saved whenever something lasting in it has changed.

use std::collections::HashMap;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::Arc;
use std::time::{Duration, Instant};

use ipnet::IpNet;
use pacarena_shared::protocol::{Refusal, RefusalCode};
use pacarena_shared::standing::PersonId;
use parking_lot::Mutex;

use super::connection::Connection;
use super::context::{PersonReport, RoomEvent, RoomStatus, ShardContext};
use super::scheduler::ShardTick;
use crate::access::{Address, Visitor};
use crate::room::{ConnectionId, Encoding, Keep, Output, Room, RoomTime, websocket};
use crate::store::rooms::Checkpoint;

/// A room is saved at most this often, and a tick less often for each so many sockets, as a crowd
/// makes it both larger and quicker to change.
const SAVE_INTERVAL_TICKS: ShardTick = 6;
const SOCKETS_PER_FURTHER_TICK: usize = 4;

struct RoomSocket {
    connection: Connection,
    /// The last seen, for saying goodbye if the room fails.
    encoding: Encoding,
    address: Address,
}

pub(super) struct LiveRoom {
    room: Room,
    is_public: bool,
    /// By [`ConnectionId`].
    sockets: Vec<Option<RoomSocket>>,
    /// Where each person last came from. It is never saved.
    addresses: HashMap<PersonId, Address>,
    pub status: Arc<Mutex<RoomStatus>>,
    /// When it came to its shard. The room counts its own time from then.
    pub first_tick: ShardTick,
    /// That of whoever came in when it was last empty.
    pub first_address: Option<Address>,
    is_unsaved: bool,
    next_save: ShardTick,
    has_ended: bool,
}

impl LiveRoom {
    pub fn new(room: Room, is_public: bool) -> LiveRoom {
        let status = RoomStatus {
            summary: room.summary(),
            empty_since: Some(Instant::now()),
            has_ended: false,
        };
        LiveRoom {
            room,
            is_public,
            sockets: Vec::new(),
            addresses: HashMap::new(),
            status: Arc::new(Mutex::new(status)),
            first_tick: 0,
            first_address: None,
            is_unsaved: false,
            next_save: 0,
            has_ended: false,
        }
    }

    pub fn is_empty(&self) -> bool {
        self.room.is_empty()
    }

    pub fn has_ended(&self) -> bool {
        self.has_ended
    }

    pub fn may_take_long(&self) -> bool {
        self.room.has_commands()
    }

    fn age(&self, context: &ShardContext) -> RoomTime {
        RoomTime(context.now - self.first_tick)
    }

    pub fn attach(&mut self, connection: Connection, visitor: Visitor, context: &ShardContext) {
        if self.is_empty() {
            self.first_address = Some(visitor.address);
        }
        let id = self.room.handle_open(self.age(context), visitor.is_owner);
        if id >= self.sockets.len() {
            self.sockets.resize_with(id + 1, || None);
        }
        self.sockets[id] = Some(RoomSocket {
            connection,
            encoding: Encoding::Json,
            address: visitor.address,
        });
        self.status.lock().empty_since = None;
    }

    /// Reads, plays a tick and writes.
    pub fn tick(&mut self, context: &mut ShardContext) {
        self.guarded(context, |live, context| {
            live.read(context);
            live.room.advance(live.age(context), &context.bot_pool);
        });
    }

    /// As [`tick`](Self::tick), unless the tick may take long. Says whether the room has had its turn.
    pub fn tick_if_short(&mut self, context: &mut ShardContext) -> bool {
        if self.room.is_large() {
            return false;
        }
        let mut is_put_off = false;
        self.guarded(context, |live, context| {
            live.read(context);
            is_put_off = live.room.has_commands();
            if !is_put_off {
                live.room.advance(live.age(context), &context.bot_pool);
            }
        });
        self.has_ended || !is_put_off
    }

    /// Does some work and all that follows from it. A panic ends this room and no other.
    pub fn guarded(
        &mut self,
        context: &mut ShardContext,
        work: impl FnOnce(&mut Self, &mut ShardContext),
    ) {
        let whole = AssertUnwindSafe(|| {
            work(self, context);
            self.handle_outputs(context);
            if !self.has_ended {
                self.publish(context);
            }
        });
        if catch_unwind(whole).is_ok() {
            return;
        }
        tracing::error!("a room failed and was closed");
        context.stats.room_panics.inc();
        self.end_for_good(context);
        let refusal = Refusal::new(
            RefusalCode::RoomClosed,
            "this room ran into a fault and has closed",
        );
        for RoomSocket {
            connection,
            encoding,
            ..
        } in self.sockets.drain(..).flatten()
        {
            context
                .closing
                .close(context.now, connection, Some((refusal.clone(), encoding)));
        }
    }

    pub fn close(&mut self, refusal: &Refusal, context: &ShardContext) {
        self.room.close(refusal);
        self.end_for_good(context);
    }

    /// Ends the room here, and tells its people to come back for it.
    pub fn suspend(&mut self) {
        self.room.suspend(&Refusal::new(
            RefusalCode::ShuttingDown,
            "the server is restarting",
        ));
        self.end();
    }

    pub fn save(&mut self, keep: Keep, context: &ShardContext) {
        let (summary, state) = (self.room.summary(), self.room.save(keep));
        (context.on_event)(RoomEvent::Saved(Checkpoint {
            summary,
            is_public: self.is_public,
            state,
        }));
        self.is_unsaved = false;
        self.next_save = context.now
            + SAVE_INTERVAL_TICKS
            + (self.sockets.len() / SOCKETS_PER_FURTHER_TICK) as ShardTick;
    }

    pub fn people(&mut self) -> Vec<PersonReport> {
        self.note_addresses();
        let people = self.room.people().into_iter();
        people
            .map(|person| PersonReport {
                address: self
                    .addresses
                    .get(&person.id)
                    .map(|address| address.network()),
                person,
            })
            .collect()
    }

    pub fn remove(&mut self, person: PersonId, length: Duration, context: &ShardContext) {
        self.room.remove_for(person, self.age(context), length);
    }

    pub fn disconnect(&mut self, network: &IpNet, refusal: &Refusal, context: &ShardContext) {
        let age = self.age(context);
        for (id, socket) in self.sockets.iter().enumerate() {
            if socket
                .as_ref()
                .is_some_and(|socket| socket.address.is_in(network))
            {
                self.room.handle_lost(age, id, Some(refusal.clone()));
            }
        }
    }

    fn end_for_good(&mut self, context: &ShardContext) {
        let code = self.status.lock().summary.code.clone();
        // Before the lobby can see it and open another room under this code.
        (context.on_event)(RoomEvent::Closed(code));
        self.end();
    }

    fn end(&mut self) {
        self.has_ended = true;
        self.status.lock().has_ended = true;
    }

    /// Shows the lobby and the store what has changed. An empty room will not tick again to do so.
    fn publish(&mut self, context: &ShardContext) {
        if self.room.take_changed() || self.is_empty() {
            let (summary, mut status) = (self.room.summary(), self.status.lock());
            self.is_unsaved |= summary != status.summary;
            status.summary = summary;
            status.empty_since = self
                .is_empty()
                .then(|| status.empty_since.unwrap_or_else(Instant::now));
        }
        self.is_unsaved |= self.room.take_unsaved();
        if self.is_unsaved && (context.now >= self.next_save || self.is_empty()) {
            self.note_addresses();
            self.save(Keep::People, context);
        }
    }

    fn note_addresses(&mut self) {
        for (id, socket) in self.sockets.iter().enumerate() {
            self.addresses.extend(
                socket
                    .as_ref()
                    .and_then(|socket| Some((self.room.person_of(id)?, socket.address))),
            );
        }
        let people = self.room.people().into_iter();
        self.addresses = people
            .filter_map(|person| self.addresses.remove_entry(&person.id))
            .collect();
    }

    fn read(&mut self, context: &ShardContext) {
        let age = self.age(context);
        for (id, slot) in self.sockets.iter_mut().enumerate() {
            let Some(RoomSocket {
                connection,
                encoding,
                ..
            }) = slot
            else {
                continue;
            };
            let heard = connection.poll(context.now, |frame| {
                *encoding = websocket::encoding_of(frame).unwrap_or(*encoding);
                self.room.handle_message(age, id, websocket::decode(frame));
            });
            if let Err(refusal) = heard {
                self.room.handle_lost(age, id, refusal);
            }
        }
    }

    fn handle_outputs(&mut self, context: &mut ShardContext) {
        let mut broken: Vec<ConnectionId> = Vec::new();
        let mut sent_bytes = 0;
        for output in websocket::drain_frames(&mut self.room) {
            match output {
                Output::Send {
                    connection: id,
                    message,
                    delivery,
                } => {
                    sent_bytes += message.len() as u64;
                    if let Some(socket) = &mut self.sockets[id]
                        && socket
                            .connection
                            .send(context.now, message, delivery)
                            .is_err()
                    {
                        self.sockets[id] = None;
                        broken.push(id);
                    }
                }
                Output::Close {
                    connection: id,
                    refusal,
                } => {
                    if let Some(socket) = self.sockets[id].take() {
                        context
                            .closing
                            .close(context.now, socket.connection, refusal);
                    }
                }
                Output::Record(round) => (context.on_event)(RoomEvent::Round(round)),
            }
        }
        if sent_bytes > 0 {
            context.stats.sent_bytes.inc_by(sent_bytes);
        }
        if !broken.is_empty() {
            for id in broken {
                self.room.handle_lost(self.age(context), id, None);
            }
            self.handle_outputs(context);
        }
    }
}
