//! `ace`: looks far ahead by playing the real game.
//!
//! A beam search tries routes on copies of the state, and an evaluator says how promising each
//! copy is. Only the start of the best route is driven before searching again, so there is always
//! a long stretch ahead that is known to be safe.

mod beam;
mod evaluator;
mod others;
mod rollout;

use super::careful::Careful;
use super::pilot::{Leg, Planner, Sight};
use beam::Effort;
use evaluator::Evaluator;
use pacarena_shared::dice::Dice;
use pacarena_shared::game::Role;
use pacarena_shared::game::rules::Hunting;
use pacarena_shared::units::{Dirs, PlayTime, Tile};

/// Alone, the future is certain, so it pays to look far and to keep to the plan.
const ALONE: Effort = Effort {
    width: 56,
    depth: 64,
    keep_legs: 12,
};
/// Ghosts that find shortest paths cost several times as much to play.
const ALONE_IN_LABYRINTH: Effort = Effort {
    width: 28,
    depth: 48,
    keep_legs: 10,
};
/// Other players soon make any plan stale.
const IN_COMPANY: Effort = Effort {
    width: 18,
    depth: 30,
    keep_legs: 3,
};
/// The actors for which those efforts are meant. With more, each step of a search costs more.
const USUAL_ACTORS: usize = 10;
/// How much wider it searches again when every route ends in being caught.
const TRAPPED_WIDENING: usize = 3;

#[derive(Clone)]
pub(super) struct Ace {
    /// As a ghost it has only to chase, which needs no look-ahead.
    chaser: Careful,
    legs_until_search: usize,
    target: Option<Tile>,
    /// The food left, and when that last changed.
    last_meal: (u16, PlayTime),
}

impl Ace {
    pub fn new(dice: Dice) -> Self {
        Self {
            chaser: Careful::new(dice),
            legs_until_search: 0,
            target: None,
            last_meal: (0, PlayTime::START),
        }
    }

    fn search(&mut self, sight: Sight, ways: Dirs, route: &mut Vec<Leg>) {
        let effort = effort(sight);
        let evaluator = Evaluator::new(sight, sight.state.clock - self.last_meal.1);
        let mut plan = beam::search(sight, ways, &evaluator, effort, route);
        if plan.doomed {
            let width = effort.width * TRAPPED_WIDENING;
            plan = beam::search(sight, ways, &evaluator, Effort { width, ..effort }, route);
        }
        self.legs_until_search = effort.keep_legs;
        self.target = plan.target;
        *route = plan.route;
    }
}

impl Planner for Ace {
    fn revise(&mut self, sight: Sight, ways: Dirs, route: &mut Vec<Leg>) {
        // A stand-in earns nothing, so every route would look alike to the search.
        if sight.me().role == Role::Ghost || sight.me().stand_in {
            self.chaser.look(sight, ways, route);
            self.target = self.chaser.target();
            return;
        }
        if sight.state.food_left != self.last_meal.0 {
            self.last_meal = (sight.state.food_left, sight.state.clock);
        }
        self.legs_until_search = self.legs_until_search.saturating_sub(1);
        if self.legs_until_search == 0 || route.is_empty() || rollout::ends_badly(sight, route) {
            self.search(sight, ways, route);
        }
    }

    fn target(&self) -> Option<Tile> {
        self.target
    }
}

/// Counted in steps of the search and not by the clock, so that a game repeats exactly.
fn effort(sight: Sight) -> Effort {
    let usual = match (sight.board.is_solo(), sight.board.rules.hunting) {
        (true, Hunting::ByKind) => ALONE,
        (true, Hunting::ShortestPath) => ALONE_IN_LABYRINTH,
        (false, _) => IN_COMPANY,
    };
    let actors = sight.state.players.len() + sight.state.ghosts.len();
    usual.divided(actors.div_ceil(USUAL_ACTORS))
}
