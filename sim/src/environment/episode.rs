//! One game, played a step at a time.

use std::sync::Arc;

use pacarena_bots::{Bot, BuiltIn, Decision, Lineup};
use pacarena_shared::game::{Board, BoardError, Input, Phase, Recording, State};
use pacarena_shared::replay::{self, CastChange};
use pacarena_shared::units::{Dir, NEVER, Seat, Tick};

use super::task::Task;
use crate::stall::StallTimer;

/// How one agent stands after a step.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct AgentStatus {
    /// The change in its score.
    pub reward: i32,
    pub score: u32,
    pub lives: u8,
    pub level: u8,
    /// The game is over, or goes on for team-mates only.
    pub terminated: bool,
    /// Nothing has been eaten for so long that the game is given up.
    pub truncated: bool,
    pub won: bool,
}

/// A built-in bot, or none in an agent's seat.
#[derive(Clone)]
struct Occupant(Option<Box<BuiltIn>>);

impl Bot for Occupant {
    #[inline]
    fn think(&mut self, board: &Board, state: &State, seat: Seat) -> Decision {
        match &mut self.0 {
            Some(bot) => bot.think(board, state, seat),
            None => Decision {
                steer: None,
                rest_ticks: NEVER,
            },
        }
    }
}

#[derive(Clone)]
pub struct Episode {
    pub board: Arc<Board>,
    pub state: State,
    lineup: Lineup<Occupant>,
    stall: StallTimer,
    stalled: bool,
    recording: Option<Box<Recording>>,
}

impl Episode {
    pub fn new(task: &Task, seed: u64) -> Result<Episode, BoardError> {
        let (board, options) = (Arc::new(task.series.board(seed)?), &task.options);
        let occupant =
            |seat: Seat| {
                let rival = seat.checked_sub(options.agents);
                Occupant(rival.map(|rival| {
                    Box::new(BuiltIn::new(options.settings.bot_for(rival), &board, seat))
                }))
            };
        let mut episode = Episode {
            state: State::new(&board, 0),
            lineup: Lineup::new((0..board.setup.seats).map(occupant))
                .with_people(0..options.agents),
            stall: StallTimer::default(),
            stalled: false,
            recording: options
                .record
                .then(|| Box::new(Recording::new(Arc::clone(&board), 0))),
            board,
        };
        if options.skip_countdowns {
            episode.skip_pauses();
        }
        Ok(episode)
    }

    /// The input, if any, that has a seat ask for `dir`.
    #[inline]
    pub fn steer(&self, seat: Seat, dir: Dir) -> Option<Input> {
        (self.state.players[usize::from(seat)].mover.wanted != dir).then(|| Input::steer(seat, dir))
    }

    #[inline]
    pub fn step(&mut self, task: &Task, inputs: &[Input]) {
        if self.stalled {
            return;
        }
        self.run(inputs, self.state.tick + task.options.ticks_per_step);
        if task.options.skip_countdowns {
            self.skip_pauses();
        }
        self.stalled = self.stall.has_stalled(&self.state);
    }

    #[inline]
    fn skip_pauses(&mut self) {
        while let Phase::Countdown { until } | Phase::Halted { until, .. } = self.state.phase {
            self.run(&[], until.max(self.state.tick + 1));
        }
    }

    fn run(&mut self, mut inputs: &[Input], limit: Tick) {
        while self.state.tick < limit && self.state.outcome().is_none() {
            let first_step = self.state.tick + 1;
            let taken = self
                .lineup
                .advance_with(&self.board, &mut self.state, inputs, limit);
            if let Some(recording) = &mut self.recording {
                recording.record(first_step, taken);
                recording.end = self.state.tick;
            }
            inputs = &[];
        }
    }

    #[inline]
    pub fn score(&self, seat: Seat) -> u32 {
        self.state.players[usize::from(seat)].score
    }

    #[inline]
    pub fn status(&self, seat: Seat, earlier_score: u32) -> AgentStatus {
        let (board, state) = (&self.board, &self.state);
        let (player, is_over) = (&state.players[usize::from(seat)], state.outcome().is_some());
        let is_left_out = player.lives == 0 && !board.is_solo() && board.rules.rivalry.is_none();
        let terminated = is_over || is_left_out;
        AgentStatus {
            reward: player.score.wrapping_sub(earlier_score) as i32,
            score: player.score,
            lives: player.lives,
            level: state.level,
            terminated,
            truncated: self.stalled && !terminated,
            won: is_over && state.winners(board).contains(&seat),
        }
    }

    /// The file of the game so far.
    pub fn replay(&self, task: &Task) -> Option<Vec<u8>> {
        let credit = |seat: Seat| {
            let rival = seat.checked_sub(task.options.agents);
            let bot = rival.map(|rival| task.options.settings.bot_for(rival));
            CastChange {
                tick: 0,
                seat,
                name: bot.map_or(format!("agent {seat}"), |kind| kind.to_string()),
                bot: bot.is_some(),
            }
        };
        let cast: Vec<CastChange> = (0..self.board.setup.seats).map(credit).collect();
        Some(replay::record(self.recording.as_ref()?, &cast, &[]))
    }
}
