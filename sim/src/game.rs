//! One headless game, from a seed and a line-up to its result.

use std::num::NonZeroUsize;
use std::sync::Arc;

use anyhow::Result;
use pacarena_bots::{Bot, Lineup, new_bot};
use pacarena_shared::game::{Board, Outcome, Ranking, Recording, Setup, State};
use pacarena_shared::maze::MazeSource;
use pacarena_shared::protocol::SeatInfo;
use pacarena_shared::units::{Seat, Tick, seconds};
use serde::Serialize;

use super::entrant::Entrant;
use super::exec::{ExecBot, Forfeit};

/// A game in which nothing is eaten for this long is given up.
const STALL_TICKS: Tick = seconds(300);

/// What the games of one command have in common.
pub struct Series {
    /// The board of the first game.
    pub first: Board,
    maze: MazeSource,
    pub entrants: Vec<Entrant>,
    pub jobs: NonZeroUsize,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, strum::Display)]
#[serde(rename_all = "lowercase")]
#[strum(serialize_all = "lowercase")]
pub enum Ending {
    Won,
    Lost,
    Finished,
    Timeout,
}

#[derive(Debug, Serialize)]
pub struct Report {
    pub seed: u64,
    pub outcome: Ending,
    /// Of live play only.
    pub ticks: Tick,
    pub levels: u8,
    pub hash: String,
    pub players: Vec<PlayerReport>,
}

#[derive(Debug, Serialize)]
pub struct PlayerReport {
    pub bot: String,
    pub score: u32,
    pub deaths: u16,
    pub won: bool,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub forfeit: Option<String>,
}

impl Series {
    pub fn new(
        setup: Setup,
        maze: MazeSource,
        entrants: Vec<Entrant>,
        jobs: NonZeroUsize,
    ) -> Result<Series> {
        let first = Board::new(setup, maze.build(setup.seed, setup.seats))?;
        Ok(Series {
            first,
            maze,
            entrants,
            jobs,
        })
    }

    /// The entrants, repeated over the seats.
    pub fn lineup(&self) -> Vec<&Entrant> {
        self.entrants
            .iter()
            .cycle()
            .take(self.first.setup.seats.into())
            .collect()
    }

    /// The board of the seed that is `offset` after the first.
    pub fn board(&self, offset: u64) -> Result<Board> {
        let setup = Setup {
            seed: self.first.setup.seed.wrapping_add(offset),
            ..self.first.setup
        };
        // A team's starts follow from the maze alone, and placing them takes longer than a short game.
        if self.maze.is_fixed() && self.first.rules.rivalry.is_none() {
            return Ok(Board {
                setup,
                ..self.first.clone()
            });
        }
        Ok(Board::new(setup, self.maze.build(setup.seed, setup.seats))?)
    }
}

/// Plays to the end, noting the inputs in `recording` if there is one.
pub fn play(
    board: &Board,
    entrants: &[&Entrant],
    mut recording: Option<&mut Recording>,
) -> Result<Report> {
    let mut forfeits = Vec::new();
    let bots = (0..board.setup.seats).map(|seat| seat_bot(board, entrants, seat, &mut forfeits));
    let mut lineup = Lineup::new(bots.collect::<Result<Vec<_>>>()?);
    let mut state = State::new(board, 0);
    let (mut food_left, mut last_meal) = (state.food_left, state.clock);
    let outcome = loop {
        match &mut recording {
            Some(recording) => lineup.advance_recording(&mut state, recording),
            None => _ = lineup.advance(board, &mut state),
        }
        if state.food_left != food_left {
            (food_left, last_meal) = (state.food_left, state.clock);
        }
        let all_forfeit =
            forfeits.len() == entrants.len() && forfeits.iter().all(|(_, why)| why.get().is_some());
        match state.outcome() {
            Some(Outcome::Finished) => break Ending::Finished,
            Some(Outcome::Won) => break Ending::Won,
            Some(Outcome::Lost) => break Ending::Lost,
            None if all_forfeit => break Ending::Lost,
            None if state.clock - last_meal > STALL_TICKS => break Ending::Timeout,
            None => {}
        }
    };
    Ok(Report {
        seed: board.setup.seed,
        outcome,
        ticks: state.clock.0,
        levels: state.levels_cleared(board),
        hash: format!("{:016x}", state.hash()),
        players: report_players(board, &state, entrants, &forfeits),
    })
}

fn seat_bot(
    board: &Board,
    entrants: &[&Entrant],
    seat: Seat,
    forfeits: &mut Vec<(Seat, Forfeit)>,
) -> Result<Box<dyn Bot>> {
    let words = match entrants[usize::from(seat)] {
        Entrant::BuiltIn(kind) => return Ok(new_bot(*kind, board, seat)),
        Entrant::Program { words, .. } => words,
    };
    let describe = |entrant: &&Entrant| {
        let bot = entrant.built_in();
        SeatInfo {
            person: None,
            name: entrant.public_name(),
            bot,
            held: bot.is_none(),
            host: false,
            wins: 0,
        }
    };
    let forfeit = Forfeit::default();
    forfeits.push((seat, Arc::clone(&forfeit)));
    Ok(Box::new(ExecBot::start(
        words,
        entrants.iter().map(describe).collect(),
        forfeit,
    )?))
}

/// Whoever forfeited scores nothing, and the win goes to the best of the rest.
fn report_players(
    board: &Board,
    state: &State,
    entrants: &[&Entrant],
    forfeits: &[(Seat, Forfeit)],
) -> Vec<PlayerReport> {
    let forfeit = |seat| {
        forfeits
            .iter()
            .find(|(who, _)| *who == seat)
            .and_then(|(_, why)| why.get())
    };
    let merits = (0..)
        .zip(&state.players)
        .map(|(seat, player)| match forfeit(seat) {
            Some(_) => (board.side(seat), 0, 0),
            None => (board.side(seat), player.lives, player.score),
        });
    let winners = Ranking::new(merits).winners(state.outcome());
    let report = |(seat, entrant): (Seat, &&Entrant)| {
        let (player, stayed) = (&state.players[usize::from(seat)], forfeit(seat).is_none());
        PlayerReport {
            bot: entrant.to_string(),
            score: if stayed { player.score } else { 0 },
            deaths: player.tally.deaths,
            won: stayed && winners.contains(&seat),
            forfeit: forfeit(seat).cloned(),
        }
    };
    (0..).zip(entrants).map(report).collect()
}

impl Report {
    /// Says on standard error who forfeited, and why.
    pub fn announce_forfeits(&self) {
        for (seat, player) in self.players.iter().enumerate() {
            if let Some(reason) = &player.forfeit {
                eprintln!(
                    "seed {}: {} in seat {seat} forfeits: {reason}",
                    self.seed, player.bot
                );
            }
        }
    }
}
