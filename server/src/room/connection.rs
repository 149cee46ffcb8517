//! A room's sockets: what each is owed, and whether it is still alive.

use std::sync::Arc;

use pacarena_shared::protocol::{Refusal, RefusalCode, Welcome};
use pacarena_shared::standing::PersonId;
use pacarena_shared::units::TICK_RATE;
use slab::Slab;

use super::limits;
use super::message::{ConnectionId, Delivery, Encoding, Incoming, Outgoing, Output};
use super::time::RoomTime;
use crate::access::RateLimiter;

pub(super) struct Connection {
    encoding: Option<Encoding>,
    /// Whether it comes from the owner of the server.
    pub is_owner: bool,
    pub heard_at: RoomTime,
    messages: RateLimiter,
    /// None until it has joined.
    pub client: Option<Client>,
}

/// A connection that has joined as some person.
pub(super) struct Client {
    /// What it was last told of itself, or is about to be.
    pub welcome: Welcome,
    pub owed: Owed,
    pub wants_intents: bool,
    /// A JSON client gets one of this many views.
    pub view_stride: u32,
    /// A spectator's probe that has no answer yet, and when it came.
    pub probe: Option<(u16, RoomTime)>,
    pub written_at: RoomTime,
}

/// What one client must be sent before anything else makes sense to it.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub(super) struct Owed {
    pub welcome: bool,
    pub board: bool,
}

impl Connection {
    /// One that has said nothing yet is answered in JSON, which anyone can read.
    pub fn encoding(&self) -> Encoding {
        self.encoding.unwrap_or(Encoding::Json)
    }

    pub fn person(&self) -> Option<PersonId> {
        Some(self.client.as_ref()?.welcome.person)
    }

    /// Counts a message against the limits.
    pub fn hear(&mut self, now: RoomTime, incoming: &Incoming) -> Result<(), Refusal> {
        self.encoding = self.encoding.or(incoming.encoding());
        if !self.messages.try_spend(now.into(), limits::MESSAGES) {
            let limit = limits::MESSAGES_PER_SECOND;
            let message = format!("more than {limit} messages a second");
            return Err(Refusal::new(RefusalCode::TooFast, message).with("limit", limit));
        }
        if incoming
            .encoding()
            .is_some_and(|used| used != self.encoding())
        {
            let message = "text and binary frames cannot be mixed";
            return Err(Refusal::new(RefusalCode::BadMessage, message));
        }
        // Binary clients must show by their probes that they also keep up.
        if self.client.is_some() && self.encoding() == Encoding::Json {
            self.heard_at = now;
        }
        Ok(())
    }

    fn timeout(&self, now: RoomTime) -> Option<Refusal> {
        let (limit, message) = match self.client {
            None => (limits::JOIN_TICKS, "no join message came in time"),
            Some(_) => (limits::SILENCE_TICKS, "the client stopped answering"),
        };
        (now.ticks_since(self.heard_at) >= limit)
            .then(|| Refusal::new(RefusalCode::TimedOut, message))
    }
}

/// Every open connection, and what is to be done with them.
#[derive(Default)]
pub(super) struct Connections {
    pub open: Slab<Connection>,
    pub outputs: Vec<Output<Arc<Outgoing>>>,
    pinged_at: RoomTime,
}

impl Connections {
    pub fn add(&mut self, now: RoomTime, is_owner: bool) -> ConnectionId {
        self.open.insert(Connection {
            encoding: None,
            is_owner,
            heard_at: now,
            messages: RateLimiter::default(),
            client: None,
        })
    }

    /// Those that have joined.
    pub fn clients(&self) -> impl Iterator<Item = (Encoding, &Client)> {
        let open = self.open.iter().map(|(_, connection)| connection);
        open.filter_map(|connection| Some((connection.encoding(), connection.client.as_ref()?)))
    }

    pub fn json_client_count(&self) -> usize {
        self.clients()
            .filter(|&(encoding, _)| encoding == Encoding::Json)
            .count()
    }

    /// Declines a request, and keeps the connection.
    pub fn notify(&mut self, connection: ConnectionId, refusal: Refusal) {
        let message = Arc::new(Outgoing::error(self.open[connection].encoding(), refusal));
        self.outputs.push(Output::Send {
            connection,
            message,
            delivery: Delivery::Now,
        });
    }

    /// Returns the person whom it belonged to.
    pub fn close(
        &mut self,
        connection: ConnectionId,
        refusal: Option<Refusal>,
    ) -> Option<PersonId> {
        let closed = self.open.try_remove(connection)?;
        let refusal = refusal.map(|refusal| (refusal, closed.encoding()));
        self.outputs.push(Output::Close {
            connection,
            refusal,
        });
        closed.person()
    }

    /// JSON clients send no probes, so their WebSocket library's pongs show that they are there.
    pub fn ping(&mut self, now: RoomTime) {
        if !self.pinged_at.renew_after(TICK_RATE, now) {
            return;
        }
        for (id, connection) in &self.open {
            if connection.client.is_some() && connection.encoding() == Encoding::Json {
                let message = Arc::new(Outgoing::Ping);
                self.outputs.push(Output::Send {
                    connection: id,
                    message,
                    delivery: Delivery::Later,
                });
            }
        }
    }

    pub fn timed_out(&self, now: RoomTime) -> Vec<(ConnectionId, Refusal)> {
        let open = self.open.iter();
        open.filter_map(|(id, connection)| Some((id, connection.timeout(now)?)))
            .collect()
    }
}
