//! Errors as programs and people read them, over HTTP and WebSockets alike.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};
use strum::{Display, EnumString};

/// The code travels as text, so that a client can read one that it does not know.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, thiserror::Error)]
#[error("{message}")]
pub struct Refusal {
    pub code: String,
    /// In English. A client words its own from the code and the arguments.
    pub message: String,
    #[serde(default)]
    pub arguments: BTreeMap<String, String>,
}

/// The codes that a room gives. Those given before a room is reached are the server's own.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Display, EnumString)]
#[strum(serialize_all = "snake_case")]
pub enum RefusalCode {
    BadMessage,
    BadSettings,
    WrongVersion,
    TooLarge,
    TooFast,
    TimedOut,
    Forbidden,
    NotHost,
    NoSeat,
    Idle,
    RoomFull,
    RoomLocked,
    OldLink,
    RoomClosed,
    Removed,
    Replaced,
    ShuttingDown,
}

impl Refusal {
    pub fn new(code: RefusalCode, message: impl Into<String>) -> Refusal {
        Refusal::coded(code, message)
    }

    /// With a code that is not a room's.
    pub fn coded(code: impl ToString, message: impl Into<String>) -> Refusal {
        Refusal {
            code: code.to_string(),
            message: message.into(),
            arguments: BTreeMap::new(),
        }
    }

    pub fn with(mut self, name: &str, value: impl ToString) -> Refusal {
        self.arguments.insert(name.to_owned(), value.to_string());
        self
    }

    pub fn kind(&self) -> Option<RefusalCode> {
        self.code.parse().ok()
    }

    /// Whether the socket stays open after it.
    pub fn is_notice(&self) -> bool {
        use RefusalCode::{BadSettings, Forbidden, Idle, NoSeat, NotHost};
        matches!(
            self.kind(),
            Some(BadSettings | Forbidden | Idle | NoSeat | NotHost)
        )
    }
}
