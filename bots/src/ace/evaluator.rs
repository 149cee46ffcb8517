//! How good a future is: the points that it has won, and an estimate of those within its reach.
//!
//! All worth is in points of score, discounted by each tile of delay.

use super::others::{RivalReach, ghost_risk};
use super::rollout::LegEnd;
use crate::pilot::{Leg, Sight};
use pacarena_shared::game::{DOT_POINTS, GhostDuty, Mover, Player, State, TILE_UNITS};
use pacarena_shared::maze::Cell;
use pacarena_shared::maze::paths::{Distances, estimate};
use pacarena_shared::units::{Dirs, PlayTime, Tick, Tile, seconds};

/// What is left of a prize after one tile of delay. Among others, the future is less sure.
const DISCOUNT_ALONE: f32 = 0.98;
const DISCOUNT_IN_COMPANY: f32 = 0.95;

const LIFE_WORTH: f32 = 100_000.0;
/// Where lives are unlimited: the time lost, on top of the share of the score.
const RESPAWN_COST: f32 = 300.0;
const CLEARING_WORTH: f32 = 300.0;
/// Food doubles in worth for each such time without any. In the end it outweighs a life, which
/// is what some dots cost.
const APPETITE_TICKS: Tick = seconds(8);
const MOST_APPETITE_DOUBLINGS: u32 = 20;
/// Added to a team's dot for each tile that it lies down a dead end: these go first, while
/// there are pellets to cover the way back.
const DEAD_END_WORTH: f32 = 10.0;
/// Where ghosts are not worth hunting, a pellet is only cover. This is the cost of each tick of
/// the last one's that it cuts short.
const WASTED_FRIGHT_COST: f32 = 0.08;

/// These two keep it from dithering between plans of about equal worth.
const REVERSAL_COST: f32 = 12.0;
const LOYALTY_WORTH: f32 = 2.0;
/// For each step between it and the nearest food, until it has eaten.
const HUNGER_COST: f32 = 2.0;

/// What a team's pellet could bring at a better moment: more than a chain of three ghosts.
const PELLET_RESERVE: f32 = 1500.0;
/// It stops waiting for that moment over this long with nothing eaten.
const PELLET_PATIENCE_TICKS: Tick = seconds(8);
/// Among rivals, a pellet that it leaves is one that they take.
const PELLET_DENIAL_WORTH: f32 = 300.0;
/// On top of its points, since fruit is the one prize that will not wait.
const FRUIT_URGENCY: f32 = 600.0;
/// On top of any points that a pick-up brings.
const PICKUP_WORTH: f32 = 150.0;
/// For each leg, and each step between it and ground that the flood will spare.
const OFF_DRY_GROUND_COST: f32 = 4.0;
/// The first ghost of a chain, for estimates only: points come from playing the game.
const GHOST_WORTH: f32 = 200.0;
/// How much of a prize that is within reach counts before it is taken.
const HOPE: f32 = 0.7;
/// How much of food counts when a rival is nearer to it.
const CONTESTED_SHARE: f32 = 0.5;
/// What a future has won so far.
#[derive(Clone, Copy)]
pub(super) struct Gains {
    pub value: f32,
    /// The present worth of a point won at its end.
    weight: f32,
    legs: u16,
    has_eaten: bool,
}

impl Gains {
    pub fn opening(reverses: bool, incumbent: bool) -> Gains {
        let value = f32::from(incumbent) * LOYALTY_WORTH - f32::from(reverses) * REVERSAL_COST;
        Gains {
            value,
            weight: 1.0,
            legs: 0,
            has_eaten: false,
        }
    }
}

/// What is known at the start of a search.
pub(super) struct Evaluator<'a> {
    start: Sight<'a>,
    discount: f32,
    death_cost: f32,
    /// On top of its points. It is negative where pellets are better saved.
    pellet_worth: f32,
    to_food: Distances,
    appetite: f32,
    to_fruit: Distances,
    reach: Option<RivalReach>,
}

