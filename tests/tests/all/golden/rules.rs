//! Clients run the rules too, so any change to the course of a game is a change of protocol.

use pacarena_bots::{Lineup, new_bot};
use pacarena_shared::bot::BotKind;
use pacarena_shared::dice::scramble;
use pacarena_shared::game::{RuleSet, State};
use pacarena_shared::settings::Settings;
use pacarena_shared::units::{Seat, Tick, seconds};

use super::pinned::assert_pinned;

const LONGEST_GAME_TICKS: Tick = seconds(200);

/// Mixes the hash of every state at which a bot thinks. These two bots are fixed by their docs.
fn hash_of_game(rules: RuleSet, seats: Seat, seed: u64) -> u64 {
    let settings = Settings {
        seats,
        ..Settings::new(rules)
    };
    let board = settings.board(seed, false).unwrap();
    let kinds = [BotKind::Greedy, BotKind::Greedy, BotKind::Random].repeat(seats.into());
    let mut bots =
        Lineup::new((0..seats).map(|seat| new_bot(kinds[usize::from(seat)], &board, seat)));
    let (mut state, mut hash) = (State::new(&board, 0), 0);
    while state.outcome().is_none() && state.tick < LONGEST_GAME_TICKS {
        bots.advance(&board, &mut state);
        hash = scramble(hash, state.hash());
    }
    hash
}

#[test]
fn every_rule_set_plays_as_its_version_says() {
    let mut lines = Vec::new();
    for &rules in RuleSet::ALL {
        let allowed = &rules.rules().seats;
        for seats in [*allowed.start(), 4, 12.min(*allowed.end())] {
            for seed in 1..=3 {
                let hash = hash_of_game(rules, seats, seed);
                lines.push(format!("{rules} seats={seats} seed={seed} {hash:016x}"));
            }
        }
    }
    assert_pinned("rules", lines);
}
