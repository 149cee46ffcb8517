//! How well `careful`'s way of playing is played.

use std::ops::Range;

use pacarena_shared::units::Tick;

#[derive(Clone, Debug)]
pub(crate) struct Skill {
    /// The least and the most time between two looks at the board.
    pub reaction_ticks: Range<Tick>,
    /// It overlooks food that is further away than this.
    pub food_steps: u16,
    /// It overlooks threats that are further away than this.
    pub threat_steps: u16,
    /// How far it goes out of its way for a prize.
    pub detour_steps: u16,
    /// Whether it leaves what it sees to others, and keeps to bare corridors.
    pub sated: bool,
    /// Whether it goes after people whom it could catch. If not, it keeps out of their way, and
    /// leaves the power pellets to them.
    pub hunts_people: bool,
}

/// That of `careful` itself.
impl Default for Skill {
    fn default() -> Self {
        Skill {
            reaction_ticks: 18..38,
            food_steps: u16::MAX,
            threat_steps: 14,
            detour_steps: 22,
            sated: false,
            hunts_people: true,
        }
    }
}
