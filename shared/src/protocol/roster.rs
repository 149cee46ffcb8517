//! Who is in a room, and how it is set.

use serde::{Deserialize, Serialize};

use super::client::Pace;
use crate::bot::BotKind;
use crate::game::RuleSet;
use crate::settings::GameRequest;
use crate::standing::{PersonId, Standing};
use crate::units::Seat;

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Roster {
    pub seats: Vec<SeatInfo>,
    /// Those present with no seat, and how many of them wait for one.
    pub spectators: u32,
    pub waiting: u32,
    pub host: Option<HostInfo>,
    pub rules: RuleSet,
    /// The maze's name, as on the command line.
    pub maze: String,
    pub bots: Vec<BotKind>,
    /// All the settings, but for the text of a maze file.
    pub game: GameRequest,
    pub public: bool,
    pub solo: bool,
    pub locked: bool,
    /// Whether its seats stay with the bots.
    pub showcase: bool,
    pub pace: Pace,
    pub ranked: Ranked,
    /// What the link must carry, once the host has replaced it.
    pub link_key: Option<String>,
    pub votes: Vec<VoteTally>,
    /// Those who have given up a seat in this round, with points that still count.
    pub departed: Vec<Standing>,
    /// Best first, while the round is over. The seats may have changed hands since.
    pub results: Vec<Standing>,
    /// Those of the results whose win has ended a match.
    pub champions: Vec<Standing>,
    /// The replay of the latest round that was played to its end.
    pub replay: Option<String>,
}

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct SeatInfo {
    pub name: String,
    /// The built-in bot that steers it just now.
    pub bot: Option<BotKind>,
    /// Whether a person holds it. With a bot as well, that person is away.
    pub held: bool,
    pub person: Option<PersonId>,
    pub host: bool,
    /// Rounds that its person or its bot has won.
    pub wins: u16,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct HostInfo {
    pub name: String,
    /// While they are away, how long until the controls pass on, rounded up.
    pub grace_minutes: Option<u32>,
}

/// Somebody who is in a room or expected back, as its host sees them.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct PersonInfo {
    pub id: PersonId,
    pub name: String,
    pub seat: Option<Seat>,
    pub away: bool,
    /// Whether they want a seat and have none.
    pub waiting: bool,
    pub host: bool,
    pub handicap: u8,
}

/// How a vote to remove a player stands.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct VoteTally {
    pub against: PersonId,
    pub votes: u8,
    pub needed: u8,
}

/// Whether a game's scores go to the tables.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Ranked {
    Yes,
    /// Each person's do, if they choose.
    IfChosen,
    /// With a code for the cause: the setting that is not the default, `handicap` or `pace`.
    No(String),
}
