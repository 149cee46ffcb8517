//! What a seat has to fear and to gain just now, as a paca or as a ghost.

use super::skill::Skill;
use crate::pilot::Sight;
use pacarena_shared::game::rules::Hunting;
use pacarena_shared::game::{DOT_POINTS, Flood, GhostDuty, Mover, Player, Role, TILE_UNITS};
use pacarena_shared::maze::paths::{Distances, estimate};
use pacarena_shared::maze::{Cell, Maze};
use pacarena_shared::units::{Dirs, PlayTime, Seat, Tick, Tile, seconds};

/// How far it follows what a threat might do.
const THREAT_STEPS: u16 = 9;

/// How far ahead of a paca it will aim, as a ghost.
const AMBUSH_STEPS: u16 = 10;
/// It treats a ghost as recovered, and a shield as gone, this much early.
const MARGIN_TICKS: Tick = 30;
/// After this long without scoring it stops being careful, since some dots cannot be had safely.
const LONGEST_FAST_TICKS: Tick = seconds(40);

const PREY_WORTH: i32 = 150;
const FRUIT_WORTH: i32 = 400;
const PELLET_WORTH: i32 = 150;
const PICKUP_WORTH: i32 = 150;
/// A sated bot shuns food less than it shuns danger.
const SATED_DIVISOR: i32 = 2;
/// For each tile of water on a route, and for each step from its end to safe ground.
const WATER_COST: i32 = 40;
const OFF_DRY_GROUND_COST: i32 = 30;

#[derive(Clone, Copy)]
struct Threat {
    mover: Mover,
    may_turn_back: bool,
}

#[derive(Clone, Default)]
pub(super) struct Outlook {
    threats: Vec<Threat>,
    prizes: Vec<(Tile, i32)>,
    /// How far away the search has to go to find every prize.
    pub farthest_prize_steps: u16,
    /// Its own speed and that of the fastest threat.
    speeds: (u32, u32),
    pellet_worth: i32,
    pub skill: Skill,
    /// None for a ghost, which the water does not harm.
    flood: Option<Flood>,
    /// Its score, and when that last changed.
    last_meal: (u32, PlayTime),
}

impl Outlook {
    pub fn refresh(&mut self, sight: Sight) {
        let (me, clock) = (sight.me(), sight.state.clock);
        self.threats.clear();
        self.prizes.clear();
        self.farthest_prize_steps = 0;

        self.flood = sight
            .state
            .flood(sight.board)
            .filter(|_| me.role == Role::Pac);
        if me.role == Role::Pac {
            self.see_ghosts(sight);
            if sight.state.has_fruit() {
                self.add_prize(sight, sight.maze().fruit_spot(), FRUIT_WORTH);
            }
            for pickup in &sight.state.pickups {
                self.add_prize(sight, pickup.tile, PICKUP_WORTH);
            }
        }
        sight
            .rivals()
            .for_each(|(seat, rival)| self.see_rival(sight, seat, rival));
        // A stand-in has no score to go by.
        if me.score != self.last_meal.0 || me.stand_in {
            self.last_meal = (me.score, clock);
        }
        let starving =
            sight.board.rules.rivalry.is_none() && clock > self.last_meal.1 + LONGEST_FAST_TICKS;
        if starving || me.is_shielded(clock + MARGIN_TICKS) {
            self.threats.clear();
        }
        let level = sight.board.level(sight.state.level);
        let fastest = self
            .threats
            .iter()
            .map(|threat| threat.mover.speed)
            .fold(level.ghost_speed, u16::max);
        self.speeds = (me.mover.speed.into(), fastest.into());
        let useful = !self.threats.is_empty() || sight.board.rules.rivalry.is_some();
        self.pellet_worth = if !self.skill.hunts_people && !self.skill.sated {
            -PELLET_WORTH
        } else if useful && !me.is_powered(clock + MARGIN_TICKS) {
            PELLET_WORTH
        } else {
            1
        };
    }

    fn see_ghosts(&mut self, sight: Sight) {
        let (maze, rules) = (sight.maze(), &sight.board.rules);
        let may_turn_back = rules.hunting == Hunting::ShortestPath;
        for ghost in &sight.state.ghosts {
            let (tile, frightened) = (
                ghost.mover.tile,
                ghost.is_frightened(sight.state.clock + MARGIN_TICKS),
            );
            let dangerous = match ghost.duty {
                // One that rests in the open comes back to life there.
                GhostDuty::Eaten => maze.homeward(tile).is_none() && !maze.is_house(tile),
                _ => !frightened,
            };
            if dangerous {
                self.add_threat(sight, ghost.mover, may_turn_back);
            } else if frightened && ghost.duty == GhostDuty::Roaming && rules.ghost_chain {
                // Without a chain, a ghost is worth more frightened than eaten and back again.
                self.add_prey(sight, ghost.mover, sight.me().power_until);
            }
        }
    }

    fn see_rival(&mut self, sight: Sight, seat: Seat, rival: &Player) {
        let (me, soon) = (sight.me(), sight.state.clock + MARGIN_TICKS);
        let (own, theirs) = (sight.stance(sight.seat, soon), sight.stance(seat, soon));
        if theirs.catches(own) {
            self.add_threat(sight, rival.mover, true);
        } else if me.role == Role::Ghost && rival.is_pac() {
            // A ghost has nothing else to do, so no paca is too far.
            self.prizes.push((ambush(sight, rival.mover), PREY_WORTH));
        } else if own.catches(theirs) && !rival.is_shielded(soon) {
            if rival.person && !self.skill.hunts_people {
                self.add_threat(sight, rival.mover, false);
            } else {
                self.add_prey(sight, rival.mover, me.power_until);
            }
        }
    }

