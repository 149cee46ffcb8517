//! Beam search over routes, a tile at a time.
//!
//! Each layer keeps the best few futures, but only one or two for each tile and heading. Without
//! that, all of them would be variants of one idea, and one ghost could end them all.

use std::cell::RefCell;

use super::evaluator::{Evaluator, Gains};
use super::rollout::{LegEnd, drive};
use crate::pilot::{Leg, Sight};
use pacarena_shared::game::State;
use pacarena_shared::units::{Dir, Dirs, Tile};

/// Futures of the search for each one that may share a tile and heading.
const WIDTH_PER_TWIN: usize = 16;
/// Tiles between two reversals. Quicker ones would pass layers of the search without passing time.
const REVERSAL_GAP_LEGS: u8 = 3;
/// Even the most crowded game is searched this much.
const LEAST: Effort = Effort {
    width: 5,
    depth: 14,
    keep_legs: 1,
};

#[derive(Clone, Copy, Debug)]
pub(super) struct Effort {
    /// Futures kept in each layer.
    pub width: usize,
    /// Tiles to look ahead.
    pub depth: usize,
    /// Tiles to drive before searching again.
    pub keep_legs: usize,
}

impl Effort {
    /// About a `parts`th of the work.
    pub fn divided(self, parts: usize) -> Effort {
        Effort {
            width: (self.width / parts).max(LEAST.width),
            depth: (self.depth * 4 / (parts + 3)).max(LEAST.depth),
            keep_legs: (self.keep_legs + parts / 4).min(LEAST.depth),
        }
    }
}

pub(super) struct Plan {
    pub route: Vec<Leg>,
    /// The richest spot on the route.
    pub target: Option<Tile>,
    /// Whether it ends in being caught.
    pub doomed: bool,
}

/// A route so far. Its state, just after entering the tile of `leg`, is kept apart.
#[derive(Clone, Copy)]
struct Future {
    leg: Leg,
    gains: Gains,
    promise: f32,
    /// Its last leg, among the path nodes.
    path_node: usize,
    /// Its state, among those of its layer.
    slot: usize,
    legs_since_reversal: u8,
    /// It has followed the old plan so far, and is never dropped: that plan is known to be safe.
    incumbent: bool,
}

#[derive(Clone, Copy)]
struct PathNode {
    leg: Leg,
    before: Option<usize>,
    gain: f32,
}

/// Memory that is kept between searches only to save allocating it.
#[derive(Default)]
struct Workspace {
    states: Vec<State>,
    next_states: Vec<State>,
    path_nodes: Vec<PathNode>,
}

struct Search<'a> {
    sight: Sight<'a>,
    evaluator: &'a Evaluator<'a>,
    old_route: &'a [Leg],
    space: &'a mut Workspace,
    /// The best of the futures that have ended, and whether it was caught.
    best_ending: Option<(Future, bool)>,
}

/// The most promising route that begins with one of `ways`. `old_route` is among those weighed.
pub(super) fn search(
    sight: Sight,
    ways: Dirs,
    evaluator: &Evaluator,
    effort: Effort,
    old_route: &[Leg],
) -> Plan {
    thread_local!(static SPACE: RefCell<Workspace> = RefCell::default());
    SPACE.with_borrow_mut(|space| {
        space.path_nodes.clear();
        let mut search = Search {
            sight,
            evaluator,
            old_route,
            space,
            best_ending: None,
        };
        let (mut layer, mut next) = (search.first_layer(ways), Vec::new());
        for depth in 1..=effort.depth {
            for future in layer.drain(..) {
                search.expand(future, depth, &mut next);
            }
            std::mem::swap(&mut search.space.states, &mut search.space.next_states);
            select(&mut next, effort.width, &mut layer);
        }
        for future in layer {
            search.end(future, false);
        }
        search.plan()
    })
}

/// Moves the best of `candidates` to `kept`, with few twins among them.
fn select(candidates: &mut Vec<Future>, width: usize, kept: &mut Vec<Future>) {
    candidates.sort_by(|one, other| other.promise.total_cmp(&one.promise));
    for future in candidates.drain(..) {
        let twins = || kept.iter().filter(|other| other.leg == future.leg).count();
        if future.incumbent || (kept.len() < width && twins() < width.div_ceil(WIDTH_PER_TWIN)) {
            kept.push(future);
        }
    }
}

fn store(states: &mut Vec<State>, slot: usize, state: &State) {
    match states.get_mut(slot) {
        Some(old) => old.clone_from(state),
        None => states.push(state.clone()),
    }
}

