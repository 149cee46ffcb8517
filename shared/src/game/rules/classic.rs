//! `classic`: level after level of one maze, for one to four players together.

use super::{Contact, Fruit, Hunting, Level, Progress, Rules, level_table, percent};
use crate::maze::MazeSpec;
use crate::units::{Tick, seconds};

pub(super) const RULES: Rules = Rules {
    seats: 1..=4,
    default_maze: MazeSpec::Standard,
    levels: &level_table!(21, level),
    progress: Progress::Clearing { last_level: 255 },
    lives: Some(3),
    extra_life_score: Some(10_000),
    rivalry: None,
    hunting: Hunting::ByKind,
    contact: Contact::SameTile,
    cornering: true,
    ghost_chain: true,
    meal_pauses: true,
    opening_shield_ticks: 0,
};

const FRIGHT_SECONDS: [u32; 21] = [
    6, 5, 4, 3, 2, 5, 2, 2, 1, 5, 2, 1, 1, 3, 1, 1, 0, 1, 0, 0, 0,
];

pub(super) const fn level(number: u8) -> Level {
    let [player, powered, ghost, frightened, tunnel] = match number {
        1 => [80, 90, 75, 50, 40],
        2..=4 => [90, 95, 85, 55, 45],
        5..=20 => [100, 100, 95, 60, 50],
        _ => [90, 90, 95, 60, 50],
    };
    Level {
        player_speed: percent(player),
        powered_speed: percent(powered),
        ghost_speed: percent(ghost),
        frightened_speed: percent(frightened),
        tunnel_speed: percent(tunnel),
        sprint_food: Some(sprint_food(number)),
        fright_ticks: seconds(FRIGHT_SECONDS[number as usize - 1]),
        fruit: Some(fruit(number)),
        waves: match number {
            1 => &const { waves([7, 20, 7, 20, 5, 20], seconds(5)) },
            2..=4 => &const { waves([7, 20, 7, 20, 5, 1033], 1) },
            _ => &const { waves([5, 20, 5, 20, 5, 1037], 1) },
        },
        house_food: match number {
            1 => [0, 30, 60],
            2 => [0, 0, 50],
            _ => [0, 0, 0],
        },
        house_idle_ticks: if number < 5 { seconds(4) } else { seconds(3) },
        dry_percent: 100,
    }
}

const fn waves(first_seconds: [u32; 6], last_ticks: Tick) -> [Tick; 7] {
    let mut ticks = [last_ticks; 7];
    let mut index = 0;
    while index < first_seconds.len() {
        ticks[index] = seconds(first_seconds[index]);
        index += 1;
    }
    ticks
}

const fn sprint_food(number: u8) -> u16 {
    match number {
        1 => 20,
        2 => 30,
        3..=5 => 40,
        6..=8 => 50,
        9..=11 => 60,
        12..=14 => 80,
        15..=18 => 100,
        _ => 120,
    }
}

const fn fruit(number: u8) -> Fruit {
    let (kind, points) = match number {
        1 => (0, 100),
        2 => (1, 300),
        3 | 4 => (2, 500),
        5 | 6 => (3, 700),
        7 | 8 => (4, 1000),
        9 | 10 => (5, 2000),
        11 | 12 => (6, 3000),
        _ => (7, 5000),
    };
    Fruit { kind, points }
}
