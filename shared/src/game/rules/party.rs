//! `party`: three minutes, each for themselves, and the highest score wins.

use super::{
    Contact, Fruit, Hunting, Level, Progress, Rivalry, Rules, Schedule, classic, level_table,
    percent,
};
use crate::maze::MazeSpec;
use crate::units::{MAX_SEATS, seconds};

pub(super) const RULES: Rules = Rules {
    seats: 2..=MAX_SEATS,
    default_maze: MazeSpec::Symmetric(None),
    levels: &level_table!(6, level),
    progress: Progress::Timed(SCHEDULE),
    lives: None,
    extra_life_score: None,
    rivalry: Some(RIVALRY),
    hunting: Hunting::ByKind,
    contact: Contact::HalfTile,
    cornering: true,
    ghost_chain: true,
    meal_pauses: false,
    opening_shield_ticks: 0,
};

pub(super) const SCHEDULE: Schedule = Schedule {
    round_ticks: seconds(180),
    level_ticks: seconds(30),
    regrow_ticks: seconds(3),
    pellet_cycles: 3,
};

/// Hunting rivals is what lag hampers most, so check `pacarena-lag` after making bites bigger.
pub(super) const RIVALRY: Rivalry = Rivalry {
    bite_percent: 10,
    bite_points: 100,
    caught_percent: 5,
    comebacks: None,
    food_per_life: None,
};

/// Fruit is worth more as the round goes on, so that a late lead is never safe.
pub(super) const fn level(number: u8) -> Level {
    Level {
        sprint_food: None,
        fright_ticks: seconds(6),
        fruit: Some(Fruit {
            kind: number - 1,
            points: 300 * number as u32,
        }),
        ghost_speed: percent(69 + number as u16),
        house_food: [0, 0, 0],
        ..classic::level(1)
    }
}
