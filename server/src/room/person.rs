//! Somebody who has come to a room, whatever becomes of their socket or their seat.

use pacarena_shared::protocol::JoinRole;
use pacarena_shared::standing::PersonId;
use serde::{Deserialize, Serialize};

use super::message::ConnectionId;
use super::time::RoomTime;
use super::token::TokenHash;

#[derive(Clone, Debug, Serialize, Deserialize)]
pub(super) struct Person {
    pub id: PersonId,
    pub token: TokenHash,
    /// As it is shown: nobody else in the room has it.
    pub name: String,
    pub name_looks: [u64; 2],
    pub role: JoinRole,
    /// The queue for seats is in the order of these.
    pub queue_number: u64,
    pub presence: Presence,
    /// The person whose machine they share.
    pub guest_of: Option<PersonId>,
    pub wins: u16,
    /// The team that they would like to be on.
    pub team: Option<u8>,
    /// The one that they play with, and the one that the host has set for the rounds to come.
    pub handicap: u8,
    pub next_handicap: u8,
    /// The player whom they have voted against in this round.
    pub vote: Option<PersonId>,
    /// Whether their scores from a private room go to the tables.
    pub enters_score: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(super) enum Presence {
    Present(ConnectionId),
    /// Their socket has gone, and nothing else has changed.
    Away {
        since: RoomTime,
    },
    /// They have no seat, rights or place in the queue, and their token still lets them in.
    Left,
    /// For good, or until some time.
    Removed {
        until: Option<RoomTime>,
    },
}

impl Person {
    pub fn connection(&self) -> Option<ConnectionId> {
        match self.presence {
            Presence::Present(connection) => Some(connection),
            _ => None,
        }
    }

    pub fn away_since(&self) -> Option<RoomTime> {
        match self.presence {
            Presence::Away { since } => Some(since),
            _ => None,
        }
    }

    pub fn is_present(&self) -> bool {
        self.connection().is_some()
    }

    pub fn is_removed(&self) -> bool {
        matches!(self.presence, Presence::Removed { .. })
    }

    /// Whether they are present, or expected back.
    pub fn belongs(&self) -> bool {
        matches!(self.presence, Presence::Present(_) | Presence::Away { .. })
    }
}
