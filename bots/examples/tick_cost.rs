//! Times one tick of `party` with 4 seats and with 64, on inputs recorded from `careful` bots.

use std::hint::black_box;
use std::time::{Duration, Instant};

use pacarena_bots::{Lineup, new_bot};
use pacarena_shared::bot::BotKind;
use pacarena_shared::game::{Input, RuleSet, State, step};
use pacarena_shared::settings::Settings;
use pacarena_shared::units::Seat;

const SEEDS: u64 = 5;
const REPEATS: usize = 9;

/// The mean over a whole round, taking the quickest of several runs of it.
fn tick_time(seats: Seat, seed: u64) -> Duration {
    let settings = Settings {
        seats,
        ..Settings::new(RuleSet::Party)
    };
    let board = settings
        .board(seed, false)
        .expect("party fits its own mazes");
    let mut lineup = Lineup::new((0..seats).map(|seat| new_bot(BotKind::Careful, &board, seat)));
    let mut state = State::new(&board, 0);
    let mut inputs: Vec<Vec<Input>> = Vec::new();
    while state.outcome().is_none() {
        inputs.push(lineup.advance(&board, &mut state).to_vec());
        inputs.resize(state.tick as usize, Vec::new());
    }
    let replay = |_| {
        let (mut state, start) = (State::new(&board, 0), Instant::now());
        inputs
            .iter()
            .for_each(|inputs| step(&board, black_box(&mut state), inputs));
        start.elapsed()
    };
    (0..REPEATS).map(replay).min().unwrap_or_default() / state.tick
}

fn main() {
    let [few, many] = [4, 64].map(|seats| {
        (0..SEEDS)
            .map(|seed| tick_time(seats, seed))
            .sum::<Duration>()
            / SEEDS as u32
    });
    println!(
        "4 seats: {few:?} a tick\n64 seats: {many:?} a tick\nratio: {:.1}",
        many.div_duration_f64(few)
    );
}
