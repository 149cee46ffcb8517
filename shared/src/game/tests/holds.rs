//! Catches that wait for their victim's keys.

use super::*;
use crate::units::seconds;

const DUEL: &str = "\
#####################
#o#################.#
#.P               P.#
#####################";

/// Seat 0 has power and is about to catch seat 1, in the next step.
fn just_before_a_bite() -> Game {
    let mut game = Game::staged(RuleSet::Party, 2, DUEL);
    game.steer(0, Dir::Right);
    game.state.players[1].score = 2000;
    game.feed(0, Tile::new(1, 1));
    let start = game.state.clone();
    let ticks = game.run_till(|state| !state.players[1].is_alive());
    game.state = start;
    game.run(ticks - 1);
    game
}

fn outcome(game: &Game) -> (Option<Capture>, u16, [u32; 2]) {
    let (biter, bitten) = (game.state.players[0], game.state.players[1]);
    (
        bitten.caught,
        bitten.tally.deaths,
        [biter.score, bitten.score],
    )
}

#[test]
fn a_held_paca_stands_untouched_and_is_then_caught_as_it_would_have_been() {
    let mut at_once = just_before_a_bite();
    at_once.run(1);

    let mut game = just_before_a_bite();
    let (before, place) = (outcome(&game), game.player_x(1));
    let reach = game.state.players[1].repair_reach_ticks();
    game.act(1, Action::Hold { by: Some(0) });
    game.run(reach - 2);
    assert_eq!((outcome(&game), game.player_x(1)), (before, place));
    game.run(1);
    assert_eq!(outcome(&game), outcome(&at_once));
}

#[test]
fn a_second_hold_wins_no_more_time() {
    let mut game = just_before_a_bite();
    let reach = game.state.players[1].repair_reach_ticks();
    (0..reach).for_each(|_| game.act(1, Action::Hold { by: Some(0) }));
    assert!(!game.state.players[1].is_alive());
}

#[test]
fn a_repair_frees_a_held_paca_but_brings_no_caught_one_back() {
    let escapes = |action: Action| {
        let (mut game, mut on_time) = (just_before_a_bite(), just_before_a_bite());
        on_time.put(1, Tile::new(18, 2));
        on_time.run(1);
        game.act(1, action);
        if let Some(repair) = Repair::between(&game.board, &game.state, &on_time.state, 1, &[]) {
            game.act(1, Action::Repair(Box::new(repair)));
        }
        game.run(seconds(1) / 2);
        game.state.players[1].tally.deaths == 0
    };
    assert!(escapes(Action::Hold { by: Some(0) }));
    assert!(!escapes(Action::Steer(Dir::Left)));
}

#[test]
fn being_held_outlasts_neither_the_time_nor_the_last_rival() {
    let mut game = Game::staged(RuleSet::Royale, 2, DUEL);
    game.act(0, Action::Hold { by: None });
    game.catch(1);
    game.run_till(|state| state.outcome().is_some());
    assert_eq!(game.state.players[0].lives, 0);

    let mut game = Game::staged(RuleSet::Party, 2, DUEL);
    game.run(game.board.time_limit().unwrap() - game.state.clock - 3);
    let deaths = game.state.players[0].tally.deaths;
    game.act(0, Action::Hold { by: None });
    game.run(2);
    assert!(game.state.outcome().is_some());
    assert_eq!(game.state.players[0].tally.deaths, deaths + 1);
}

#[test]
fn a_hold_gives_a_players_ghost_no_second_victim() {
    let mut game = Game::staged(RuleSet::Royale, 3, DUEL);
    (0..2).for_each(|seat| game.park(seat));
    game.catch(2);
    game.run(seconds(5));
    (0..2).for_each(|seat| game.put(seat, game.state.players[2].mover.tile));
    game.act(0, Action::Hold { by: Some(2) });
    game.run(seconds(1) / 2);
    let lives: Vec<u8> = game
        .state
        .players
        .iter()
        .map(|player| player.lives)
        .collect();
    assert_eq!(lives, [0, 1, 1]);
}
