//! One headless game, from a board and a line-up to its result.

use std::collections::BTreeSet;
use std::sync::Arc;

use pacarena_bots::Lineup;
use pacarena_shared::game::{Board, Outcome, Ranking, Recording, State};
use pacarena_shared::protocol::SeatInfo;
use pacarena_shared::replay::{self, CastChange};
use pacarena_shared::scene::Scene;
use pacarena_shared::story::Story;
use pacarena_shared::units::Seat;

use crate::program::driver::Driver;
use crate::program::entrant::Entrant;
use crate::program::exec::TimeBank;
use crate::program::report::{Ending, PlayerReport, Report};
use crate::stall::StallTimer;

/// Plays to the end, with one of `entrants` in each seat.
pub fn play(board: Board, entrants: &[&Entrant], bank: TimeBank, record: bool) -> Report {
    let mut game = Game::start(board, entrants, bank, record);
    let ending = game.play_to_end();
    game.dismiss_programs();
    game.report(ending)
}

struct Game<'a> {
    board: Arc<Board>,
    entrants: &'a [&'a Entrant],
    lineup: Lineup<Driver>,
    state: State,
    recording: Option<Recording>,
    /// Among rivals.
    story: Option<Story>,
}

impl<'a> Game<'a> {
    fn start(board: Board, entrants: &'a [&'a Entrant], bank: TimeBank, record: bool) -> Self {
        let board = Arc::new(board);
        let seats = || entrants.iter().copied().map(seat_info).collect();
        let start =
            |(seat, entrant): (Seat, &&Entrant)| Driver::start(entrant, &board, seat, seats, bank);
        let programs =
            (0..board.setup.seats).filter(|&seat| entrants[usize::from(seat)].built_in().is_none());
        Game {
            entrants,
            lineup: Lineup::new((0..).zip(entrants).map(start)).with_people(programs),
            state: State::new(&board, 0),
            recording: record.then(|| Recording::new(Arc::clone(&board), 0)),
            story: board.rules.rivalry.map(|_| Story::default()),
            board,
        }
    }

    fn play_to_end(&mut self) -> Ending {
        let mut stall = StallTimer::default();
        loop {
            match &mut self.recording {
                Some(recording) => self.lineup.advance_recording(&mut self.state, recording),
                None => _ = self.lineup.advance(&self.board, &mut self.state),
            }
            if let Some(story) = &mut self.story {
                story.note_state(&self.board, &self.state);
            }
            match self.state.outcome() {
                Some(Outcome::Finished) => return Ending::Finished,
                Some(Outcome::Won) => return Ending::Won,
                Some(Outcome::Lost) => return Ending::Lost,
                None if self.lineup.bots_mut().all(has_forfeited) => return Ending::Lost,
                None if stall.has_stalled(&self.state) => return Ending::Timeout,
                None => {}
            }
        }
    }

    /// All are told before any is waited for, so that they save at the same time.
    fn dismiss_programs(&mut self) {
        if self
            .entrants
            .iter()
            .all(|entrant| entrant.built_in().is_some())
        {
            return;
        }
        let scene = Scene {
            winners: self.ranking().winners(self.state.outcome()),
            ..Scene::of(&self.board, &self.state)
        };
        for (seat, driver) in (0..).zip(self.lineup.bots_mut()) {
            if let Some(program) = driver.program() {
                program.send_end(&self.board, scene.clone(), seat);
            }
        }
        for program in self.lineup.bots_mut().filter_map(Driver::program) {
            program.wait_for_exit();
        }
    }

    /// Whoever forfeited is out, and scores nothing.
    fn ranking(&mut self) -> Ranking {
        let seats = (0..).zip(&self.state.players).zip(self.lineup.bots_mut());
        let merits = seats.map(|((seat, player), driver)| match has_forfeited(driver) {
            true => (self.board.side(seat), 0, 0),
            false => (self.board.side(seat), player.lives, player.score),
        });
        Ranking::new(merits.collect::<Vec<_>>().into_iter())
    }

    fn report(mut self, outcome: Ending) -> Report {
        let ranking = self.ranking();
        let winners = ranking.winners(self.state.outcome());
        let report_player = |(seat, driver): (Seat, &mut Driver)| {
            let (player, program) = (&self.state.players[usize::from(seat)], driver.program());
            let forfeit = program
                .as_ref()
                .and_then(|program| program.forfeit().cloned());
            PlayerReport {
                bot: self.entrants[usize::from(seat)].name.clone(),
                score: if forfeit.is_some() { 0 } else { player.score },
                deaths: player.tally.deaths,
                won: forfeit.is_none() && winners.contains(&seat),
                place: place(&ranking, seat),
                time_used: program.map(|program| program.time_used()),
                forfeit,
            }
        };
        Report {
            seed: self.board.setup.seed,
            outcome,
            ticks: self.state.clock.0,
            levels: self.state.levels_cleared(&self.board),
            lead_changes: self.story.map(|story| story.lead_changes()),
            hash: format!("{:016x}", self.state.hash()),
            players: (0..)
                .zip(self.lineup.bots_mut())
                .map(report_player)
                .collect(),
            replay: self
                .recording
                .map(|recording| replay::record(&recording, &cast(self.entrants), &[])),
        }
    }
}

#[inline]
fn has_forfeited(driver: &mut Driver) -> bool {
    driver
        .program()
        .is_some_and(|program| program.forfeit().is_some())
}

/// One more than the number of sides that are ahead of this seat's.
fn place(ranking: &Ranking, seat: Seat) -> u8 {
    let own = ranking
        .0
        .iter()
        .find(|row| row.seat == seat)
        .map(|row| row.side_merit);
    let ahead = ranking.0.iter().filter(|row| Some(row.side_merit) > own);
    1 + ahead.map(|row| row.side).collect::<BTreeSet<_>>().len() as u8
}

fn seat_info(entrant: &Entrant) -> SeatInfo {
    SeatInfo {
        name: entrant.public_name.clone(),
        bot: entrant.built_in(),
        held: entrant.built_in().is_none(),
        person: None,
        host: false,
        wins: 0,
    }
}

fn cast(entrants: &[&Entrant]) -> Vec<CastChange> {
    let credit = |(seat, entrant): (Seat, &&Entrant)| CastChange {
        tick: 0,
        seat,
        name: entrant.public_name.clone(),
        bot: entrant.built_in().is_some(),
    };
    (0..).zip(entrants).map(credit).collect()
}
