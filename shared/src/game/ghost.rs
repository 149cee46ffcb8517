//! One of the game's own ghosts.

use serde::{Deserialize, Serialize};

use super::movement::Mover;
use super::stance::{Role, Stance};
use crate::units::{PlayTime, Seat, Tile};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Ghost {
    pub mover: Mover,
    pub duty: GhostDuty,
    pub frightened_until: PlayTime,
    /// The seat that it hunts.
    pub quarry: Seat,
    /// Where it is going, when it hunts by the shortest path.
    pub goal: Tile,
    /// It turns back on entering the next tile; in the house, it leaves to the right.
    pub(super) must_reverse: bool,
    /// Food eaten while it was next to leave the house.
    pub(super) food_counted: u16,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum GhostDuty {
    Waiting,
    Leaving,
    Roaming,
    /// Harmless, and on its way home.
    Eaten,
}

/// Ghosts come in packs of these four, in this order.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum GhostKind {
    Jaguar,
    Owl,
    Bat,
    Viper,
}

impl GhostKind {
    pub const fn of(ghost_index: usize) -> GhostKind {
        [
            GhostKind::Jaguar,
            GhostKind::Owl,
            GhostKind::Bat,
            GhostKind::Viper,
        ][ghost_index % 4]
    }
}

impl Ghost {
    #[inline]
    pub fn is_frightened(&self, clock: PlayTime) -> bool {
        clock < self.frightened_until
    }

    #[inline]
    pub fn stance(&self, clock: PlayTime) -> Stance {
        Stance {
            side: Stance::GHOSTS_SIDE,
            role: Role::Ghost,
            strong: self.is_dangerous(clock),
        }
    }

    /// Whether touching it is the end of a paca without a shield.
    #[inline]
    pub fn is_dangerous(&self, clock: PlayTime) -> bool {
        self.duty != GhostDuty::Eaten && !self.is_frightened(clock)
    }
}
