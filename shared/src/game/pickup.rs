//! Pick-ups: what each is, and what it does for whoever runs over it.

use serde::{Deserialize, Serialize};
use strum::{Display, VariantArray};

use crate::units::{PlayTime, Seat, Tick, Tile, seconds};

/// New pick-ups sprout this often, and those left over wilt.
pub const PICKUP_TICKS: Tick = seconds(10);

const SEATS_PER_PICKUP: Seat = 4;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, Display, VariantArray)]
#[serde(rename_all = "lowercase")]
#[strum(serialize_all = "lowercase")]
pub enum PickupKind {
    /// Makes a paca a quarter faster.
    Chilli,
    /// Hides a paca under a shield, until it takes a power pellet at the latest.
    Fern,
    /// Makes points count double.
    Firefly,
    /// A seed pod, which bursts for a share of the gap to the leader.
    Pod,
}

/// One that lies on the board.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Pickup {
    pub kind: PickupKind,
    pub tile: Tile,
}

/// The effect of the last one that a player took.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Boost {
    pub kind: PickupKind,
    pub until: PlayTime,
}

impl PickupKind {
    pub const ALL: &[PickupKind] = Self::VARIANTS;

    /// How long its effect lasts for a player who is behind.
    pub const fn ticks(self) -> Tick {
        match self {
            PickupKind::Chilli | PickupKind::Firefly => seconds(8),
            PickupKind::Fern => seconds(6),
            PickupKind::Pod => 0,
        }
    }
}

/// The most pick-ups on the board at once.
pub const fn most_pickups(seats: Seat) -> usize {
    seats.div_ceil(SEATS_PER_PICKUP) as usize
}
