//! Messages from a server to the game's own clients.
//!
//! A client that joins gets `Welcome`, `Roster`, `Board` and `Snapshot`. From then on an `Update`
//! relays inputs as soon as there are any, and a whole `Snapshot` comes every few seconds.

use serde::{Deserialize, Serialize};

use super::refusal::Refusal;
use super::roster::{PersonInfo, Roster};
use crate::bot::Intent;
use crate::game::{Setup, State, TimedInput};
use crate::standing::PersonId;
use crate::units::{Seat, Tick};

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum ServerMessage {
    /// It stays the first variant, and as it is, so that any release can read why it was turned away.
    Error {
        code: String,
        message: String,
    },
    /// Comes again whenever any of it changes.
    Welcome(Welcome),
    Roster(Box<Roster>),
    /// A new round. Its first `Snapshot` follows.
    Board {
        setup: Setup,
        maze: String,
    },
    Snapshot(Snapshot),
    Update(Update),
    Intents(Vec<(Seat, Intent)>),
    /// Only for the host, with each roster.
    People(Vec<PersonInfo>),
    /// Answers a spectator's probe, as a receipt does a player's.
    Echo {
        seq: u16,
        held_ticks: u8,
    },
    ErrorWithArguments(Refusal),
}

impl From<Refusal> for ServerMessage {
    fn from(refusal: Refusal) -> ServerMessage {
        if refusal.arguments.is_empty() {
            let Refusal { code, message, .. } = refusal;
            ServerMessage::Error { code, message }
        } else {
            ServerMessage::ErrorWithArguments(refusal)
        }
    }
}

impl ServerMessage {
    /// What an error of either form says.
    pub fn refusal(&self) -> Option<Refusal> {
        match self {
            ServerMessage::Error { code, message } => Some(Refusal::coded(code, message)),
            ServerMessage::ErrorWithArguments(refusal) => Some(refusal.clone()),
            _ => None,
        }
    }
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Welcome {
    /// None while watching.
    pub seat: Option<Seat>,
    /// Stands for this person from now on, whether they play or watch.
    pub token: String,
    pub tick_rate: Tick,
    pub host: bool,
    pub person: PersonId,
    /// As it is shown, which is with a number if somebody had it already.
    pub name: String,
    /// From 1, while waiting for a seat.
    pub queue_place: Option<u32>,
    pub enters_score: bool,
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
