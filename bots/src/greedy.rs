//! `greedy`: the shortest way to the nearest food, round any ghost that stands in it.

use super::pilot::{Leg, Planner, Sight, retrace, with_maps};
use super::random::random_turn;
use pacarena_shared::dice::Dice;
use pacarena_shared::game::Role;
use pacarena_shared::maze::paths::estimate;
use pacarena_shared::units::{Dirs, Tile};

/// A target further off than this is first looked for along routes with no more than this detour.
const NEAR_STEPS: u16 = 8;
const DETOUR_STEPS: u16 = 2;

#[derive(Clone)]
pub(super) struct Greedy {
    dice: Dice,
    target: Option<Tile>,
}

impl Greedy {
    pub fn new(dice: Dice) -> Self {
        Self { dice, target: None }
    }

    /// It keeps a dot until that is gone. As a ghost, it goes for whoever is nearest just now.
    fn choose_target(&self, sight: Sight) -> Option<Tile> {
        let (food, distance) = (&sight.state.food, |tile: &Tile| {
            tile.manhattan(sight.here())
        });
        if sight.me().role == Role::Ghost {
            let prey = sight.rivals().filter(|(_, rival)| rival.is_pac());
            return prey.map(|(_, rival)| rival.mover.tile).min_by_key(distance);
        }
        let flood = sight.state.flood(sight.board);
        let stays_dry =
            |&tile: &Tile| flood.is_none_or(|flood| flood.steps_to_safety(sight.maze(), tile) == 0);
        let kept = self
            .target
            .filter(|tile| food.contains(*tile) && stays_dry(tile));
        let nearest = kept.or_else(|| nearest_food(sight, stays_dry));
        nearest.or(flood.map(|_| sight.maze().fruit_spot()))
    }
}

impl Planner for Greedy {
    fn revise(&mut self, sight: Sight, ways: Dirs, route: &mut Vec<Leg>) {
        route.clear();
        self.target = self.choose_target(sight);
        if let Some(target) = self.target {
            find_route(sight, target, route);
        }
        if !route.first().is_some_and(|leg| ways.contains(leg.exit)) {
            route.clear();
            let tile = sight.here();
            let turn = random_turn(ways, sight.me().mover.dir, &mut self.dice);
            route.extend(turn.map(|exit| Leg { tile, exit }));
        }
    }

    fn target(&self) -> Option<Tile> {
        self.target
    }
}

/// The first in reading order of the nearest food that is `wanted`.
fn nearest_food(sight: Sight, wanted: impl Fn(&Tile) -> bool) -> Option<Tile> {
    let (food, here) = (&sight.state.food, sight.here());
    // Looking outward ring by ring is quicker than going through all the food, while it is near.
    let most_steps = i32::from((sight.state.food_left / 2).isqrt());
    let mut near = (0..=most_steps).flat_map(|steps| ring(here, steps));
    near.find(|tile| sight.maze().contains(*tile) && food.contains(*tile) && wanted(tile))
        .or_else(|| {
            food.iter()
                .filter(wanted)
                .min_by_key(|tile| tile.manhattan(here))
        })
}

/// The tiles at a Manhattan distance from `centre`, in reading order.
fn ring(centre: Tile, steps: i32) -> impl Iterator<Item = Tile> {
    let offsets = (-steps..=steps).flat_map(move |down| {
        let across = steps - down.abs();
        [(-across, down), (across, down)]
    });
    let moved = |at: u8, by: i32| u8::try_from(i32::from(at) + by).ok();
    offsets.filter_map(move |(across, down)| {
        Some(Tile::new(moved(centre.x, across)?, moved(centre.y, down)?))
    })
}

/// Breadth-first search, with the ghosts that cannot be eaten as walls.
fn find_route(sight: Sight, target: Tile, route: &mut Vec<Leg>) {
    let maze = sight.maze();
    let in_the_way = sight.deadly_ghosts().filter(|_| sight.me().is_pac());
    with_maps(maze, |[walls, from_me]| {
        walls.spread_by(maze, in_the_way, |_, _| Dirs::NONE);
        if walls.reaches(target) {
            return;
        }
        // In the open, a far target is found by searching only what lies on the way. That gives
        // the very route of the whole search, as it leaves out no shortest one.
        let least_steps = estimate(maze, sight.here(), target);
        let narrow = (least_steps > NEAR_STEPS).then_some(least_steps + DETOUR_STEPS);
        for most_steps in narrow.into_iter().chain([u16::MAX]) {
            let mut found = false;
            from_me.spread_by(maze, [sight.here()], |tile, steps| {
                found |= tile == target;
                if found
                    || (most_steps < u16::MAX && steps + estimate(maze, tile, target) > most_steps)
                {
                    return Dirs::NONE;
                }
                let open = |&dir: &_| !walls.reaches(maze.neighbour(tile, dir));
                maze.exits(tile).filter(open).fold(Dirs::NONE, Dirs::with)
            });
            if from_me.get(target).is_some_and(|steps| steps <= most_steps) {
                return retrace(maze, from_me, target, route);
            }
            from_me.reset(maze);
        }
    });
}
