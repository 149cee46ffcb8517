//! What stays the same for a whole round: the rules, the maze, the seats and the seed.

use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::rules::{Level, Progress, RuleSet, Rules, Schedule};
use crate::dice::{Dice, scramble};
use crate::maze::{Maze, MazeError, Starts};
use crate::tile_set::TileSet;
use crate::units::{NEVER, PlayTime, Seat, Side};

/// The food of the standard maze, which the rules' counts of food are shares of.
const STANDARD_FOOD: u32 = 244;

/// In rooms with more seats than this, a pellet frightens only the ghosts near it.
const MOST_SEATS_FOR_FULL_FRIGHT: Seat = 8;
const BIG_ROOM_FRIGHT_REACH_TILES: u32 = 18;

/// The choices that, with a maze, fix a round.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Setup {
    pub rules: RuleSet,
    pub seats: Seat,
    pub seed: u64,
    /// A warm-up has no countdown, no limit on lives or time, and no score.
    pub warmup: bool,
    /// Clearing this level wins, if the rules' own last level has not come first.
    pub max_levels: u8,
}

impl Setup {
    /// A scored round, played to its end.
    pub fn new(rules: RuleSet, seats: Seat, seed: u64) -> Self {
        Self {
            rules,
            seats,
            seed,
            warmup: false,
            max_levels: u8::MAX,
        }
    }
}

/// Why a round cannot be set up.
#[derive(Debug, thiserror::Error)]
pub enum BoardError {
    #[error("{rules} takes {} to {} seats, not {seats}", rules.rules().seats.start(), rules.rules().seats.end())]
    Seats { rules: RuleSet, seats: u64 },
    #[error(transparent)]
    Maze(#[from] MazeError),
}

impl RuleSet {
    /// As many seats as were asked for, if these rules take that many.
    pub fn check_seats(self, seats: u64) -> Result<Seat, BoardError> {
        let fitting = Seat::try_from(seats)
            .ok()
            .filter(|seats| self.rules().seats.contains(seats));
        fitting.ok_or(BoardError::Seats { rules: self, seats })
    }
}

/// The fixed part of a round, which every [`State`](super::State) of it is read against.
#[derive(Clone, Debug)]
pub struct Board {
    pub setup: Setup,
    /// The rule set, as this round's setup adjusts it.
    pub rules: Rules,
    pub maze: Arc<Maze>,
    pub starts: Starts,
    /// What a full board holds: all the food that these seats can reach.
    pub food: TileSet,
    pub food_count: u16,
}

/// What a roll of the game's dice is for.
#[derive(Clone, Copy)]
pub(super) enum Roll {
    Starts,
    Fright,
    Respawn,
    Tie,
}

impl Board {
    pub fn new(setup: Setup, maze: Arc<Maze>) -> Result<Board, BoardError> {
        let mut rules = setup.rules.rules().clone();
        setup.rules.check_seats(setup.seats.into())?;
        if let Progress::Clearing { last_level } = &mut rules.progress {
            *last_level = setup.max_levels.min(*last_level);
        }
        if setup.warmup {
            make_endless(&mut rules);
        }
        let ghosts_wanted = 4 + setup.seats.saturating_sub(4) / 2;
        let mut starts = maze.starts(setup.seats, ghosts_wanted)?;
        if rules.rivalry.is_some() {
            // No seat may own the best start.
            Dice::new(setup.seed, Roll::Starts as u64).shuffle(&mut starts.players);
        }
        let food = maze.food_in_reach(&starts.players);
        Ok(Board {
            setup,
            rules,
            maze,
            starts,
            food_count: food.len() as u16,
            food,
        })
    }

    #[inline]
    pub fn level(&self, number: u8) -> &'static Level {
        let levels = self.rules.levels;
        &levels[usize::from(number).clamp(1, levels.len()) - 1]
    }

    /// Only a lone player's game may halt or reset.
    #[inline]
    pub fn is_solo(&self) -> bool {
        self.setup.seats == 1
    }

    /// Rivals are each a side of their own. Otherwise everyone is on one.
    #[inline]
    pub fn side(&self, seat: Seat) -> Side {
        Side(if self.rules.rivalry.is_some() {
            seat
        } else {
            0
        })
    }

    /// Whether going up a level lays out a fresh board, for which JSON readers get the maze again.
    pub fn levels_renew_board(&self) -> bool {
        matches!(self.rules.progress, Progress::Clearing { .. })
    }

    /// The play clock's reading when the round ends, if it runs by the clock.
    pub fn time_limit(&self) -> Option<PlayTime> {
        match self.rules.progress {
            Progress::Timed(schedule) if schedule.round_ticks != NEVER => {
                Some(PlayTime(schedule.round_ticks))
            }
            _ => None,
        }
    }

    /// How often a player who was caught can get back in, if the caught play on as ghosts.
    pub fn comebacks(&self) -> Option<u8> {
        self.rules.rivalry?.comebacks
    }

    /// With all ghosts in reach, 64 players' pellets would keep them frightened for good.
    pub(super) fn fright_reach(&self) -> Option<u32> {
        (self.setup.seats > MOST_SEATS_FOR_FULL_FRIGHT).then_some(BIG_ROOM_FRIGHT_REACH_TILES)
    }

    /// A count of the standard maze's food, as the same share of this maze's.
    #[inline]
    pub(super) fn scaled_food(&self, standard_count: u16) -> u16 {
        (u32::from(standard_count) * u32::from(self.food_count)).div_ceil(STANDARD_FOOD) as u16
    }

    #[inline]
    pub(super) fn roll(&self, purpose: Roll, clock: PlayTime, actor: usize) -> u32 {
        scramble(
            self.setup.seed,
            u64::from(clock.0) << 16 | (actor as u64) << 8 | purpose as u64,
        ) as u32
    }

    /// Every seat once, starting from one that the dice pick, so that ties favour nobody.
    #[inline]
    pub(super) fn seats_in_fair_order(
        &self,
        clock: PlayTime,
    ) -> impl Iterator<Item = usize> + use<> {
        let seats = usize::from(self.setup.seats);
        let first = if seats == 1 {
            0
        } else {
            ((u64::from(self.roll(Roll::Tie, clock, 0)) * seats as u64) >> 32) as usize
        };
        (first..first + seats).map(move |seat| if seat < seats { seat } else { seat - seats })
    }
}

fn make_endless(rules: &mut Rules) {
    rules.lives = None;
    if let Some(rivalry) = &mut rules.rivalry {
        rivalry.comebacks = None;
    }
    if let Progress::Timed(schedule) = &mut rules.progress {
        *schedule = Schedule {
            round_ticks: NEVER,
            level_ticks: NEVER,
            ..*schedule
        };
    }
}
