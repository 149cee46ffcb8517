//! What stays the same for a whole round: the rules, the maze, the seats and the seed.

use std::sync::Arc;

use super::rules::{Level, Progress, Rules};
use super::setup::{BoardError, Setup};
use crate::dice::{Dice, scramble};
use crate::maze::{Maze, Starts};
use crate::tile_set::TileSet;
use crate::units::{NEVER, PlayTime, Seat, Side, Tick, seconds};

/// The food of the standard maze, which the rules' counts of food are shares of.
const STANDARD_FOOD: u32 = 244;

/// In rooms with more seats than this, a pellet frightens only the ghosts near it.
const MOST_SEATS_FOR_FULL_FRIGHT: Seat = 8;
const BIG_ROOM_FRIGHT_REACH_TILES: u32 = 18;

/// The fixed part of a round, which every [`State`](super::State) of it is read against.
#[derive(Clone, Debug)]
pub struct Board {
    pub setup: Setup,
    /// The rule set, as this round's setup adjusts it.
    pub rules: Rules,
    /// The rules' levels, at this round's difficulty.
    pub levels: Box<[Level]>,
    /// For each level, how many steps from the maze's centre the ground is dry. Empty with no flood.
    pub dry_steps: Box<[u16]>,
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
    Pickup,
}

impl Board {
    pub fn new(setup: Setup, maze: Arc<Maze>) -> Result<Board, BoardError> {
        setup.check()?;
        let rules = adjusted_rules(&setup);
        let difficulty = setup.options.difficulty;
        let ghosts_wanted = 4 + setup.seats.saturating_sub(4) / 2;
        let mut starts = maze.starts(setup.seats, ghosts_wanted)?;
        starts
            .ghosts
            .truncate(difficulty.ghosts(starts.ghosts.len()));
        if rules.rivalry.is_some() {
            // No seat may own the best start.
            Dice::new(setup.seed, Roll::Starts as u64).shuffle(&mut starts.players);
        }
        let food = maze.food_in_reach(&starts.players);
        Ok(Board {
            setup,
            levels: rules
                .levels
                .iter()
                .map(|level| difficulty.adjust(level))
                .collect(),
            dry_steps: dry_steps(rules.levels, &maze),
            rules,
            maze,
            starts,
            food_count: food.len() as u16,
            food,
        })
    }

    #[inline]
    pub fn level(&self, number: u8) -> &Level {
        let levels = &self.levels;
        &levels[usize::from(number).clamp(1, levels.len()) - 1]
    }

    /// Only a lone player's game may halt or reset.
    #[inline]
    pub fn is_solo(&self) -> bool {
        self.setup.seats == 1
    }

    /// How many teams the rivals form, or 0.
    #[inline]
    pub fn teams(&self) -> u8 {
        self.rules.rivalry.map_or(0, |_| self.setup.options.teams)
    }

    /// Without rivals everyone is on one side, and rivals without teams are each on their own.
    #[inline]
    pub fn side(&self, seat: Seat) -> Side {
        match self.rules.rivalry {
            None => Side(0),
            Some(_) => Side(seat.checked_rem(self.teams()).unwrap_or(seat)),
        }
    }

    pub fn has_pickups(&self) -> bool {
        self.rules.rivalry.is_some() && self.setup.options.pickups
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

fn adjusted_rules(setup: &Setup) -> Rules {
    let mut rules = setup.rules.rules().clone();
    match &mut rules.progress {
        Progress::Clearing { last_level } => *last_level = setup.max_levels.min(*last_level),
        Progress::Timed(schedule) if setup.warmup => {
            (schedule.round_ticks, schedule.level_ticks) = (NEVER, NEVER);
        }
        Progress::Timed(schedule) => {
            if let Some(length) = setup.options.round_seconds {
                schedule.round_ticks = seconds(length.into());
                schedule.level_ticks = schedule.round_ticks.div_ceil(rules.levels.len() as Tick);
            }
        }
    }
    if setup.warmup {
        rules.lives = None;
        if let Some(rivalry) = &mut rules.rivalry {
            (rivalry.comebacks, rivalry.food_per_life) = (None, None);
        }
    }
    rules
}

fn dry_steps(levels: &[Level], maze: &Maze) -> Box<[u16]> {
    if levels.iter().all(|level| level.dry_percent == 100) {
        return Box::default();
    }
    let corridors = maze.corridors().iter();
    let mut steps: Vec<u16> = corridors
        .map(|&tile| maze.steps_from_centre(tile))
        .collect();
    steps.sort_unstable();
    let farthest_dry =
        |level: &Level| steps[(steps.len() - 1) * usize::from(level.dry_percent) / 100];
    levels.iter().map(farthest_dry).collect()
}
