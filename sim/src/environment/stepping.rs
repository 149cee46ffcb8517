//! One environment: episode after episode, with their observations.

use std::sync::Arc;

use pacarena_shared::dice::scramble;
use pacarena_shared::protocol::SeatInfo;
use pacarena_shared::protocol::json::{Notice, View};
use pacarena_shared::scene::Scene;
use pacarena_shared::units::{Dir, Seat, Tick};

use super::episode::{AgentStatus, Episode};
use super::observation::{Observer, StateSource};
use super::render::Picture;
use super::task::{EnvironmentError, Task, check_count};

const NEXT_SEED_KEY: u64 = u64::from_be_bytes(*b"episodes");

/// A clone has all of it, the bots' plans and dice included, and so plays on exactly alike.
#[derive(Clone)]
pub struct Environment {
    task: Arc<Task>,
    episode: Episode,
    observer: Observer,
}

impl Environment {
    /// It stands at the start of the game of this seed.
    pub fn new(task: Arc<Task>, seed: u64) -> Result<Environment, EnvironmentError> {
        let episode = Episode::new(&task, seed)?;
        Ok(Environment {
            observer: Observer::new(&task.layout, &episode.board.maze),
            episode,
            task,
        })
    }

    pub fn task(&self) -> &Arc<Task> {
        &self.task
    }

    /// Starts the game of `seed`, or with none that of a seed which follows from the last.
    pub fn reset(&mut self, seed: Option<u64>) -> Result<(), EnvironmentError> {
        let seed = seed.unwrap_or(scramble(self.seed(), NEXT_SEED_KEY));
        self.episode.restart(&self.task, seed)?;
        if !self.task.series.maze.is_fixed() {
            self.observer = Observer::new(&self.task.layout, &self.episode.board.maze);
        }
        Ok(())
    }

    pub fn seed(&self) -> u64 {
        self.episode.board.setup.seed
    }

    /// Of live play, in this episode.
    pub fn ticks(&self) -> Tick {
        self.episode.state.clock.0
    }

    /// Takes an action for each agent. One that has none keeps to its last.
    pub fn step(&mut self, actions: &[Option<i64>]) -> Result<Vec<AgentStatus>, EnvironmentError> {
        check_count("actions", self.task.options.agents.into(), actions.len())?;
        let mut inputs = Vec::new();
        for (seat, action) in (0..).zip(actions) {
            let dir = action.map(direction).transpose()?;
            inputs.extend(dir.and_then(|dir| self.episode.steer(seat, dir)));
        }
        let scores: Vec<u32> = self.agents().map(|seat| self.episode.score(seat)).collect();
        self.episode.step(&self.task, &inputs);
        let status = |(seat, score)| self.episode.status(seat, score);
        Ok(self.agents().zip(scores).map(status).collect())
    }

    /// The same for a lone agent, with nothing allocated.
    #[inline]
    pub(super) fn step_alone(&mut self, dir: Dir) -> AgentStatus {
        let (score, input) = (self.episode.score(0), self.episode.steer(0, dir));
        self.episode.step(&self.task, input.as_slice());
        self.episode.status(0, score)
    }

    /// How an agent stands, with no reward.
    pub fn status(&self, agent: Seat) -> AgentStatus {
        self.episode.status(agent, self.episode.score(agent))
    }

    pub fn agents(&self) -> impl Iterator<Item = Seat> + use<> {
        0..self.task.options.agents
    }

    /// `out` is [`Task::observation_bytes`] long, and all of it is written.
    #[inline]
    pub fn observe(&mut self, agent: Seat, out: &mut [u8]) {
        let source = StateSource {
            board: &self.episode.board,
            state: &self.episode.state,
        };
        self.observer.write(&self.task.layout, &source, agent, out);
    }

    pub fn restore(&mut self, saved: &Environment) -> Result<(), EnvironmentError> {
        if saved.task.options != self.task.options {
            return Err(EnvironmentError::OtherTask);
        }
        self.clone_from(saved);
        Ok(())
    }

    pub fn render(&self) -> Picture {
        Picture::of(&self.episode.board.maze, &self.scene())
    }

    pub fn replay(&self) -> Result<Vec<u8>, EnvironmentError> {
        self.episode
            .replay(&self.task)
            .ok_or(EnvironmentError::NotRecorded)
    }

    /// The JSON protocol's `maze` and `view` of this moment.
    pub fn messages(&self) -> [String; 2] {
        let board = &self.episode.board;
        let seat_info = |seat: Seat| {
            let bot = self.task.bot_in(seat);
            SeatInfo {
                name: String::new(),
                bot,
                held: bot.is_none(),
                person: None,
                host: false,
                wins: 0,
            }
        };
        let seats: Vec<SeatInfo> = (0..board.setup.seats).map(seat_info).collect();
        let view = Notice::View(View::new(&board.maze, &self.scene(), &seats));
        [Notice::maze(&board.maze, board.setup.rules), view].map(|notice| notice.to_text())
    }

    fn scene(&self) -> Scene {
        Scene::of(&self.episode.board, &self.episode.state)
    }
}

#[inline]
pub(super) fn direction(action: i64) -> Result<Dir, EnvironmentError> {
    let index = usize::try_from(action).ok();
    match index.and_then(|index| Dir::ALL.get(index)) {
        Some(&dir) => Ok(dir),
        None => Err(EnvironmentError::Action(action)),
    }
}
