//! Rule sets: plain values that `step` reads. To add one, write a file like `party.rs` and name
//! it in [`RuleSet`].

mod classic;
mod labyrinth;
mod party;
mod royale;

use std::ops::RangeInclusive;

use serde::{Deserialize, Serialize};
use strum::{Display, EnumString, VariantArray};

use super::movement::TILE_UNITS;
use crate::maze::MazeSpec;
use crate::units::{Seat, TICK_RATE, Tick};

/// The name of a rule set.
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
pub enum RuleSet {
    #[default]
    Party,
    Classic,
    Royale,
    Labyrinth,
}

impl RuleSet {
    pub const ALL: &[RuleSet] = Self::VARIANTS;

    pub fn rules(self) -> &'static Rules {
        match self {
            RuleSet::Party => &party::RULES,
            RuleSet::Classic => &classic::RULES,
            RuleSet::Royale => &royale::RULES,
            RuleSet::Labyrinth => &labyrinth::RULES,
        }
    }
}

/// All that differs between rule sets.
#[derive(Clone, Debug)]
pub struct Rules {
    pub seats: RangeInclusive<Seat>,
    pub default_maze: MazeSpec,
    /// Level 1 first. The last one repeats.
    pub levels: &'static [Level],
    pub progress: Progress,
    /// With none, lives are unlimited.
    pub lives: Option<u8>,
    pub extra_life_score: Option<u32>,
    /// With none, all the players are on one side.
    pub rivalry: Option<Rivalry>,
    pub hunting: Hunting,
    pub contact: Contact,
    /// Whether a paca may turn anywhere in a junction's tile.
    pub cornering: bool,
    /// Whether each ghost on one pellet is worth twice the last.
    pub ghost_chain: bool,
    /// Whether a lone player stalls on food and play halts over an eaten ghost.
    pub meal_pauses: bool,
    /// How long everyone is shielded when play starts.
    pub opening_shield_ticks: Tick,
}

/// The numbers of one level. Speeds are in units a tick.
#[derive(Clone, Copy, Debug)]
pub struct Level {
    pub player_speed: u16,
    pub powered_speed: u16,
    pub ghost_speed: u16,
    pub frightened_speed: u16,
    pub tunnel_speed: u16,
    /// The jaguar speeds up when this much of 244 food is left, and again at half of it.
    pub sprint_food: Option<u16>,
    pub fright_ticks: Tick,
    pub fruit: Option<Fruit>,
    /// Scatter and chase in turn, scatter first. After the last, chase goes on for ever.
    pub waves: &'static [Tick],
    /// The food, out of 244, that the owl, bat and viper wait for in the house.
    pub house_food: [u16; 3],
    /// A ghost leaves the house after this long with nothing eaten.
    pub house_idle_ticks: Tick,
    /// The share of the corridors that the flood leaves dry: those nearest the centre.
    pub dry_percent: u8,
}

/// A bonus. `kind` counts from 0 to 7 in order of worth and picks its picture.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Fruit {
    pub kind: u8,
    pub points: u32,
}

/// What moves the game on.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Progress {
    /// Clearing the board starts the next level, and clearing the last one wins.
    Clearing { last_level: u8 },
    /// Levels and their fruit come by the clock, and food grows back by region.
    Timed(Schedule),
}

/// The timetable of a round that runs by the clock.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Schedule {
    pub round_ticks: Tick,
    pub level_ticks: Tick,
    /// How often one region in six grows back.
    pub regrow_ticks: Tick,
    /// Power pellets grow back on every this-many regrowths of their region.
    pub pellet_cycles: u32,
}

/// How the players of different sides stand to each other.
#[derive(Clone, Copy, Debug)]
pub struct Rivalry {
    /// The share of a rival's score that eating them takes.
    pub bite_percent: u32,
    /// What eating a rival is worth on top of that share.
    pub bite_points: u32,
    /// The share of one's score that being caught by a ghost costs.
    pub caught_percent: u32,
    /// With some, a caught player plays on as a ghost and can get back in this many times.
    pub comebacks: Option<u8>,
    /// With some, eating this many dots and pellets earns a spare life.
    pub food_per_life: Option<u16>,
}

/// How ghosts find their way.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Hunting {
    /// Four kinds that take the turn nearest to a target and never reverse by choice.
    ByKind,
    /// The shortest path to a goal that is renewed four times a second.
    ShortestPath,
}

/// When two actors touch.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Contact {
    SameTile,
    HalfTile,
}

/// A speed of 100% is 1.25 pixels a tick, with 8 pixels to a tile.
pub const fn percent(share: u16) -> u16 {
    share * (TILE_UNITS * 5 / 32 / 100) as u16
}

const fn tiles_per_second(tiles: u16) -> u16 {
    tiles * (TILE_UNITS as u16 / TICK_RATE as u16)
}

/// A `const` table of `$count` levels, from a `const fn` of the level's number.
macro_rules! level_table {
    ($count:expr, $level:expr) => {{
        let mut table = [$level(1); $count];
        let mut index = 1;
        while index < $count {
            table[index] = $level(index as u8 + 1);
            index += 1;
        }
        table
    }};
}
use level_table;
