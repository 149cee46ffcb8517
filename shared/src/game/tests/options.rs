//! Teams, the length of a round, and difficulty.

use super::*;
use crate::units::{Side, seconds};

fn two_teams(rules: RuleSet) -> Game {
    let mut game = Game::with_options(
        rules,
        4,
        Options {
            teams: 2,
            ..Options::default()
        },
    );
    game.park_all();
    game
}

#[test]
fn team_mates_share_a_pellet_and_catch_only_the_other_team() {
    let mut game = two_teams(RuleSet::Party);
    game.feed(0, game.board.maze.power_pellets()[0]);
    let powered = game
        .state
        .players
        .iter()
        .map(|player| player.is_powered(game.state.clock));
    assert_eq!(powered.collect::<Vec<_>>(), [true, false, true, false]);
    game.state.players[2].power_until = PlayTime::START;
    game.run(30);
    let tile = game.state.players[0].mover.tile;
    (0..3).for_each(|seat| game.put(seat, tile));
    game.run(1);
    let alive = game.state.players.iter().map(Player::is_alive);
    assert_eq!(alive.collect::<Vec<_>>(), [true, false, true, true]);
}

#[test]
fn a_team_is_ranked_by_its_total_and_wins_together() {
    let mut game = two_teams(RuleSet::Party);
    for (player, score) in game.state.players.iter_mut().zip([900, 400, 0, 600]) {
        player.score = score;
    }
    let ranking = game.state.ranking(&game.board);
    assert_eq!(ranking.seats().collect::<Vec<_>>(), [3, 1, 0, 2]);
    assert_eq!(
        ranking.leader().map(|row| (row.side, row.side_merit.score)),
        Some((Side(1), 1000))
    );
    assert_eq!(ranking.winners(Some(Outcome::Finished)), [1, 3]);
    assert!(ranking.winners(None).is_empty());
}

#[test]
fn a_royale_of_teams_ends_when_one_is_left_and_its_ghosts_win_too() {
    let mut game = two_teams(RuleSet::Royale);
    game.catch(0);
    game.catch(1);
    assert_eq!(game.state.outcome(), None);
    game.catch(3);
    assert_eq!(game.state.winners(&game.board), [0, 2]);
}

#[test]
fn a_round_of_any_length_ends_on_time_and_has_all_its_levels() {
    for rules in [RuleSet::Party, RuleSet::Royale] {
        for length in [5, 47, 600] {
            let options = Options {
                round_seconds: Some(length),
                ..Options::default()
            };
            let mut game = Game::with_options(rules, 2, options);
            game.park_all();
            game.run(seconds(601));
            assert_eq!(game.state.outcome(), Some(Outcome::Finished));
            assert_eq!(game.state.clock, PlayTime(seconds(length.into())));
            assert_eq!(usize::from(game.state.level), game.board.levels.len());
        }
    }
}

#[test]
fn difficulty_changes_the_ghosts_and_not_the_pacas() {
    let [gentle, normal, hard] =
        [Difficulty::Gentle, Difficulty::Normal, Difficulty::Hard].map(|difficulty| {
            Game::with_options(
                RuleSet::Classic,
                1,
                Options {
                    difficulty,
                    ..Options::default()
                },
            )
        });
    let games = [&gentle, &normal, &hard];
    assert_eq!(games.map(|game| game.state.ghosts.len()), [2, 4, 4]);
    assert_eq!(
        games.map(|game| game.state.ghosts[0].mover.speed),
        [112, 225, 247]
    );
    assert_eq!(
        games.map(|game| game.board.level(1).fright_ticks),
        [720, 360, 252]
    );
    assert_eq!(
        games.map(|game| game.state.players[0].mover.speed),
        [240; 3]
    );
}
