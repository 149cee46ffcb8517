//! What settings and messages say of the built-in bots, which `pacarena-bots` implements.

use serde::{Deserialize, Serialize};
use strum::{Display, EnumString, VariantArray};

use crate::units::Tile;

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
    Pacer,
    Careful,
    Ace,
}

impl BotKind {
    pub const ALL: &[BotKind] = Self::VARIANTS;

    /// Whether a server must keep its thinking off the tick.
    pub fn is_costly(self) -> bool {
        self == BotKind::Ace
    }
}
