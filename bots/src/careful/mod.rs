//! `careful`: plays like a decent person, for a few microseconds a decision.
//!
//! A few times a second it works out which tiles it can reach before any threat could, and takes
//! the richest way through those. In between it does not look, which is its reaction time.

mod outlook;
mod skill;

use super::pilot::{Leg, Planner, Sight, with_maps};
use outlook::Outlook;
use pacarena_shared::dice::Dice;
use pacarena_shared::maze::paths::Distances;
use pacarena_shared::units::{Dir, Dirs, PlayTime, Tile};
pub(super) use skill::Skill;

/// How far it plans once it has seen anything worth having.
const SIGHT_STEPS: u16 = 12;
/// Worth halves over this many steps.
const PATIENCE_STEPS: i32 = 5;
/// When chased, each step of open road is worth this much, up to a length that is no trap.
const ESCAPE_WORTH: i32 = 40;
const ESCAPE_STEPS: u16 = 9;
/// A change of course counts for only this much of its worth, so that it does not dither.
const SWERVE_PERCENT: i32 = 80;
const REVERSAL_PERCENT: i32 = 50;
/// Keeps the worth of a distant dot from rounding to nothing.
const PRECISION: i32 = 64;

#[derive(Clone)]
pub(super) struct Careful {
    dice: Dice,
    next_look: PlayTime,
    outlook: Outlook,
    target: Option<Tile>,
}

/// A safe tile, by its place in a breadth-first search.
#[derive(Clone, Copy)]
struct Reached {
    tile: Tile,
    steps: u16,
    /// The worth of all that lies on the way here.
    gain: i32,
    /// The first step of the way here.
    first: Option<Dir>,
    /// The place of the tile before, and the step from it.
    from: Option<(usize, Dir)>,
}

impl Careful {
    pub fn new(dice: Dice) -> Self {
        Self {
            dice,
            next_look: PlayTime::START,
            outlook: Outlook::default(),
            target: None,
        }
    }

    pub fn set_skill(&mut self, skill: Skill) {
        self.outlook.skill = skill;
    }

    /// Plans at once, with no reaction time.
    pub fn look(&mut self, sight: Sight, ways: Dirs, route: &mut Vec<Leg>) {
        self.outlook.refresh(sight);
        with_maps(sight.maze(), |[danger, from_me]| {
            self.outlook.map_danger(sight, danger);
            let reached = self.explore(sight, ways, danger, from_me);
            self.target = self.choose(sight, danger, &reached, route);
            if route.is_empty() {
                let (maze, tile) = (sight.maze(), sight.here());
                let least_bad = ways.max_by_key(|&dir| danger.steps(maze.neighbour(tile, dir)));
                route.extend(least_bad.map(|exit| Leg { tile, exit }));
            }
        });
    }

    /// The tiles within sight that it would reach before any threat, nearest first.
    fn explore(
        &self,
        sight: Sight,
        ways: Dirs,
        danger: &Distances,
        seen: &mut Distances,
    ) -> Vec<Reached> {
        let (maze, outlook) = (sight.maze(), &self.outlook);
        let mut reached = Vec::with_capacity(usize::from(SIGHT_STEPS).pow(2));
        reached.push(Reached {
            tile: sight.here(),
            steps: 0,
            gain: 0,
            first: None,
            from: None,
        });
        seen.mark(sight.here(), 0);
        let sight_steps = SIGHT_STEPS.max(outlook.farthest_prize_steps);
        let (mut next, mut anything_seen) = (0, false);
        while let Some(&Reached {
            tile,
            steps,
            gain,
            first,
            ..
        }) = reached.get(next)
        {
            if steps >= sight_steps && (anything_seen || steps >= self.outlook.skill.food_steps) {
                break;
            }
            for dir in if next == 0 { ways } else { maze.exits(tile) } {
                let (tile, steps) = (maze.neighbour(tile, dir), steps + 1);
                let goes_deeper = maze.retreat(tile) == Some(dir.opposite());
                if !outlook.is_safe(danger, tile, steps)
                    || (goes_deeper && outlook.is_trap(maze, danger, tile, steps))
                    || !seen.mark(tile, steps)
                {
                    continue;
                }
                let worth = outlook.worth(sight, tile, steps <= self.outlook.skill.food_steps);
                anything_seen |= worth > 0;
                let gain =
                    gain + worth * PRECISION * PATIENCE_STEPS / (PATIENCE_STEPS + i32::from(steps));

                reached.push(Reached {
                    tile,
                    steps,
                    gain,
                    first: first.or(Some(dir)),
                    from: Some((next, dir)),
                });
            }
            next += 1;
        }
        reached
    }

    /// Fills in the route to the best of the `reached` tiles, and returns that tile.
    fn choose(
        &self,
        sight: Sight,
        danger: &Distances,
        reached: &[Reached],
        route: &mut Vec<Leg>,
    ) -> Option<Tile> {
        let mover = &sight.me().mover;
        let chased = danger.steps(sight.here()) < ESCAPE_STEPS;
        let merit = |end: &&Reached| {
            let escape = i32::from(chased) * ESCAPE_WORTH * i32::from(end.steps.min(ESCAPE_STEPS));
            let share = match end.first {
                first if first == mover.exit => 100,
                first if first == Some(mover.dir.opposite()) => REVERSAL_PERCENT,
                _ => SWERVE_PERCENT,
            };
            let merit =
                end.gain + (escape - self.outlook.flood_cost(sight, end.tile)) * PRECISION + 1;
            // A change of course makes a bad route worse, as it makes a good one less good.
            merit * if merit > 0 { share } else { 200 - share }
        };
        route.clear();
        // Of equals the last is taken, so the route runs on past what it is for.
        let best = reached[1..].iter().max_by_key(merit)?;
        let (mut end, mut target) = (best, None);
        while let Some((before, exit)) = end.from {
            if end.gain > reached[before].gain {
                target = target.or(Some(end.tile));
            }
            end = &reached[before];
            route.push(Leg {
                tile: end.tile,
                exit,
            });
        }
        route.reverse();
        target.or(Some(best.tile))
    }
}

impl Planner for Careful {
    fn revise(&mut self, sight: Sight, ways: Dirs, route: &mut Vec<Leg>) {
        if route.is_empty() || sight.state.clock >= self.next_look {
            let ticks = &self.outlook.skill.reaction_ticks;
            let reaction = ticks.start + self.dice.below(ticks.len() as u32);
            self.next_look = sight.state.clock + reaction;
            self.look(sight, ways, route);
        }
    }

    fn target(&self) -> Option<Tile> {
        self.target
    }
}