impl<'a> Evaluator<'a> {
    /// `fast_ticks` is how long nothing has been eaten.
    pub fn new(start: Sight<'a>, fast_ticks: Tick) -> Self {
        let Sight { board, state, .. } = start;
        let maze = start.maze();
        let mut to_food = Distances::from(
            maze,
            state.food.iter().filter(|&at| maze.cell(at) == Cell::Dot),
        );
        if !to_food.reaches(start.here()) {
            to_food.spread(maze, state.food.iter());
        }
        let death_cost = match (board.rules.lives, board.rules.rivalry) {
            (None, Some(rivalry)) => RESPAWN_COST + share(start.me().score, rivalry.bite_percent),
            _ => LIFE_WORTH,
        };
        let patience =
            PELLET_PATIENCE_TICKS.saturating_sub(fast_ticks) as f32 / PELLET_PATIENCE_TICKS as f32;
        let reserve =
            PELLET_RESERVE * f32::from(board.level(state.level).fright_ticks > 0) * patience;
        Evaluator {
            start,
            discount: if board.is_solo() {
                DISCOUNT_ALONE
            } else {
                DISCOUNT_IN_COMPANY
            },
            death_cost,
            pellet_worth: match board.rules.rivalry {
                Some(_) => PELLET_DENIAL_WORTH,
                None => -reserve,
            },
            to_food,
            appetite: (1 << (fast_ticks / APPETITE_TICKS).min(MOST_APPETITE_DOUBLINGS)) as f32,
            to_fruit: Distances::from(maze, [maze.fruit_spot()]),
            reach: board.rules.rivalry.map(|_| RivalReach::new(start)),
        }
    }

    /// Whether it is worth trying to turn back on entering `tile` rather than go `onward`.
    pub fn may_turn_back(&self, sight: Sight, tile: Tile, mut onward: Dirs) -> bool {
        const CLOSE_STEPS: u16 = 3;
        let (maze, state) = (sight.maze(), sight.state);
        let ends_a_row = state.food.contains(tile)
            && !onward.any(|dir| state.food.contains(maze.neighbour(tile, dir)));
        ends_a_row
            || maze.cell(tile) == Cell::Power
            || (state.has_fruit() && tile == maze.fruit_spot())
            || state
                .ghosts
                .iter()
                .any(|ghost| estimate(maze, tile, ghost.mover.tile) <= CLOSE_STEPS)
    }

    /// Adds to `gains` what happened in one leg, from `before` to `after`.
    pub fn settle(
        &self,
        gains: Gains,
        before: &State,
        after: Sight,
        leg_end: LegEnd,
        reverses: bool,
    ) -> Gains {
        let (was, me) = (&before.players[usize::from(after.seat)], after.me());
        let legs = gains.legs + 1;
        let ate = (me.tally.dots, me.tally.pellets) != (was.tally.dots, was.tally.pellets);
        let mut gain = if ate {
            self.meal_worth(was, after)
        } else {
            0.0
        };
        // Without a chain the game is only there to be won, and eaten ghosts come back dangerous.
        if after.board.rules.ghost_chain {
            gain += me.score.saturating_sub(was.score) as f32;
            gain += f32::from(me.tally.fruit != was.tally.fruit) * FRUIT_URGENCY;
            gain += f32::from(me.tally.pickups != was.tally.pickups) * PICKUP_WORTH;
        }
        let reach = self.reach.as_ref();
        if reach.is_some_and(|reach| reach.is_beaten_to(after.here(), legs)) {
            gain *= CONTESTED_SHARE;
        }
        gain -= f32::from(reverses) * REVERSAL_COST;
        if let Some(flood) = after.state.flood(after.board) {
            gain -=
                OFF_DRY_GROUND_COST * f32::from(flood.steps_to_safety(after.maze(), after.here()));
        }
        gain += match leg_end {
            LegEnd::Caught => -self.death_cost,
            LegEnd::Finished => CLEARING_WORTH,
            _ if after.board.is_solo() || me.is_shielded(after.state.clock) => 0.0,
            _ => {
                let hunter_risk = reach.map_or(0.0, |reach| reach.hunter_risk(after, legs));
                -self.death_cost * (hunter_risk + ghost_risk(after))
            }
        };
        let weight = gains.weight * self.discount;
        let has_eaten = gains.has_eaten || ate;
        Gains {
            value: gains.value + gain * weight,
            weight,
            legs,
            has_eaten,
        }
    }

