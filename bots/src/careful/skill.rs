//! How well `careful`'s way of playing is played.

use std::ops::Range;

use pacarena_shared::units::Tick;

#[derive(Clone, Debug)]
pub(crate) struct Skill {
    /// The least and the most time between two looks at the board.
    pub reaction_ticks: Range<Tick>,
    /// It overlooks food that is further away than this.
    pub food_steps: u16,
    /// How far it goes out of its way for a prize. With 0, a power pellet is just another dot.
    pub detour_steps: u16,
    /// Whether it goes after people whom it could catch.
    pub hunts_people: bool,
}

impl Skill {
    pub const CAREFUL: Skill = Skill {
        reaction_ticks: 18..38,
        food_steps: u16::MAX,
        detour_steps: 22,
        hunts_people: true,
    };
}