    fn add_threat(&mut self, sight: Sight, mover: Mover, may_turn_back: bool) {
        if estimate(sight.maze(), sight.here(), mover.tile) <= self.skill.threat_steps {
            self.threats.push(Threat {
                mover,
                may_turn_back,
            });
        }
    }

    /// Something to catch, if there is time before `until`.
    fn add_prey(&mut self, sight: Sight, mover: Mover, until: PlayTime) {
        let range =
            (until - sight.state.clock) * u32::from(sight.me().mover.speed) / TILE_UNITS as u32;
        // It runs away, and the corridors wind.
        if 2 * u32::from(estimate(sight.maze(), sight.here(), mover.tile)) <= range {
            self.add_prize(sight, mover.tile, PREY_WORTH);
            self.add_prize(sight, lead(sight.maze(), mover), PREY_WORTH);
        }
    }

    fn add_prize(&mut self, sight: Sight, tile: Tile, worth: i32) {
        let steps = estimate(sight.maze(), sight.here(), tile);
        if steps <= self.skill.detour_steps {
            self.prizes.push((tile, worth));
            self.farthest_prize_steps = self.farthest_prize_steps.max(steps + steps / 2);
        }
    }

    /// Fills `danger` with the steps in which some threat could be on each tile.
    pub fn map_danger(&self, sight: Sight, danger: &mut Distances) {
        let maze = sight.maze();
        // Marked but not spread from, a ghost's own tile keeps the flood from running backward.
        for threat in self.threats.iter().filter(|threat| !threat.may_turn_back) {
            danger.mark(threat.mover.tile, 0);
        }
        let free = self
            .threats
            .iter()
            .filter(|threat| threat.may_turn_back)
            .map(|threat| threat.mover.tile);
        let ahead = self.threats.iter().map(|threat| lead(maze, threat.mover));
        danger.spread_by(maze, ahead.chain(free), |tile, steps| {
            match maze.outward(tile) {
                _ if steps >= THREAT_STEPS => Dirs::NONE,
                Some(way_out) => Dirs::NONE.with(way_out),
                None => maze.exits(tile),
            }
        });
    }

    /// Whether it would be on `tile`, `steps` from now, before any threat.
    #[inline]
    pub fn is_safe(&self, danger: &Distances, tile: Tile, steps: u16) -> bool {
        let (mine, theirs) = self.speeds;
        u32::from(danger.steps(tile)) * mine > u32::from(steps) * theirs
    }

    /// Whether a threat could close the dead end that `tile` lies in before it was out again.
    pub fn is_trap(&self, maze: &Maze, danger: &Distances, tile: Tile, steps: u16) -> bool {
        !self.threats.is_empty() && {
            let (mouth, depth) = maze.dead_end_mouth(tile);
            !self.is_safe(danger, mouth, steps + depth)
        }
    }

    /// What it costs for a route to end on `tile`.
    #[inline]
    pub fn flood_cost(&self, sight: Sight, tile: Tile) -> i32 {
        let steps = self
            .flood
            .map_or(0, |flood| flood.steps_to_safety(sight.maze(), tile));
        OFF_DRY_GROUND_COST * i32::from(steps)
    }

    #[inline]
    pub fn worth(&self, sight: Sight, tile: Tile, sees_food: bool) -> i32 {
        if self
            .flood
            .is_some_and(|flood| flood.covers(sight.maze(), tile))
        {
            return -WATER_COST;
        }
        let prizes = self
            .prizes
            .iter()
            .map(|&(at, worth)| if at == tile { worth } else { 0 });
        let food = match sight.maze().cell(tile) {
            _ if !sees_food
                || sight.me().role == Role::Ghost
                || !sight.state.food.contains(tile) =>
            {
                0
            }
            Cell::Power => self.pellet_worth,
            _ => DOT_POINTS as i32,
        };
        let worth = food + prizes.sum::<i32>();
        if self.skill.sated && sight.me().role == Role::Pac {
            -worth / SATED_DIVISOR
        } else {
            worth
        }
    }
}

/// Where to cut off a paca that follows the food, since a chase at equal speed never ends.
fn ambush(sight: Sight, prey: Mover) -> Tile {
    let maze = sight.maze();
    let (mut tile, mut heading) = (lead(maze, prey), prey.exit.unwrap_or(prey.dir));
    for steps in 1..AMBUSH_STEPS {
        let in_time = estimate(maze, sight.here(), tile) <= steps;
        match sight
            .likely_turn(tile, heading)
            .filter(|_| prey.exit.is_some() && !in_time)
        {
            Some(turn) => (tile, heading) = (maze.neighbour(tile, turn), turn),
            None => break,
        }
    }
    // Once it is there, it goes to meet them.
    if tile == sight.here() {
        prey.tile
    } else {
        tile
    }
}

/// The tile that a mover is heading into.
fn lead(maze: &Maze, mover: Mover) -> Tile {
    mover
        .exit
        .map_or(mover.tile, |exit| maze.neighbour(mover.tile, exit))
}
