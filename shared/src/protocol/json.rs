//! The text protocol, for programs that have no copy of the rules.

use serde::{Deserialize, Serialize};
use serde_json::Value;

use super::client::{ClientMessage, HostCommand, Join};
use super::refusal::{Refusal, RefusalCode};
use super::roster::{HostInfo, PersonInfo, Ranked, Roster, VoteTally};
use super::server::Welcome;
use super::version::{JSON_VERSION, check_version};
pub use super::view::{View, ViewFlood, ViewFruit, ViewGhost, ViewPickup, ViewPlayer};
use crate::game::RuleSet;
use crate::maze::Maze;
use crate::standing::PersonId;
use crate::units::{Dir, Seat, Tick};

/// A text frame from a client, or a line from an `exec:` bot.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Request {
    Join(Join),
    Steer { dir: Dir },
    TakeSeat { seat: Option<Seat> },
    Watch {},
    Rename { name: String },
    EnterScore { enter: bool },
    PickTeam { team: u8 },
    VoteOut { person: Option<PersonId> },
    Host(HostCommand),
    Leave {},
}

/// A text frame to a client, or a line to an `exec:` bot.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Notice {
    Welcome(Welcome),
    Maze { rows: Vec<String>, rules: RuleSet },
    View(View),
    Room(RoomNotice),
    People(Vec<PersonInfo>),
    Error(Refusal),
}

/// What a program may want to know of the room around the game.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct RoomNotice {
    pub host: Option<HostInfo>,
    pub locked: bool,
    pub spectators: u32,
    pub waiting: u32,
    pub ranked: Ranked,
    pub champions: Vec<String>,
    pub link_key: Option<String>,
    pub votes: Vec<VoteTally>,
}

impl From<Roster> for RoomNotice {
    fn from(roster: Roster) -> RoomNotice {
        RoomNotice {
            host: roster.host,
            locked: roster.locked,
            spectators: roster.spectators,
            waiting: roster.waiting,
            ranked: roster.ranked,
            link_key: roster.link_key,
            votes: roster.votes,
            champions: roster.champions.into_iter().map(|row| row.name).collect(),
        }
    }
}

impl Request {
    /// Reads a text frame. Another release's join is refused for its version, not its shape.
    pub fn from_text(text: &str) -> Result<Request, Refusal> {
        let request = serde_json::from_str(text);
        let needs_closer_look = matches!(request, Ok(Request::Join(_)) | Err(_));
        let value = needs_closer_look.then(|| serde_json::from_str::<Value>(text).ok());
        let value = value.flatten().unwrap_or_default();
        if let Some(version) = value["join"]["protocol"].as_u64() {
            check_version(version, JSON_VERSION)?;
        }
        request.map_err(|error| match value["host"]["configure"] {
            Value::Object(_) => Refusal::new(RefusalCode::BadSettings, error.to_string()),
            _ => Refusal::new(
                RefusalCode::BadMessage,
                format!("unreadable message: {error}"),
            ),
        })
    }

    /// The same request in the game's own words. A steer is for `next_tick`.
    pub fn into_message(self, next_tick: Tick) -> ClientMessage {
        match self {
            Request::Join(join) => ClientMessage::Join(join),
            Request::Steer { dir } => ClientMessage::Steer {
                seq: 0,
                tick: next_tick,
                dir,
                link: None,
            },
            Request::TakeSeat { seat } => ClientMessage::TakeSeat(seat),
            Request::Watch {} => ClientMessage::Watch,
            Request::Rename { name } => ClientMessage::Rename(name),
            Request::EnterScore { enter } => ClientMessage::EnterScore(enter),
            Request::PickTeam { team } => ClientMessage::PickTeam(team),
            Request::VoteOut { person } => ClientMessage::VoteOut(person),
            Request::Host(command) => ClientMessage::Host(command),
            Request::Leave {} => ClientMessage::Leave,
        }
    }
}

impl Notice {
    pub fn maze(maze: &Maze, rules: RuleSet) -> Notice {
        let rows = maze.to_string().lines().map(str::to_owned).collect();
        Notice::Maze { rows, rules }
    }

    pub fn to_text(&self) -> String {
        serde_json::to_string(self).expect("plain data always encodes")
    }
}
