//! What a room is made from.

use pacarena_shared::settings::Settings;
use serde::{Deserialize, Serialize};

use super::token::TokenHash;

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct RoomSpec {
    pub code: String,
    pub settings: Settings,
    pub kind: RoomKind,
    /// Whether a private room's scores are entered unasked, as on a player's own machine.
    pub ranks_private: bool,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum RoomKind {
    /// Somebody's room. With `wait` it warms up until its host starts it.
    Hosted {
        host_token: TokenHash,
        access: Access,
        wait: bool,
    },
    /// An operator's lasting private room, which whoever comes first hosts.
    Named,
    /// One of the server's own public rooms.
    Hostless,
    /// The server's own room whose seats stay with the bots.
    Showcase,
}

/// Who may come into somebody's room.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Access {
    /// Anyone: it is listed.
    Public,
    /// Whoever has its link.
    Private,
    /// Its host, and those at the host's own machine.
    Solo,
}

impl RoomKind {
    pub fn access(&self) -> Access {
        match self {
            RoomKind::Hosted { access, .. } => *access,
            RoomKind::Named => Access::Private,
            RoomKind::Hostless | RoomKind::Showcase => Access::Public,
        }
    }

    pub fn is_public(&self) -> bool {
        self.access() == Access::Public
    }

    pub(super) fn starts_with_warmup(&self) -> bool {
        matches!(self, RoomKind::Hosted { wait: true, .. } | RoomKind::Named)
    }

    pub(super) fn is_host_token(&self, token: &str) -> bool {
        matches!(self, RoomKind::Hosted { host_token, .. } if *host_token == TokenHash::of(token))
    }
}
