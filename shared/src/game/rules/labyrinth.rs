//! `labyrinth`: one to four players clear a fresh maze while ghosts hunt by the shortest path.

use super::{Contact, Hunting, Level, Progress, Rules, tiles_per_second};
use crate::maze::MazeSpec;
use crate::units::seconds;

pub(super) const RULES: Rules = Rules {
    seats: 1..=4,
    default_maze: MazeSpec::Prim(None),
    levels: &[Level {
        player_speed: tiles_per_second(6),
        powered_speed: tiles_per_second(6),
        ghost_speed: tiles_per_second(4),
        frightened_speed: tiles_per_second(4),
        tunnel_speed: tiles_per_second(4),
        sprint_food: None,
        fright_ticks: 500,
        fruit: None,
        waves: &[],
        house_food: [0, 0, 0],
        house_idle_ticks: seconds(4),
        dry_percent: 100,
    }],
    progress: Progress::Clearing { last_level: 1 },
    lives: Some(3),
    extra_life_score: None,
    rivalry: None,
    hunting: Hunting::ShortestPath,
    contact: Contact::HalfTile,
    cornering: false,
    ghost_chain: false,
    meal_pauses: false,
    // The centre ghost starts 17 tiles away, which a head-on run closes in under two seconds.
    opening_shield_ticks: seconds(2) + 1,
};
