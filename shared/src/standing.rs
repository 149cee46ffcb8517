//! A round's results, as the room, the score tables and the replay all give them.

use serde::{Deserialize, Serialize};

use crate::game::Tally;
use crate::units::{Seat, Tick};

/// Tells the people of one room apart, for as long as the room lasts. It is no secret.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub struct PersonId(pub u32);

/// What one person or bot earned in a round, while they steered.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Standing {
    pub name: String,
    /// None for a built-in bot.
    pub person: Option<PersonId>,
    /// The last that they played in.
    pub seat: Seat,
    pub score: u32,
    pub tally: Tally,
    /// Whether they were still steering at the end, with a life left.
    pub contender: bool,
    pub won: bool,
    /// Rounds won in the room, this one included. A replay does not keep them.
    pub wins: u16,
    /// Whether somebody else had the seat by the end.
    pub left: bool,
    /// The last that they played.
    pub last_tick: Tick,
}
