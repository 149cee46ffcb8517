//! Who wins: rounds between model people and the built-in bots, with no server.

pub mod models;
mod person;

use std::ops::Range;

use pacarena_bots::{Bot, Lineup, new_bot};
use pacarena_shared::game::{Entry, Input, State};
use pacarena_shared::settings::Settings;
use pacarena_shared::story::Story;
use pacarena_shared::units::{NEVER, Seat, seconds};
use rayon::prelude::*;

use self::models::Model;
use self::person::Person;

/// Somebody at the table. The settings' bots fill the other seats.
#[derive(Clone, Copy, Debug)]
pub struct Guest {
    pub model: Model,
    pub handicap: u8,
}

impl From<Model> for Guest {
    fn from(model: Model) -> Guest {
        Guest { model, handicap: 0 }
    }
}

/// One round. Its lists start with the guests, or with no guests are by seat.
struct Round {
    won: Vec<bool>,
    /// 0 is first.
    places: Vec<usize>,
    scores: Vec<u32>,
    deaths: Vec<u16>,
    minutes: f64,
    lead_changes: usize,
}

/// A run of rounds, to be asked about by a guest's place in the list, or with none by seat.
pub struct Series(Vec<Round>);

impl Series {
    /// Plays a round for each seed, with the guests moving on by one seat each time.
    pub fn play(settings: &Settings, guests: &[Guest], seeds: Range<u64>) -> Series {
        assert!(!seeds.is_empty(), "a measure needs rounds");
        Series(
            seeds
                .into_par_iter()
                .map(|seed| play_round(settings, guests, seed))
                .collect(),
        )
    }

    fn mean(&self, of: impl Fn(&Round) -> f64) -> f64 {
        self.0.iter().map(of).sum::<f64>() / self.0.len() as f64
    }

    pub fn win_share(&self, who: usize) -> f64 {
        self.mean(|round| round.won[who].into())
    }

    /// How often one is ranked above another.
    pub fn share_above(&self, who: usize, other: usize) -> f64 {
        self.mean(|round| (round.places[who] < round.places[other]).into())
    }

    pub fn mean_score(&self, who: usize) -> f64 {
        self.mean(|round| round.scores[who].into())
    }

    pub fn deaths_a_minute(&self, who: usize) -> f64 {
        self.mean(|round| round.deaths[who].into()) / self.mean(|round| round.minutes)
    }

    pub fn mean_seconds(&self) -> f64 {
        self.mean(|round| round.minutes * 60.0)
    }

    pub fn mean_lead_changes(&self) -> f64 {
        self.mean(|round| round.lead_changes as f64)
    }
}

fn play_round(settings: &Settings, guests: &[Guest], seed: u64) -> Round {
    let board = settings
        .board(seed, false)
        .expect("the settings were checked");
    let mut seats: Vec<Seat> = (0..settings.seats).collect();
    if !guests.is_empty() {
        seats.rotate_left((seed % u64::from(settings.seats)) as usize);
    }
    let bot = |seat| new_bot(settings.bot_for(seat), &board, seat);
    let mut players: Vec<Box<dyn Bot>> = (0..settings.seats).map(bot).collect();
    let mut entries = Vec::new();
    for (&Guest { model, handicap }, &seat) in guests.iter().zip(&seats) {
        players[usize::from(seat)] = Box::new(Person::new(model, seed, seat));
        entries.push(Input::enter(
            seat,
            Entry {
                handicap,
                ..Entry::person()
            },
        ));
    }
    let (mut lineup, mut state, mut story) = (
        Lineup::new(players),
        State::new(&board, 0),
        Story::default(),
    );
    lineup.advance_with(&board, &mut state, &entries, NEVER);
    while state.outcome().is_none() {
        lineup.advance(&board, &mut state);
        story.note_state(&board, &state);
    }
    let (winners, order): (_, Vec<Seat>) = (
        state.winners(&board),
        state.ranking(&board).seats().collect(),
    );
    let players = || seats.iter().map(|&seat| &state.players[usize::from(seat)]);
    Round {
        won: seats.iter().map(|seat| winners.contains(seat)).collect(),
        places: seats
            .iter()
            .filter_map(|seat| order.iter().position(|other| other == seat))
            .collect(),
        scores: players().map(|player| player.score).collect(),
        deaths: players().map(|player| player.tally.deaths).collect(),
        minutes: f64::from(state.clock.0) / f64::from(seconds(60)),
        lead_changes: story.lead_changes(),
    }
}
