//! Turns a planner's route into key presses: as few as possible, each as early as possible.
//!
//! A turn is asked for as soon as no earlier turning could take it by mistake. Clients then hear
//! of it before it happens, and never have to correct their picture of the bot.

use std::cell::RefCell;

use super::bot::{Bot, Decision};
use pacarena_shared::bot::Intent;
use pacarena_shared::game::{Board, Mover, Phase, Player, Role, Stance, State};
use pacarena_shared::maze::Maze;
use pacarena_shared::maze::paths::Distances;
use pacarena_shared::units::{Dir, Dirs, PlayTime, Seat, Tick, Tile};

/// How often a bot that cannot move looks whether that has changed.
const IDLE_TICKS: Tick = 10;
/// The longest that it goes without a look during play.
const LONGEST_REST_TICKS: Tick = 20;
/// How many tiles of its route a bot may have passed unawares, when it is asked late.
const MOST_MISSED_LEGS: usize = 3;
/// The least time between two reversals. A trapped bot would otherwise shiver on a tile's edge.
const STEADY_TICKS: Tick = 8;
/// How much of a route spectators are shown.
const SHOWN_LEGS: usize = 32;

/// A tile of a route, and the way out of it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Leg {
    pub tile: Tile,
    pub exit: Dir,
}

/// The game from one seat.
#[derive(Clone, Copy)]
pub(super) struct Sight<'a> {
    pub board: &'a Board,
    pub state: &'a State,
    pub seat: Seat,
}

impl<'a> Sight<'a> {
    pub fn maze(self) -> &'a Maze {
        &self.board.maze
    }

    pub fn me(self) -> &'a Player {
        &self.state.players[usize::from(self.seat)]
    }

    pub fn here(self) -> Tile {
        self.me().mover.tile
    }

    /// The tiles of the ghosts that could catch a paca now, those that rivals steer included.
    pub fn deadly_ghosts(self) -> impl Iterator<Item = Tile> {
        let clock = self.state.clock;
        let ghosts = self
            .state
            .ghosts
            .iter()
            .filter(move |ghost| ghost.is_dangerous(clock));
        let steered = self
            .rivals()
            .map(|(_, rival)| rival)
            .filter(move |rival| rival.role == Role::Ghost && !rival.is_frightened(clock));
        let tiles = ghosts.map(|ghost| ghost.mover.tile);
        tiles.chain(steered.map(|rival| rival.mover.tile))
    }

    /// How someone else who enters `tile` with a `heading` will probably leave it: for food.
    pub fn likely_turn(self, tile: Tile, heading: Dir) -> Option<Dir> {
        let onward = self.maze().exits(tile).without(heading.opposite());
        let has_food = |dir| self.state.food.contains(self.maze().neighbour(tile, dir));
        onward.max_by_key(|&dir| (has_food(dir), dir == heading))
    }

    /// How a seat would meet others at `clock`.
    pub fn stance(self, seat: Seat, clock: PlayTime) -> Stance {
        self.state.stance(self.board, seat, clock)
    }

    /// The players of other sides who are on the board.
    pub fn rivals(self) -> impl Iterator<Item = (Seat, &'a Player)> {
        let side = self.board.side(self.seat);
        let seated = (0..).zip(&self.state.players);
        seated.filter(move |&(seat, player)| self.board.side(seat) != side && player.is_alive())
    }
}

/// The part of a bot that decides where to go.
pub(super) trait Planner: Send {
    /// Called about once a tile. `route` is what is left of the last plan, starting on the
    /// player's tile, or else is empty. A new route must begin with one of `ways`.
    fn revise(&mut self, sight: Sight, ways: Dirs, route: &mut Vec<Leg>);

    /// What the route is for.
    fn target(&self) -> Option<Tile>;
}

#[derive(Clone)]
pub(super) struct Pilot<P> {
    planner: P,
    route: Vec<Leg>,
    /// Until this it does not turn back again.
    steady_until: PlayTime,
}

impl<P> Pilot<P> {
    pub fn new(planner: P) -> Self {
        Self {
            planner,
            route: Vec::new(),
            steady_until: PlayTime::START,
        }
    }

