//! The built-in players. A bot sees the state that a client sees, and acts only by steering.
//!
//! To add one, write a file like `greedy.rs` and name it in [`BotKind`]. Most bots only plan a
//! route, and leave it to the pilot to press the keys.

mod ace;
mod careful;
mod greedy;
mod lineup;
mod pilot;
mod random;
#[cfg(test)]
mod tests;

use serde::{Deserialize, Serialize};
use strum::{Display, EnumString, VariantArray};

use crate::dice::Dice;
use crate::game::{Board, State};
use crate::units::{Dir, Seat, Tick, Tile};
pub use lineup::Lineup;
use pilot::Pilot;

const DICE_PURPOSE: u64 = 0x100;

/// A player for one seat and one round. It must cope with any state of that round, since a
/// person may have steered the seat meanwhile, or its last decision may have come too late.
pub trait Bot: Send {
    fn think(&mut self, board: &Board, state: &State, seat: Seat) -> Decision;

    /// What it is up to, for spectators.
    fn intent(&self) -> Intent {
        Intent::default()
    }
}

/// What a bot does in the step after the state that it saw.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Decision {
    pub steer: Option<Dir>,
    /// It wants to think again on the state this many ticks later: at least 1.
    pub rest_ticks: Tick,
}

/// A bot's target and its route there.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Intent {
    pub target: Option<Tile>,
    pub route: Vec<Tile>,
}

/// The name of a built-in bot, weakest first.
#[derive(
    Clone,
    Copy,
    Debug,
    Default,
    PartialEq,
    Eq,
    Hash,
    Serialize,
    Deserialize,
    Display,
    EnumString,
    VariantArray,
)]
#[serde(rename_all = "lowercase")]
#[strum(serialize_all = "lowercase")]
pub enum BotKind {
    Random,
    Greedy,
    #[default]
    Careful,
    Ace,
}

impl BotKind {
    pub const ALL: &[BotKind] = Self::VARIANTS;

    pub fn build(self, board: &Board, seat: Seat) -> Box<dyn Bot> {
        let dice = Dice::new(board.setup.seed, DICE_PURPOSE + u64::from(seat));
        match self {
            Self::Random => Box::new(random::Random::new(dice)),
            Self::Greedy => Box::new(Pilot::new(greedy::Greedy::new(dice))),
            Self::Careful => Box::new(Pilot::new(careful::Careful::new(dice))),
            Self::Ace => Box::new(Pilot::new(ace::Ace::new(dice))),
        }
    }

    /// Whether a server must keep its thinking off the tick.
    pub fn is_costly(self) -> bool {
        self == BotKind::Ace
    }
}
