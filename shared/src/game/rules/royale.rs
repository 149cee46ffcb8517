//! `royale`: the river rises, those who are out play on as ghosts, and the last paca standing wins.

use super::{Level, Progress, Rivalry, Rules, Schedule, level_table, party, percent};
use crate::units::seconds;

pub(super) const RULES: Rules = Rules {
    seats: 2..=8,
    levels: &level_table!(LEVELS, level),
    progress: Progress::Timed(Schedule {
        round_ticks: seconds(120),
        level_ticks: seconds(15),
        ..party::SCHEDULE
    }),
    lives: Some(1),
    rivalry: Some(Rivalry {
        comebacks: Some(2),
        food_per_life: Some(60),
        ..party::RIVALRY
    }),
    ..party::RULES
};

const LEVELS: usize = 8;
const DRY_PERCENT: [u8; LEVELS] = [100, 100, 85, 72, 60, 48, 38, 30];

/// By the last level the ghosts outrun everyone and pellets do nothing.
const fn level(number: u8) -> Level {
    Level {
        ghost_speed: percent(68 + 4 * number as u16),
        fright_ticks: seconds(6) * (LEVELS as u32 - number as u32) / (LEVELS as u32 - 1),
        dry_percent: DRY_PERCENT[number as usize - 1],
        ..party::level(number)
    }
}
