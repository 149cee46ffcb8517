//! Who can catch whom. The game, the bots and the screen all ask here.

use serde::{Deserialize, Serialize};

use crate::units::Side;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Role {
    Pac,
    Ghost,
}

/// What decides how a touch between two actors ends, if neither has a shield.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Stance {
    pub side: Side,
    pub role: Role,
    /// A paca is strong while it has power, and a ghost while it is not frightened.
    pub strong: bool,
}

impl Stance {
    /// The game's own ghosts are on no seat's side.
    pub const GHOSTS_SIDE: Side = Side(u8::MAX);

    #[inline]
    pub fn new(side: Side, role: Role, powered: bool, frightened: bool) -> Stance {
        let strong = match role {
            Role::Pac => powered,
            Role::Ghost => !frightened,
        };
        Stance { side, role, strong }
    }

    /// A strong paca catches whoever is not strong. A strong ghost catches any paca.
    #[inline]
    pub fn catches(self, other: Stance) -> bool {
        let is_prey = match self.role {
            Role::Pac => !other.strong,
            Role::Ghost => other.role == Role::Pac,
        };
        self.strong && is_prey && self.side != other.side
    }
}