    fn ways(&self, sight: Sight) -> Dirs {
        let exits = sight.maze().exits(sight.here());
        let onward = exits.without(sight.me().mover.dir.opposite());
        if sight.state.clock < self.steady_until && !onward.is_empty() {
            onward
        } else {
            exits
        }
    }
}

impl<P: Planner> Bot for Pilot<P> {
    fn think(&mut self, board: &Board, state: &State, seat: Seat) -> Decision {
        let sight = Sight { board, state, seat };
        if !sight.me().is_alive() {
            self.route.clear();
        }
        if let Some(rest) = enforced_rest(sight) {
            return rest;
        }
        let mut legs = self.route.iter().take(MOST_MISSED_LEGS + 1);
        let passed = legs.position(|leg| leg.tile == sight.here());
        self.route.drain(..passed.unwrap_or(self.route.len()));
        if passed != Some(0) {
            self.planner
                .revise(sight, self.ways(sight), &mut self.route);
        }
        let decision = follow(sight, &self.route);
        if decision.steer == Some(sight.me().mover.dir.opposite()) {
            self.steady_until = state.clock + STEADY_TICKS;
        }
        decision
    }

    fn intent(&self) -> Intent {
        let route: Vec<Tile> = self
            .route
            .iter()
            .take(SHOWN_LEGS)
            .map(|leg| leg.tile)
            .collect();
        Intent {
            target: self.planner.target().filter(|_| !route.is_empty()),
            route,
        }
    }
}

/// The decision to wait, while there is no point in steering.
#[inline]
pub(super) fn enforced_rest(sight: Sight) -> Option<Decision> {
    let ticks = match sight.state.phase {
        Phase::Playing if sight.me().is_alive() => return None,
        Phase::Countdown { until } | Phase::Halted { until, .. } => {
            until.saturating_sub(sight.state.tick)
        }
        _ => IDLE_TICKS,
    };
    Some(Decision {
        steer: None,
        rest_ticks: ticks.max(1),
    })
}

/// Presses `wish` unless it is held already, and rests until the next tile.
#[inline]
pub(super) fn press(mover: &Mover, wish: Dir, clock: PlayTime) -> Decision {
    let rest_ticks = match mover.exit {
        Some(_) => (mover.due - clock).clamp(1, LONGEST_REST_TICKS),
        None => IDLE_TICKS,
    };
    Decision {
        steer: (wish != mover.wanted).then_some(wish),
        rest_ticks,
    }
}

/// What keeps the player on a route that starts on its tile.
#[inline]
pub(super) fn follow(sight: Sight, route: &[Leg]) -> Decision {
    let (mover, clock) = (&sight.me().mover, sight.state.clock);
    let Some(&Leg { exit, .. }) = route.first() else {
        return press(mover, mover.wanted, clock);
    };
    if mover.exit != Some(exit) {
        // A change of course changes when the next tile is due.
        return Decision {
            rest_ticks: 1,
            ..press(mover, exit, clock)
        };
    }
    let straight = route.iter().take_while(|leg| leg.exit == exit).count();
    let next_turn = route.get(straight).map(|leg| leg.exit).filter(|&turn| {
        let taken_too_soon = |leg: &Leg| sight.maze().exits(leg.tile).contains(turn);
        mover.dir == exit
            && turn != exit.opposite()
            && !route[..straight].iter().any(taken_too_soon)
    });
    press(mover, next_turn.unwrap_or(exit), clock)
}

/// Replaces `route` with the way from the source of `distances` to `goal`.
pub(super) fn retrace(maze: &Maze, distances: &Distances, goal: Tile, route: &mut Vec<Leg>) {
    route.clear();
    let mut tile = goal;
    while let Some(back) = distances.downhill(maze, tile, maze.exits(tile)) {
        tile = maze.neighbour(tile, back);
        route.push(Leg {
            tile,
            exit: back.opposite(),
        });
    }
    route.reverse();
}

/// Lends two empty distance maps. They belong to the thread, so that a room's bots stay small.
pub(super) fn with_maps<T>(maze: &Maze, work: impl FnOnce(&mut [Distances; 2]) -> T) -> T {
    thread_local!(static MAPS: RefCell<[Distances; 2]> = RefCell::default());
    MAPS.with_borrow_mut(|maps| {
        maps.iter_mut().for_each(|map| map.reset(maze));
        work(maps)
    })
}
