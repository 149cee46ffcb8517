//! Beam search over routes, a tile at a time.
//!
//! Each layer keeps the best few futures, but only one or two for each tile and heading. Without
//! that, all of them would be variants of one idea, and one ghost could end them all.

use std::cell::RefCell;

use super::judge::{Account, Judge};
use super::rehearsal::{Fate, drive};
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
    account: Account,
    promise: f32,
    /// Its last leg, among the footprints.
    footprint: usize,
    /// Its state, among those of its layer.
    slot: usize,
    legs_since_reversal: u8,
    /// It has followed the old plan so far, and is never dropped: that plan is known to be safe.
    incumbent: bool,
}

#[derive(Clone, Copy)]
struct Footprint {
    leg: Leg,
    before: Option<usize>,
    gain: f32,
}

/// Memory that is kept between searches only to save allocating it.
#[derive(Default)]
struct Workspace {
    states: Vec<State>,
    next_states: Vec<State>,
    footprints: Vec<Footprint>,
}

struct Search<'a> {
    sight: Sight<'a>,
    judge: &'a Judge<'a>,
    old_route: &'a [Leg],
    space: &'a mut Workspace,
    /// The best of the futures that have ended, and whether it was caught.
    best_ending: Option<(Future, bool)>,
}

/// The most promising route that begins with one of `ways`. `old_route` is among those weighed.
pub(super) fn search(
    sight: Sight,
    ways: Dirs,
    judge: &Judge,
    effort: Effort,
    old_route: &[Leg],
) -> Plan {
    thread_local!(static SPACE: RefCell<Workspace> = RefCell::default());
    SPACE.with_borrow_mut(|space| {
        space.footprints.clear();
        let mut search = Search {
            sight,
            judge,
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
            let account = Account::opening(reverses, incumbent);
            let footprint = self.step_on(leg, None, 0.0);
            let legs_since_reversal = if reverses { 0 } else { REVERSAL_GAP_LEGS };
            Future {
                leg,
                account,
                promise: 0.0,
                footprint,
                slot: 0,
                legs_since_reversal,
                incumbent,
            }
        };
        ways.map(start).collect()
    }

    fn step_on(&mut self, leg: Leg, before: Option<usize>, gain: f32) -> usize {
        self.space.footprints.push(Footprint { leg, before, gain });
        self.space.footprints.len() - 1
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
            || (rested && self.judge.may_turn_back(sight, tile, exits.without(back)))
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
            let fate = drive(board, state, seat, [future.leg, leg]);
            let reverses = exit == future.leg.exit.opposite();
            let by_choice = reverses && board.maze.exits(tile).len() > 1;
            let sight = Sight {
                state,
                ..self.sight
            };
            let account = self
                .judge
                .settle(future.account, before, sight, fate, by_choice);
            let promise = match fate {
                Fate::Arrived => self.judge.promise(account, sight, leg),
                _ => account.value,
            };
            let child = Future {
                leg,
                account,
                promise,
                footprint: self.step_on(
                    leg,
                    Some(future.footprint),
                    account.value - future.account.value,
                ),
                slot,
                legs_since_reversal: if reverses {
                    0
                } else {
                    future.legs_since_reversal.saturating_add(1)
                },
                incumbent: future.incumbent && self.old_route.get(depth) == Some(&leg),
            };
            match fate {
                Fate::Arrived => next.push(child),
                Fate::Caught | Fate::Finished => self.end(child, fate == Fate::Caught),
                Fate::Astray => {}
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
        let footprints = &self.space.footprints;
        let last = self
            .best_ending
            .map(|(future, _)| footprints[future.footprint]);
        let mut trail: Vec<Footprint> =
            std::iter::successors(last, |step| Some(footprints[step.before?])).collect();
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
