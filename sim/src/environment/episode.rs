//! One game, played a step at a time.

use std::sync::Arc;

use pacarena_bots::{Bot, BuiltIn, Decision, Lineup};
use pacarena_shared::game::{
    Board, BoardError, Input, Phase, Recording, State, skip_to_event, step,
};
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
struct Occupant(Option<BuiltIn>);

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
    /// None if every seat is an agent's.
    lineup: Option<Box<Lineup<Occupant>>>,
    stall: StallTimer,
    stalled: bool,
    recording: Option<Box<Recording>>,
}

impl Episode {
    pub fn new(task: &Task, seed: u64) -> Result<Episode, BoardError> {
        Ok(Episode::on(task, Arc::new(task.series.board(seed)?)))
    }

    /// The same as a new one, but in the memory of the old. A batch then stays in the order in
    /// which it is stepped, and the processor can fetch ahead.
    pub fn restart(&mut self, task: &Task, seed: u64) -> Result<(), BoardError> {
        task.series.reseed(Arc::make_mut(&mut self.board), seed)?;
        let mut fresh = Episode::on(task, Arc::clone(&self.board));
        self.state.clone_from(&fresh.state);
        std::mem::swap(&mut self.state, &mut fresh.state);
        *self = fresh;
        Ok(())
    }

    fn on(task: &Task, board: Arc<Board>) -> Episode {
        let (options, seats) = (&task.options, board.setup.seats);
        let occupant = |seat| {
            Occupant(
                task.bot_in(seat)
                    .map(|kind| BuiltIn::new(kind, &board, seat)),
            )
        };
        let lineup = || Lineup::new((0..seats).map(occupant)).with_people(0..options.agents);
        let recording = || Recording::new(Arc::clone(&board), 0);
        let mut episode = Episode {
            state: State::new(&board, 0),
            lineup: (options.agents < seats).then(lineup).map(Box::new),
            stall: StallTimer::default(),
            stalled: false,
            recording: options.record.then(recording).map(Box::new),
            board,
        };
        if options.skip_countdowns {
            episode.skip_pauses();
        }
        episode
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
        let (board, state) = (&*self.board, &mut self.state);
        let goes_on = |state: &State| state.tick < limit && state.outcome().is_none();
        while goes_on(state) {
            let (first_step, mut taken) = (state.tick + 1, std::mem::take(&mut inputs));
            if let Some(lineup) = &mut self.lineup {
                taken = lineup.advance_with(board, state, taken, limit);
            } else {
                step(board, state, taken);
                while goes_on(state) {
                    skip_to_event(board, state, limit);
                }
            }
            if let Some(recording) = &mut self.recording {
                recording.record(first_step, taken);
                recording.end = state.tick;
            }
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
            let bot = task.bot_in(seat);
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
