//! All that changes during a round.

use serde::{Deserialize, Serialize};

use super::board::Board;
use super::ghost::Ghost;

use super::pickup::{Pickup, most_pickups};
use super::player::Player;
use super::ranking::{Outcome, Ranking};
use super::rules::Level;
use super::stance::{Role, Stance};

use crate::codec;
use crate::dice::digest;
use crate::tile_set::TileSet;
use crate::units::{PlayTime, Seat, Tick, seconds};

/// A round at one tick. It is small, cheap to copy, and complete: the future follows from it.
#[derive(Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct State {
    /// Counts every step, and carries on from round to round in a room.
    pub tick: Tick,
    /// Counts only steps of live play.
    pub clock: PlayTime,
    pub phase: Phase,
    pub level: u8,
    pub players: Vec<Player>,
    pub ghosts: Vec<Ghost>,
    /// The dots and power pellets on the board.
    pub food: TileSet,
    pub food_left: u16,
    pub fruit_until: PlayTime,
    pub pickups: Vec<Pickup>,
    /// When the latest power pellet wears off.
    pub fright_until: PlayTime,
    pub(super) wave: Wave,
    pub(super) house: House,
    /// When a timer next needs looking at.
    pub(super) timers_due: PlayTime,
    /// Nothing happens before this, unless somebody steers.
    pub(super) event_due: PlayTime,
}

/// Where a round stands. Its stamps are of [`State::tick`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Phase {
    Countdown { until: Tick },
    Playing,
    Halted { until: Tick, cause: Halt },
    Over { at: Tick, outcome: Outcome },
}

/// Why a lone player's game stands still for a moment.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Halt {
    Ready,
    GhostEaten,
    Caught,
    Cleared,
}

/// What decides when the next ghost leaves the house.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub(super) struct House {
    /// Food eaten since a death. While there is a count, the ghosts' own counts rest.
    pub shared_count: Option<u16>,
    pub idle_since: PlayTime,
    /// After a death the jaguar is an ordinary ghost until the house is empty.
    pub sprint_held: bool,
    /// Whether any ghost waits, which spares a search on every dot.
    pub occupied: bool,
}

/// The place in the level's list of scatter and chase times.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(super) struct Wave {
    pub index: u8,
    pub until: PlayTime,
    pub scatter: bool,
}

impl Wave {
    pub fn starting(level: &Level, index: u8, clock: PlayTime) -> Wave {
        match level.waves.get(usize::from(index)) {
            Some(&ticks) => Wave {
                index,
                until: clock + ticks,
                scatter: index.is_multiple_of(2),
            },
            None => Wave {
                index,
                until: PlayTime::NEVER,
                scatter: false,
            },
        }
    }
}

impl State {
    pub fn outcome(&self) -> Option<Outcome> {
        match self.phase {
            Phase::Over { outcome, .. } => Some(outcome),
            _ => None,
        }
    }

    pub fn levels_cleared(&self, board: &Board) -> u8 {
        match (board.rules.rivalry, self.phase) {
            (Some(_), _) => 0,
            (
                None,
                Phase::Over {
                    outcome: Outcome::Won,
                    ..
                }
                | Phase::Halted {
                    cause: Halt::Cleared,
                    ..
                },
            ) => self.level,
            (None, _) => self.level - 1,
        }
    }

    /// Whether ghosts that are not frightened make for their corners.
    pub fn is_scatter(&self) -> bool {
        self.wave.scatter
    }

    pub fn has_fruit(&self) -> bool {
        self.clock < self.fruit_until
    }

    /// How a seat would meet others at `clock`, which may be still to come.
    #[inline]
    pub fn stance(&self, board: &Board, seat: Seat, clock: PlayTime) -> Stance {
        self.players[usize::from(seat)].stance(board.side(seat), clock)
    }

    /// Whether touching a seat now would be the end of some rival, if they had no power or shield.
    pub fn is_dangerous(&self, board: &Board, seat: Seat) -> bool {
        let (player, clock) = (&self.players[usize::from(seat)], self.clock);
        let stance = self.stance(board, seat, clock);
        let mut rivals = (0..)
            .zip(&self.players)
            .filter(|&(other, _)| board.side(other) != stance.side);
        stance.strong
            && player.is_alive()
            && !player.is_shielded(clock)
            && rivals.any(|(_, rival)| !player.is_swerving(rival, clock))
    }

    pub fn ranking(&self, board: &Board) -> Ranking {
        let seated = (0..).zip(&self.players);
        Ranking::new(seated.map(|(seat, player)| (board.side(seat), player.lives, player.score)))
    }

    /// The seats that won, once the round is over.
    pub fn winners(&self, board: &Board) -> Vec<Seat> {
        self.ranking(board).winners(self.outcome())
    }

    /// A digest of the whole state, the same on every platform.
    pub fn hash(&self) -> u64 {
        digest(&codec::encode(self))
    }

    /// Whether a state that came from outside can be run on `board` without a fault.
    pub fn fits(&self, board: &Board) -> bool {
        const LATEST_TICK: Tick = Tick::MAX - seconds(3600);
        let maze = &board.maze;
        let player_fits = |player: &Player| {
            player.mover.is_sound(maze, self.clock)
                && player
                    .trail
                    .iter()
                    .all(|sighting| maze.contains(sighting.tile))
                && player.hold.is_none_or(|hold| hold.fits(board))
                && (player.role == Role::Pac || board.comebacks().is_some())
        };
        let ghost_fits = |ghost: &Ghost| {
            ghost.mover.is_sound(maze, self.clock)
                && ghost.quarry < board.setup.seats
                && maze.contains(ghost.goal)
        };
        self.tick < LATEST_TICK
            && self.clock.0 <= self.tick
            && self.level > 0
            && (self.players.len(), self.ghosts.len())
                == (board.starts.players.len(), board.starts.ghosts.len())
            && self.food.is_subset(&board.food)
            && self.food.len() == u32::from(self.food_left)
            && self.pickups.len() <= most_pickups(board.setup.seats)
            && self.pickups.iter().all(|pickup| maze.contains(pickup.tile))
            && self.players.iter().all(player_fits)
            && self.ghosts.iter().all(ghost_fits)
    }

    /// Has timers and speeds looked at again, after something changed them.
    pub(super) fn recheck_timers(&mut self) {
        self.timers_due = PlayTime::START;
        self.event_due = PlayTime::START;
    }

    pub(super) fn halt(&mut self, cause: Halt) {
        let ticks = match cause {
            Halt::GhostEaten => 60,
            Halt::Ready | Halt::Caught | Halt::Cleared => 90,
        };
        self.phase = Phase::Halted {
            until: self.tick + ticks,
            cause,
        };
    }

    pub(super) fn finish(&mut self, outcome: Outcome) {
        self.phase = Phase::Over {
            at: self.tick,
            outcome,
        };
    }
}

impl Clone for State {
    fn clone(&self) -> Self {
        Self {
            players: self.players.clone(),
            ghosts: self.ghosts.clone(),
            food: self.food.clone(),
            pickups: self.pickups.clone(),
            ..*self
        }
    }

    // The derived one would allocate, and search copies states by the million.
    fn clone_from(&mut self, source: &Self) {
        use std::mem::take;
        self.players.clone_from(&source.players);
        self.ghosts.clone_from(&source.ghosts);
        self.food.clone_from(&source.food);
        self.pickups.clone_from(&source.pickups);
        *self = Self {
            players: take(&mut self.players),
            ghosts: take(&mut self.ghosts),
            food: take(&mut self.food),
            pickups: take(&mut self.pickups),
            ..*source
        };
    }
}