impl Search<'_> {
    fn first_layer(&mut self, ways: Dirs) -> Vec<Future> {
        store(&mut self.space.states, 0, self.sight.state);
        let (tile, heading) = (self.sight.here(), self.sight.me().mover.dir);
        let start = |exit: Dir| {
            let leg = Leg { tile, exit };
            let incumbent = self.old_route.first() == Some(&leg);
            let reverses = exit == heading.opposite();
            let gains = Gains::opening(reverses, incumbent);
            let path_node = self.step_on(leg, None, 0.0);
            let legs_since_reversal = if reverses { 0 } else { REVERSAL_GAP_LEGS };
            Future {
                leg,
                gains,
                promise: 0.0,
                path_node,
                slot: 0,
                legs_since_reversal,
                incumbent,
            }
        };
        ways.map(start).collect()
    }

    fn step_on(&mut self, leg: Leg, before: Option<usize>, gain: f32) -> usize {
        self.space.path_nodes.push(PathNode { leg, before, gain });
        self.space.path_nodes.len() - 1
    }

    /// The ways out of `tile` that are worth trying. Turning back is tried only where it tends
    /// to pay, since it would otherwise double the work.
    fn choices(&self, future: &Future, tile: Tile, depth: usize) -> Dirs {
        let (maze, state) = (self.sight.maze(), &self.space.states[future.slot]);
        let (exits, back) = (maze.exits(tile), future.leg.exit.opposite());
        let planned = future.incumbent
            && self
                .old_route
                .get(depth)
                .is_some_and(|leg| leg.exit == back);
        let rested = future.legs_since_reversal >= REVERSAL_GAP_LEGS;
        let sight = Sight {
            state,
            ..self.sight
        };
        if exits.len() == 1
            || planned
            || (rested
                && self
                    .evaluator
                    .may_turn_back(sight, tile, exits.without(back)))
        {
            exits
        } else {
            exits.without(back)
        }
    }

    fn expand(&mut self, future: Future, depth: usize, next: &mut Vec<Future>) {
        let Sight { board, seat, .. } = self.sight;
        let tile = board.maze.neighbour(future.leg.tile, future.leg.exit);
        for exit in self.choices(&future, tile, depth) {
            let (leg, slot) = (Leg { tile, exit }, next.len());
            let before = &self.space.states[future.slot];
            store(&mut self.space.next_states, slot, before);
            let state = &mut self.space.next_states[slot];
            let leg_end = drive(board, state, seat, [future.leg, leg]);
            let reverses = exit == future.leg.exit.opposite();
            let by_choice = reverses && board.maze.exits(tile).len() > 1;
            let sight = Sight {
                state,
                ..self.sight
            };
            let gains = self
                .evaluator
                .settle(future.gains, before, sight, leg_end, by_choice);
            let promise = match leg_end {
                LegEnd::Arrived => self.evaluator.promise(gains, sight, leg),
                _ => gains.value,
            };
            let child = Future {
                leg,
                gains,
                promise,
                path_node: self.step_on(
                    leg,
                    Some(future.path_node),
                    gains.value - future.gains.value,
                ),
                slot,
                legs_since_reversal: if reverses {
                    0
                } else {
                    future.legs_since_reversal.saturating_add(1)
                },
                incumbent: future.incumbent && self.old_route.get(depth) == Some(&leg),
            };
            match leg_end {
                LegEnd::Arrived => next.push(child),
                LegEnd::Caught | LegEnd::Finished => self.end(child, leg_end == LegEnd::Caught),
                LegEnd::Astray => {}
            }
        }
    }

    fn end(&mut self, future: Future, caught: bool) {
        if self
            .best_ending
            .is_none_or(|(best, _)| future.promise > best.promise)
        {
            self.best_ending = Some((future, caught));
        }
    }

    fn plan(&self) -> Plan {
        let path_nodes = &self.space.path_nodes;
        let last = self
            .best_ending
            .map(|(future, _)| path_nodes[future.path_node]);
        let mut trail: Vec<PathNode> =
            std::iter::successors(last, |step| Some(path_nodes[step.before?])).collect();
        let richest = trail
            .iter()
            .max_by(|one, other| one.gain.total_cmp(&other.gain));
        let target = richest.map(|step| step.leg.tile);
        trail.reverse();
        let route = trail.into_iter().map(|step| step.leg).collect();
        Plan {
            route,
            target,
            doomed: self.best_ending.is_none_or(|(_, caught)| caught),
        }
    }
}