    /// What the food just eaten is worth, beyond any points that are counted for it.
    fn meal_worth(&self, was: &Player, after: Sight) -> f32 {
        let rules = &after.board.rules;
        let depth = if rules.rivalry.is_none() {
            after.maze().dead_end_mouth(after.here()).1
        } else {
            0
        };
        let progress = DOT_POINTS as f32 * (self.appetite - f32::from(rules.ghost_chain))
            + DEAD_END_WORTH * f32::from(depth);
        match after.me().tally.pellets == was.tally.pellets {
            true => progress,
            false if rules.ghost_chain => progress + self.pellet_worth,
            false => progress - WASTED_FRIGHT_COST * (was.power_until - after.state.clock) as f32,
        }
    }

    /// The value of the gains, and the hope of more on leaving by `leg`.
    pub fn promise(&self, gains: Gains, sight: Sight, leg: Leg) -> f32 {
        let (maze, state) = (sight.maze(), sight.state);
        let ahead = maze.neighbour(leg.tile, leg.exit);
        let mut hope = f32::from(state.food.contains(ahead)) * DOT_POINTS as f32;
        if state.has_fruit()
            && let Some(fruit) = sight.board.level(state.level).fruit
        {
            let steps = self.to_fruit.steps(ahead);
            if f32::from(steps) < range(sight, state.fruit_until) {
                hope += (fruit.points as f32 + FRUIT_URGENCY) * self.after(steps);
            }
        }
        if sight.me().is_powered(state.clock) && sight.board.rules.ghost_chain {
            hope += self.prey_in_reach(sight, ahead);
        }
        if let Some(reach) = &self.reach
            && sight.me().tally.pellets == self.start.me().tally.pellets
        {
            hope += self.pellet_worth * self.after(reach.to_pellet.steps(ahead));
        }
        let hunger = self
            .to_food
            .get(ahead)
            .filter(|_| !gains.has_eaten)
            .unwrap_or(0);
        gains.value + HOPE * hope * gains.weight - HUNGER_COST * self.appetite * f32::from(hunger)
    }

    /// The worth of the frightened ghosts and the rivals that it may catch before its power ends.
    fn prey_in_reach(&self, sight: Sight, from: Tile) -> f32 {
        let (me, clock, rules) = (sight.me(), sight.state.clock, &sight.board.rules);
        let range = range(sight, me.power_until);
        // Corridors wind and prey runs, so the chase is about twice as long as the crow flies.
        let chance = |mover: &Mover| {
            let steps = 2 * estimate(sight.maze(), from, mover.tile);
            (1.0 - f32::from(steps) / range).max(0.0) * self.after(steps / 2)
        };
        let ghosts = sight.state.ghosts.iter();
        let frightened =
            ghosts.filter(|ghost| ghost.duty == GhostDuty::Roaming && ghost.is_frightened(clock));
        let mut next_worth = GHOST_WORTH * f32::from(1_u8 << me.chain.min(3));
        let mut worth = 0.0;
        for chance in frightened.map(|ghost| chance(&ghost.mover)) {
            worth += next_worth * chance;
            next_worth *= 1.0 + chance;
        }
        let Some(rivalry) = rules.rivalry else {
            return worth;
        };
        let own = sight.stance(sight.seat, clock);
        let rivals = sight.rivals().filter(|&(seat, rival)| {
            own.catches(sight.stance(seat, clock)) && !rival.is_shielded(clock)
        });
        let bite =
            |rival: &Player| rivalry.bite_points as f32 + share(rival.score, rivalry.bite_percent);
        worth
            + rivals
                .map(|(_, rival)| CONTESTED_SHARE * bite(rival) * chance(&rival.mover))
                .sum::<f32>()
    }

    /// What a point is worth after `steps` more tiles. Unlike `powi`, it is the same everywhere.
    fn after(&self, steps: u16) -> f32 {
        let decay = (1.0 - self.discount) * f32::from(steps);
        1.0 / (1.0 + decay + decay * decay / 2.0)
    }
}

fn share(score: u32, percent: u32) -> f32 {
    score as f32 * percent as f32 / 100.0
}

/// How many tiles the player can cover before `deadline`.
fn range(sight: Sight, deadline: PlayTime) -> f32 {
    (deadline - sight.state.clock) as f32 * f32::from(sight.me().mover.speed) / TILE_UNITS as f32
}
