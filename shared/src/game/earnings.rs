//! What a player has won: the part of a seat that goes with whoever earned it.

use serde::{Deserialize, Serialize};

use super::pickup::PickupKind;
use crate::units::{Seat, Tick, Tile};

/// What each point counts for, by a player's handicap.
pub const HANDICAP_PERCENT: [u32; 4] = [100, 150, 200, 300];
pub const MAX_HANDICAP: u8 = HANDICAP_PERCENT.len() as u8 - 1;

/// All that a player takes along on leaving a seat, and brings back on sitting down again.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Earnings {
    pub score: u32,
    pub tally: Tally,
    /// Whether the score has already brought its extra life.
    pub had_extra_life: bool,
}

/// What a player has done in this round.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Tally {
    pub dots: u32,
    pub pellets: u16,
    pub ghosts: u16,
    pub rivals: u16,
    pub fruit: u16,
    pub deaths: u16,
    pub pickups: u16,
}

/// A prize that a player took, stamped with [`State::tick`](super::State::tick).
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Prize {
    pub kind: PrizeKind,
    pub points: u32,
    pub tile: Tile,
    pub tick: Tick,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum PrizeKind {
    Ghost,
    Fruit,
    Rival(Seat),
    Pickup(PickupKind),
}
