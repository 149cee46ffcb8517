//! The JSON bodies of the HTTP API.

use serde::{Deserialize, Serialize};

use super::refusal::Refusal;
use crate::game::RuleSet;
use crate::settings::GameRequest;
use crate::units::{Seat, Tick};

/// The port that a server listens on unless told otherwise.
pub const DEFAULT_PORT: u16 = 7450;

/// The body of `POST /api/rooms`.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct NewRoom {
    #[serde(flatten)]
    pub game: GameRequest,
    pub public: bool,
    /// Warm up until the host starts the game.
    pub wait: bool,
    /// Nobody else can come in, and its host may pause it.
    pub solo: bool,
}

/// The answer to `POST /api/rooms`.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct RoomCreated {
    pub code: String,
    pub host_token: String,
}

/// An entry of `GET /api/rooms`.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct RoomSummary {
    pub code: String,
    pub rules: RuleSet,
    pub maze: String,
    pub seats: Seat,
    /// Seats that people hold.
    pub players: Seat,
    pub spectators: u32,
    pub host: Option<String>,
    /// How many newcomers would get a seat in a live round now.
    pub open_seats: Seat,
    pub warmup: bool,
    pub locked: bool,
    pub showcase: bool,
}

/// The answer to `POST /api/quick`: a public room with a free seat.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct QuickRoom {
    pub code: String,
}

/// An entry of `GET /api/scores`, which lists people and built-in bots together, best first.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct ScoreEntry {
    pub name: String,
    pub score: u32,
    /// The id for `GET /api/replays/ID`.
    pub replay: String,
    pub bot: bool,
    /// The name of the table that it is ranked in.
    pub table: String,
    /// The seat that its player had in the replay, and their last tick in it.
    pub seat: Option<Seat>,
    pub tick: Option<Tick>,
}

/// The body of every 4xx and 5xx answer.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct ErrorBody {
    pub error: Refusal,
}
