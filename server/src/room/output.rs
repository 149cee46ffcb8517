//! What a room asks of the world outside it.

use pacarena_shared::codec;
use pacarena_shared::game::Recording;
use pacarena_shared::protocol::json::Notice;
use pacarena_shared::protocol::{Refusal, ServerMessage};
use pacarena_shared::replay::CastChange;
use tokio_tungstenite::tungstenite::Message;

/// A socket of one room. It may be used again once that socket is closed.
pub type ClientId = usize;

#[derive(Debug)]
pub enum Output {
    Send {
        client: ClientId,
        frame: Message,
        delivery: Delivery,
    },
    /// The room has forgotten this client. With a refusal, that is sent first.
    Close {
        client: ClientId,
        refusal: Option<(Refusal, Encoding)>,
    },
    Finished(Box<FinishedRound>),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Delivery {
    Now,
    /// With the next frame that goes now: a write costs more than all else that a client needs.
    Later,
    /// Now, or not at all if earlier frames are still waiting: a newer one will follow.
    IfKeepingUp,
}

/// How a client speaks, which its first frame decides.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Encoding {
    Binary,
    Json,
}

impl Encoding {
    pub fn of(frame: &Message) -> Option<Encoding> {
        match frame {
            Message::Binary(_) => Some(Encoding::Binary),
            Message::Text(_) => Some(Encoding::Json),
            _ => None,
        }
    }

    pub fn error(self, refusal: Refusal) -> Message {
        match self {
            Encoding::Binary => binary(&ServerMessage::Error(refusal)),
            Encoding::Json => text(&Notice::Error(refusal)),
        }
    }
}

pub(super) fn binary(message: &ServerMessage) -> Message {
    Message::binary(codec::encode(message))
}

pub(super) fn text(notice: &Notice) -> Message {
    Message::text(notice.to_text())
}

/// A scored round that has ended, or was cut short.
#[derive(Clone, Debug)]
pub struct FinishedRound {
    pub replay_id: String,
    /// Whether it reached its end. Only then is its replay's id told to those in the room.
    pub played_out: bool,
    pub public: bool,
    /// Whether it was played on default settings and a seed that the server chose.
    pub default_settings: bool,

    pub recording: Recording,
    pub cast: Vec<CastChange>,
    /// Every seat at the end, then the people who left before it.
    pub results: Vec<SeatResult>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct SeatResult {
    pub name: String,
    pub bot: bool,
    pub score: u32,
}
