//! What an environment plays and observes.

use std::ops::RangeInclusive;

use pacarena_shared::bot::BotKind;
use pacarena_shared::game::BoardError;
use pacarena_shared::maze::MazeError;
use pacarena_shared::settings::Settings;
use pacarena_shared::units::{Seat, Tick, seconds};

use super::observation::{Layout, ObservationKind};
use crate::series::Series;

const TICKS_PER_STEP: RangeInclusive<Tick> = 1..=seconds(60);

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct TaskOptions {
    /// Its seed is not used: each episode has its own.
    pub settings: Settings,
    /// Clearing this many levels wins.
    pub max_levels: u8,
    /// They take the first seats.
    pub agents: Seat,
    pub observation: ObservationKind,
    pub ticks_per_step: Tick,
    /// Whether a step runs on through a countdown or a halt, in which no action matters.
    pub skip_countdowns: bool,
    /// Whether an episode can be saved as a replay.
    pub record: bool,
}

#[derive(Debug, thiserror::Error)]
pub enum EnvironmentError {
    #[error("agents is from 1 to the number of seats, which is {0}")]
    Agents(Seat),
    #[error("ticks_per_step is from {} to {}", TICKS_PER_STEP.start(), TICKS_PER_STEP.end())]
    TicksPerStep,
    #[error("max_levels is from 1 to 255")]
    MaxLevels,
    #[error("an action is 0 (up), 1 (left), 2 (down) or 3 (right), not {0}")]
    Action(i64),
    #[error("{expected} {what} are needed, not {given}")]
    Count {
        what: &'static str,
        expected: usize,
        given: usize,
    },
    #[error("that state is of an environment with other arguments")]
    OtherTask,
    #[error("only an environment made with record=True has a replay")]
    NotRecorded,
    #[error(
        "`{0}` observations fit only the rules, maze and seats that they were made for, and this game's differ; `paths` fit any"
    )]
    OtherGame(ObservationKind),
    #[error("a view came before a maze and a seat in it")]
    EarlyView,
    #[error("unreadable message: {0}")]
    Message(#[from] serde_json::Error),
    #[error(transparent)]
    Maze(#[from] MazeError),
    #[error(transparent)]
    Board(#[from] BoardError),
    #[error(transparent)]
    Threads(#[from] rayon::ThreadPoolBuildError),
}

#[derive(Debug)]
pub struct Task {
    pub(super) options: TaskOptions,
    pub(super) series: Series,
    pub(super) layout: Layout,
}

impl Task {
    pub fn new(options: TaskOptions) -> Result<Task, EnvironmentError> {
        let seats = options.settings.seats;
        if !(1..=seats).contains(&options.agents) {
            return Err(EnvironmentError::Agents(seats));
        }
        if !TICKS_PER_STEP.contains(&options.ticks_per_step) {
            return Err(EnvironmentError::TicksPerStep);
        }
        if options.max_levels == 0 {
            return Err(EnvironmentError::MaxLevels);
        }
        let series = Series::new(&options.settings, options.max_levels)?;
        let layout = Layout::new(options.observation, &series.first, series.maze.is_fixed());
        Ok(Task {
            options,
            series,
            layout,
        })
    }

    pub fn options(&self) -> &TaskOptions {
        &self.options
    }

    /// None in an agent's seat.
    pub(super) fn bot_in(&self, seat: Seat) -> Option<BotKind> {
        let rival = seat.checked_sub(self.options.agents)?;
        Some(self.options.settings.bot_for(rival))
    }

    /// The shape of one agent's observation.
    pub fn shape(&self) -> Vec<usize> {
        self.layout.shape()
    }

    pub fn observation_bytes(&self) -> usize {
        self.layout.bytes()
    }
}

pub(super) fn check_count(
    what: &'static str,
    expected: usize,
    given: usize,
) -> Result<(), EnvironmentError> {
    if expected == given {
        return Ok(());
    }
    Err(EnvironmentError::Count {
        what,
        expected,
        given,
    })
}
