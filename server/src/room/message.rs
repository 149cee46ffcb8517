//! What a room hears from the world outside it, and what it asks of that world.

use pacarena_shared::protocol::json::{Notice, Request};
use pacarena_shared::protocol::{ClientMessage, Refusal, ServerMessage};

use super::record::RoundRecord;

/// A socket of one room. It may be used again once that socket is closed.
pub type ConnectionId = usize;

/// How a client speaks, which its first message decides.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Encoding {
    Binary,
    Json,
}

#[derive(Clone, Debug)]
pub enum Incoming {
    Binary(ClientMessage),
    Json(Request),
    Unreadable(Encoding, Refusal),
    /// A ping or a pong.
    SignOfLife,
    /// The client has closed its socket, to leave or for some other cause.
    Closed {
        on_purpose: bool,
    },
}

#[derive(Clone, Debug)]
pub enum Outgoing {
    Binary(ServerMessage),
    Json(Notice),
    Ping,
}

#[derive(Debug)]
pub enum Output<Message> {
    Send {
        connection: ConnectionId,
        message: Message,
        delivery: Delivery,
    },
    /// The room has forgotten this connection. With a refusal, that is sent first.
    Close {
        connection: ConnectionId,
        refusal: Option<(Refusal, Encoding)>,
    },
    Record(Box<RoundRecord>),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Delivery {
    Now,
    /// With the next message that goes now: a write costs more than all else that a client needs.
    Later,
    /// Now, or not at all if earlier messages are still waiting: a newer one will follow.
    IfKeepingUp,
}

impl Incoming {
    pub(super) fn encoding(&self) -> Option<Encoding> {
        match self {
            Incoming::Binary(_) => Some(Encoding::Binary),
            Incoming::Json(_) => Some(Encoding::Json),
            Incoming::Unreadable(encoding, _) => Some(*encoding),
            Incoming::SignOfLife | Incoming::Closed { .. } => None,
        }
    }
}

impl Outgoing {
    pub fn error(encoding: Encoding, refusal: Refusal) -> Outgoing {
        match encoding {
            Encoding::Binary => Outgoing::Binary(refusal.into()),
            Encoding::Json => Outgoing::Json(Notice::Error(refusal)),
        }
    }
}
