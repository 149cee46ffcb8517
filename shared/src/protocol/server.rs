//! Messages from a server to the game's own clients.
//!
//! A client that joins gets `Welcome`, `Roster`, `Board` and `Snapshot`. From then on an `Update`
//! relays inputs as soon as there are any, and a whole `Snapshot` comes every few seconds.

use serde::{Deserialize, Serialize};

use super::{Pace, Refusal};
use crate::bot::{BotKind, Intent};
use crate::game::{RuleSet, Setup, State, TimedInput};
use crate::units::{Seat, Tick};

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum ServerMessage {
    /// It stays the first variant, so that any release can read why it was turned away.
    Error(Refusal),
    /// Comes again whenever the client's seat or rights change.
    Welcome(Welcome),
    Roster(Roster),
    /// A new round. Its first `Snapshot` follows.
    Board {
        setup: Setup,
        maze: String,
    },
    Snapshot(Snapshot),
    Update(Update),
    Intents(Vec<(Seat, Intent)>),
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Welcome {
    /// None while watching.
    pub seat: Option<Seat>,
    /// Gets this place back after a drop-out.
    pub token: String,
    pub tick_rate: Tick,
    pub host: bool,
}

/// Who is in a room, and how it is set.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Roster {
    pub seats: Vec<SeatInfo>,
    pub spectators: u32,
    pub rules: RuleSet,
    /// The maze's name, as on the command line.
    pub maze: String,
    pub bots: Vec<BotKind>,
    pub public: bool,
    pub locked: bool,
    /// Whether its seats stay with the bots.
    pub showcase: bool,
    pub pace: Pace,
    /// The replay of the latest round that was played to its end.
    pub replay: Option<String>,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct SeatInfo {
    pub name: String,
    /// The built-in bot that steers it just now.
    pub bot: Option<BotKind>,
    /// Whether a person holds it. With a bot as well, that person has dropped out.
    pub held: bool,
    pub host: bool,
    /// Rounds won since taking the seat.
    pub wins: u16,
}

/// All that a client needs to carry on, whatever it has missed.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Snapshot {
    pub state: State,
    /// Inputs already accepted for later ticks.
    pub upcoming: Vec<TimedInput>,
}

/// The news since the last update or snapshot.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Update {
    /// The game is final up to this tick.
    pub tick: Tick,
    /// In the order that they apply within a tick. Some may be for ticks still to come.
    pub inputs: Vec<TimedInput>,
    pub receipts: Vec<Receipt>,
}

/// Says that a seat's messages up to `seq` have been dealt with.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Receipt {
    pub seat: Seat,
    pub seq: u16,
    /// How many ticks later it could have come and still been on time; negative if it was late.
    pub slack: i8,
    /// The slack to aim for, so that players on slower links hear of this one's turns sooner.
    pub wanted_slack: u8,
    /// How long the server held this receipt, so that the round trip can be told.
    pub held_ticks: u8,
}
