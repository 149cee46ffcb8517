//! What other players may do that a rollout would not show.

use crate::pilot::Sight;
use pacarena_shared::game::{Player, Role};
use pacarena_shared::maze::paths::{Distances, estimate};
use pacarena_shared::units::{PlayTime, Tile};

/// The chance of being caught on a tile that a hunting player could reach first.
const HUNTER_RISK: f32 = 0.12;
/// The same, near a ghost whose course depends on other players. It grows with the square of how
/// far within that many steps the ghost is.
const NEAR_GHOST_RISK: f32 = 0.003;
const NEAR_GHOST_STEPS: u16 = 5;

/// Where the opponents can get to.
pub(super) struct RivalReach {
    from_rivals: Distances,
    from_hunters: Distances,
    /// When the last of the hunters becomes harmless.
    hunted_until: PlayTime,
    /// Only the pellets that it would reach first count.
    pub to_pellet: Distances,
}

impl RivalReach {
    pub fn new(sight: Sight) -> RivalReach {
        let (maze, clock) = (sight.maze(), sight.state.clock);
        let armed_until = |rival: &Player| match rival.role {
            Role::Pac => rival.power_until,
            Role::Ghost => PlayTime::NEVER,
        };
        let rivals = || sight.rivals().map(|(_, rival)| rival);
        let hunters = || rivals().filter(|rival| armed_until(rival) > clock);
        let pacs = rivals().filter(|rival| rival.is_pac());
        let from_rivals = Distances::from(maze, pacs.map(|rival| rival.mover.tile));
        let from_me = Distances::from(maze, [sight.here()]);
        let pellets = maze.power_pellets().iter().copied();
        let mine = pellets.filter(|&at| {
            sight.state.food.contains(at) && from_me.steps(at) <= from_rivals.steps(at)
        });
        RivalReach {
            to_pellet: Distances::from(maze, mine),
            from_hunters: Distances::from(maze, hunters().map(|rival| rival.mover.tile)),
            hunted_until: hunters().map(armed_until).max().unwrap_or_default(),
            from_rivals,
        }
    }

    /// Whether a rival could be on `tile` in fewer than `legs`.
    pub fn is_beaten_to(&self, tile: Tile, legs: u16) -> bool {
        self.from_rivals.steps(tile) < legs
    }

    /// The chance that a hunter catches the player where it is, `legs` from the start.
    pub fn hunter_risk(&self, sight: Sight, legs: u16) -> f32 {
        let clock = sight.state.clock;
        let exposed = clock < self.hunted_until && !sight.me().is_powered(clock);
        f32::from(exposed && self.from_hunters.steps(sight.here()) <= legs + 1) * HUNTER_RISK
    }
}

/// The chance that a ghost nearby takes another turn than in the rollout, and catches the player.
pub(super) fn ghost_risk(sight: Sight) -> f32 {
    let nearness = |tile| {
        let steps = estimate(sight.maze(), sight.here(), tile);
        NEAR_GHOST_STEPS.saturating_sub(steps).pow(2)
    };
    f32::from(sight.deadly_ghosts().map(nearness).sum::<u16>()) * NEAR_GHOST_RISK
}
