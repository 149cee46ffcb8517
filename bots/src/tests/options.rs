//! The bots with teams, pick-ups and the flood, and `pacer` with people.

use pacarena_shared::bot::BotKind;
use pacarena_shared::game::{Board, Input, PrizeKind, RuleSet, State};
use pacarena_shared::settings::Settings;
use pacarena_shared::units::{Seat, Tick, seconds};

use super::{play_watching, usual_board};
use crate::{BuiltIn, Lineup};

const PLANNERS: [BotKind; 4] = [
    BotKind::Greedy,
    BotKind::Pacer,
    BotKind::Careful,
    BotKind::Ace,
];

#[test]
fn every_bot_that_plans_keeps_out_of_the_flood() {
    let washed_away = |kind| {
        let mut captures = std::collections::BTreeSet::new();
        for seed in 0..3 {
            let mut settings = Settings::new(RuleSet::Royale);
            (settings.seats, settings.options.round_seconds) = (2, Some(60));
            let mut board = settings.board(seed, false).unwrap();
            board.starts.ghosts.clear();
            play_watching(&board, &[kind], Tick::MAX, |state, _| {
                let caught = state.players.iter().filter_map(|player| player.caught);
                captures.extend(
                    caught
                        .filter(|capture| capture.flooded)
                        .map(|capture| (seed, capture.tick)),
                );
            });
        }
        captures.len()
    };
    assert!(washed_away(BotKind::Random) >= 3);
    assert_eq!(PLANNERS.map(washed_away), [0; 4]);
}

#[test]
fn bots_that_weigh_prizes_fetch_pickups_and_bite_only_the_other_team() {
    for kind in [BotKind::Pacer, BotKind::Careful, BotKind::Ace] {
        let mut settings = Settings::new(RuleSet::Party);
        settings.options.teams = 2;
        let board = settings.board(1, false).unwrap();
        let state = play_watching(&board, &[kind], seconds(105), |state, _| {
            for (seat, player) in (0..).zip(&state.players) {
                if let Some(PrizeKind::Rival(victim)) = player.prize.map(|prize| prize.kind) {
                    assert_ne!(board.side(seat), board.side(victim));
                }
            }
        });
        let taken: u16 = state
            .players
            .iter()
            .map(|player| player.tally.pickups)
            .sum();
        assert!(taken >= 7, "{kind} took {taken} of 10");
    }
}

/// A round in which `person` plays seat 0 as a person would, against pacers.
fn against_pacers(
    board: &Board,
    person: BotKind,
    mut watch: impl FnMut(&State, &[Input]),
) -> State {
    let kind = |seat: Seat| if seat == 0 { person } else { BotKind::Pacer };
    let bots = (0..board.setup.seats).map(|seat| BuiltIn::new(kind(seat), board, seat));
    let (mut lineup, mut state) = (Lineup::new(bots).with_people([0]), State::new(board, 0));
    while state.outcome().is_none() {
        let inputs = lineup.advance(board, &mut state);
        watch(&state, inputs);
    }
    state
}

#[test]
fn pacer_scores_by_whom_it_plays_and_never_stands_still_or_courts_a_ghost() {
    const ROUNDS: u64 = 10;
    let totals = [BotKind::Random, BotKind::Careful].map(|person| {
        let (mut score, mut deaths) = (0, 0);
        for seed in 0..ROUNDS {
            let mut moved_at = 0;
            let state =
                against_pacers(&usual_board(RuleSet::Party, 4, seed), person, |state, _| {
                    let pacer = &state.players[1];
                    if pacer.mover.is_moving(state.clock) || !pacer.is_alive() {
                        moved_at = state.clock.0;
                    }
                    assert!(state.clock.0 - moved_at < seconds(1) / 3, "seed {seed}");
                });
            score += state.players[1].score;
            deaths += state.players[1].tally.deaths;
        }
        // A model novice is caught about nine times in a round.
        assert!(u64::from(deaths) < 4 * ROUNDS, "{deaths} deaths");
        score
    });
    assert!(5 * totals[0] < 4 * totals[1], "{totals:?}");
}
