//! Clients run the rules too, so any change to the course of a game is a change of protocol.

use pacarena_bots::{Lineup, new_bot};
use pacarena_shared::bot::BotKind;
use pacarena_shared::dice::scramble;
use pacarena_shared::game::{RuleSet, State};
use pacarena_shared::settings::Settings;
use pacarena_shared::units::{Tick, seconds};

use super::pinned::assert_pinned;

const LONGEST_GAME_TICKS: Tick = seconds(200);

/// Mixes a digest of every state at which a bot thinks.
fn hash_of_game(settings: &Settings, seed: u64, digest: fn(&State) -> u64) -> u64 {
    let board = settings.board(seed, false).unwrap();
    let bot = |seat| new_bot(settings.bot_for(seat), &board, seat);
    let mut bots = Lineup::new((0..settings.seats).map(bot));
    let (mut state, mut hash) = (State::new(&board, 0), 0);
    while state.outcome().is_none() && state.tick < LONGEST_GAME_TICKS {
        bots.advance(&board, &mut state);
        hash = scramble(hash, digest(&state));
    }
    hash
}

/// What happens in a game, however its state is laid out.
fn course(state: &State) -> u64 {
    let players = state.players.iter().map(|player| player.mover);
    let movers = players.chain(state.ghosts.iter().map(|ghost| ghost.mover));
    let places = movers.map(|mover| mover.position(state.clock));
    let results = state
        .players
        .iter()
        .flat_map(|player| [player.score, player.lives.into()]);
    places
        .flat_map(|place| [place.x as u32, place.y as u32])
        .chain(results)
        .chain([state.tick, state.level.into(), state.food_left.into()])
        .fold(0, |hash, number| scramble(hash, number.into()))
}

#[test]
fn every_rule_set_plays_as_its_version_says() {
    let mut lines = Vec::new();
    for &rules in RuleSet::ALL {
        let allowed = &rules.rules().seats;
        for seats in [*allowed.start(), 4, 12.min(*allowed.end())] {
            // These two bots are fixed by their docs.
            let bots = vec![BotKind::Greedy, BotKind::Greedy, BotKind::Random];
            let settings = Settings {
                seats,
                bots,
                ..Settings::new(rules)
            };
            for seed in 1..=3 {
                let hash = hash_of_game(&settings, seed, State::hash);
                lines.push(format!("{rules} seats={seats} seed={seed} {hash:016x}"));
            }
        }
    }
    assert_pinned("rules", lines);
}

/// The numbers are those of release 0.1, and are never taken again.
#[test]
fn labyrinth_classic_and_greedy_play_as_they_always_have() {
    let mut hashes = Vec::new();
    for rules in [RuleSet::Labyrinth, RuleSet::Classic] {
        for bot in [BotKind::Greedy, BotKind::default()] {
            for seats in [1, 4] {
                let settings = Settings {
                    seats,
                    bots: vec![bot],
                    ..Settings::new(rules)
                };
                let games = (0..10).map(|seed| hash_of_game(&settings, seed, course));
                hashes.push(games.fold(0, scramble) as u32);
            }
        }
    }
    assert_eq!(
        hashes,
        [
            538236054, 2782993338, 1848375375, 614979937, 1097568688, 403784284, 2504708507,
            2766273014
        ]
    );
}
