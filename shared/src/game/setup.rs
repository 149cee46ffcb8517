//! The choices that, with a maze, fix a round.

use std::ops::RangeInclusive;

use serde::{Deserialize, Serialize};
use strum::{Display, EnumString, VariantArray};

use super::rules::{Level, RuleSet};
use crate::maze::MazeError;
use crate::units::Seat;

/// How long a round that runs by the clock may be made.
pub const ROUND_SECONDS: RangeInclusive<u16> = 5..=3600;
/// How many teams rivals may form.
pub const TEAMS: RangeInclusive<u8> = 2..=4;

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
    pub options: Options,
}

/// What a host may adjust in a rule set. Only rules with rivals heed any but the difficulty.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Options {
    /// With none, a round is as long as its rules say.
    pub round_seconds: Option<u16>,
    /// With 0, each seat is for itself. Otherwise a seat's team is its number modulo this.
    pub teams: u8,
    pub difficulty: Difficulty,
    pub pickups: bool,
}

/// How hard the ghosts are to live with, and how high `pacer` aims.
#[derive(
    Clone,
    Copy,
    Debug,
    Default,
    PartialEq,
    Eq,
    Serialize,
    Deserialize,
    Display,
    EnumString,
    VariantArray,
)]
#[serde(rename_all = "lowercase")]
#[strum(serialize_all = "lowercase")]
pub enum Difficulty {
    Gentle,
    #[default]
    Normal,
    Hard,
}

/// Why a round cannot be set up.
#[derive(Debug, thiserror::Error)]
pub enum BoardError {
    #[error("{rules} takes {} to {} seats, not {seats}", rules.rules().seats.start(), rules.rules().seats.end())]
    Seats { rules: RuleSet, seats: u64 },
    #[error("round_seconds is from {} to {}, or 0 for the usual length", ROUND_SECONDS.start(), ROUND_SECONDS.end())]
    RoundSeconds,
    #[error("teams is from {} to {}, or 0 for none", TEAMS.start(), TEAMS.end())]
    Teams,
    #[error("{seats} seats do not make {teams} even teams: seats must be a multiple of teams")]
    UnevenTeams { seats: Seat, teams: u8 },
    #[error(transparent)]
    Maze(#[from] MazeError),
}

impl Setup {
    /// A scored round on the usual options, played to its end.
    pub fn new(rules: RuleSet, seats: Seat, seed: u64) -> Self {
        Self {
            rules,
            seats,
            seed,
            warmup: false,
            max_levels: u8::MAX,
            options: Options::default(),
        }
    }

    /// A setup may come from a file or a socket.
    pub(super) fn check(&self) -> Result<(), BoardError> {
        let Options {
            round_seconds,
            teams,
            ..
        } = self.options;
        let seats = self.rules.check_seats(self.seats.into())?;
        match teams {
            _ if round_seconds.is_some_and(|seconds| !ROUND_SECONDS.contains(&seconds)) => {
                Err(BoardError::RoundSeconds)
            }
            0 => Ok(()),
            _ if !TEAMS.contains(&teams) => Err(BoardError::Teams),
            _ if !seats.is_multiple_of(teams) => Err(BoardError::UnevenTeams { seats, teams }),
            _ => Ok(()),
        }
    }
}

impl Default for Options {
    fn default() -> Self {
        Self {
            round_seconds: None,
            teams: 0,
            difficulty: Difficulty::Normal,
            pickups: true,
        }
    }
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

impl Difficulty {
    pub const ALL: &[Difficulty] = Self::VARIANTS;

    pub(super) fn adjust(self, level: &Level) -> Level {
        let (speed_percent, fright_percent) = match self {
            Difficulty::Gentle => (50, 200),
            Difficulty::Normal => (100, 100),
            Difficulty::Hard => (110, 70),
        };
        let scaled = |speed: u16| speed * speed_percent / 100;
        Level {
            ghost_speed: scaled(level.ghost_speed),
            frightened_speed: scaled(level.frightened_speed),
            tunnel_speed: scaled(level.tunnel_speed),
            fright_ticks: level.fright_ticks * fright_percent / 100,
            ..*level
        }
    }

    /// How many ghosts are kept of those that the maze and the seats call for.
    pub(super) fn ghosts(self, usual: usize) -> usize {
        match self {
            Difficulty::Gentle => usual.div_ceil(2),
            Difficulty::Normal | Difficulty::Hard => usual,
        }
    }
}
