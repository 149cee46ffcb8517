//! Messages from a client.

use std::num::NonZeroU8;

use serde::{Deserialize, Serialize};

use super::refusal::{Refusal, RefusalCode};
use super::version::{BINARY_VERSION, check_version};
use crate::codec;
use crate::settings::GameRequest;
use crate::standing::PersonId;
use crate::units::{Dir, Seat, Tick};

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum ClientMessage {
    /// It stays the first variant, with `protocol` first, so that any release can tell a version.
    Join(Join),
    /// Steer in the step to `tick`. With a report, it also does a probe's work.
    Steer {
        seq: u16,
        tick: Tick,
        dir: Dir,
        link: Option<LinkReport>,
    },
    /// Shows that the client is there, and asks how early a steer for `tick` would have come.
    Probe {
        seq: u16,
        tick: Tick,
        link: LinkReport,
    },
    /// Take a bot's seat: this one, or else any. With none free, wait for one.
    TakeSeat(Option<Seat>),
    /// Give the seat back and watch.
    Watch,
    Rename(String),
    /// Whether to be sent what the bots are up to. Only spectators are.
    ShowIntents(bool),
    Host(HostCommand),
    /// Go for good, so that the seat is not kept.
    Leave,
    /// Whether one's scores from a private room go to the tables.
    EnterScore(bool),
    /// Move to this team, at once or else when the round is over.
    PickTeam(u8),
    /// In a room with no host: the player whom one wants out, or none to take that back.
    VoteOut(Option<PersonId>),
}

/// How a client says that its link is doing.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct LinkReport {
    /// The latest tick that it has had from the server.
    pub seen: Tick,
    pub ping_ticks: u8,
}

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Join {
    pub protocol: u32,
    #[serde(default)]
    pub name: String,
    #[serde(default)]
    pub role: JoinRole,
    /// Comes back as the person whose welcome gave it.
    #[serde(default)]
    pub token: Option<String>,
    #[serde(default)]
    pub host_token: Option<String>,
    /// The token of the person whose machine this one shares, and whose way past a lock.
    #[serde(default)]
    pub guest_of: Option<String>,
    /// From the link, if the host has replaced the first one.
    #[serde(default)]
    pub key: Option<String>,
    /// For a JSON client that wants fewer views than the most.
    #[serde(default)]
    pub views_per_second: Option<NonZeroU8>,
}

/// What a client comes to do.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum JoinRole {
    #[default]
    Player,
    Spectator,
}

/// What only a room's host may do.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum HostCommand {
    /// Ends the warm-up.
    Start,
    /// Drops this round for a new one.
    Restart,
    /// Changes the settings that it gives, and starts a new round, or a new warm-up.
    Configure(Box<GameRequest>),
    /// Removes whoever holds this seat.
    Remove(Seat),
    Lock(bool),
    /// Only for the server's owner, as are steps. Anyone may pause a solo room.
    Pace(Pace),
    /// Plays one tick of a paused game.
    Step,
    RemovePerson(PersonId),
    /// Gives a person a help of this level, from the next round or at once in a warm-up.
    Handicap {
        person: PersonId,
        level: u8,
    },
    /// Makes the link useless to newcomers unless it has a new key. Those whom the room knows need none.
    NewLink,
    /// Whether each round that only bots play is followed by one of the next rule set.
    Cycle(bool),
}

/// Ticks played in the time of one: 0 is paused and 1 is normal.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Pace(pub u8);

impl Pace {
    pub const PAUSED: Pace = Pace(0);
    pub const NORMAL: Pace = Pace(1);
    pub const FASTEST: Pace = Pace(8);

    pub fn is_fast(self) -> bool {
        self.0 > Self::NORMAL.0
    }
}

impl Join {
    pub fn new(name: &str, role: JoinRole) -> Join {
        Join {
            protocol: BINARY_VERSION,
            name: name.to_owned(),
            role,
            token: None,
            host_token: None,
            guest_of: None,
            key: None,
            views_per_second: None,
        }
    }

    /// The same join, claiming a host's rights.
    pub fn hosting(self, host_token: &str) -> Join {
        Join {
            host_token: Some(host_token.to_owned()),
            ..self
        }
    }
}

impl ClientMessage {
    /// Reads a binary frame. Another release's join is refused for its version, not its shape.
    pub fn from_bytes(bytes: &[u8]) -> Result<ClientMessage, Refusal> {
        if let Ok(((0_u32, version), _)) = codec::decode_prefix::<(u32, u32)>(bytes) {
            check_version(version.into(), BINARY_VERSION)?;
        }
        codec::decode(bytes).map_err(|error| {
            Refusal::new(
                RefusalCode::BadMessage,
                format!("unreadable message: {error}"),
            )
        })
    }
}
