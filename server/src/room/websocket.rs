//! A room's messages as WebSocket frames.

use std::sync::Arc;

use pacarena_shared::codec;
use pacarena_shared::protocol::json::Request;
use pacarena_shared::protocol::{ClientMessage, Refusal};
use tokio_tungstenite::tungstenite::Message;
use tokio_tungstenite::tungstenite::protocol::frame::coding::CloseCode;

use super::machine::Room;
use super::message::{Encoding, Incoming, Outgoing, Output};

/// The encoding that a frame is in, unless it is a control frame.
pub fn encoding_of(frame: &Message) -> Option<Encoding> {
    match frame {
        Message::Binary(_) => Some(Encoding::Binary),
        Message::Text(_) => Some(Encoding::Json),
        _ => None,
    }
}

pub fn decode(frame: &Message) -> Incoming {
    match frame {
        Message::Binary(bytes) => match ClientMessage::from_bytes(bytes) {
            Ok(message) => Incoming::Binary(message),
            Err(refusal) => Incoming::Unreadable(Encoding::Binary, refusal),
        },
        Message::Text(text) => match Request::from_text(text) {
            Ok(request) => Incoming::Json(request),
            Err(refusal) => Incoming::Unreadable(Encoding::Json, refusal),
        },
        Message::Close(close) => Incoming::Closed {
            on_purpose: close
                .as_ref()
                .is_none_or(|close| close.code == CloseCode::Normal),
        },
        _ => Incoming::SignOfLife,
    }
}

fn encode(message: &Outgoing) -> Message {
    match message {
        Outgoing::Binary(message) => Message::binary(codec::encode(message)),
        Outgoing::Json(notice) => Message::text(notice.to_text()),
        Outgoing::Ping => Message::Ping(Default::default()),
    }
}

pub fn error_frame(encoding: Encoding, refusal: Refusal) -> Message {
    encode(&Outgoing::error(encoding, refusal))
}

/// As [`Room::drain_outputs`], with a message that goes to many encoded only once.
pub fn drain_frames(room: &mut Room) -> impl Iterator<Item = Output<Message>> {
    let mut shared: Vec<(Arc<Outgoing>, Message)> = Vec::new();
    let mut frame_of = move |message: Arc<Outgoing>| {
        if Arc::strong_count(&message) == 1 {
            return encode(&message);
        }
        if let Some((_, frame)) = shared.iter().find(|(seen, _)| Arc::ptr_eq(seen, &message)) {
            return frame.clone();
        }
        let frame = encode(&message);
        shared.push((message, frame.clone()));
        frame
    };
    room.drain_outputs().map(move |output| match output {
        Output::Send {
            connection,
            message,
            delivery,
        } => Output::Send {
            connection,
            message: frame_of(message),
            delivery,
        },
        Output::Close {
            connection,
            refusal,
        } => Output::Close {
            connection,
            refusal,
        },
        Output::Record(record) => Output::Record(record),
    })
}
