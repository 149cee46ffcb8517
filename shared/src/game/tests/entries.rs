//! Seats changing hands.

use super::*;
use crate::units::seconds;

fn quiet(rules: RuleSet, seats: u8) -> Game {
    let mut game = Game::on(rules, seats, Maze::standard());
    game.park_all();
    // Some have eaten the dot that they started on.
    (0..seats).for_each(|seat| game.enter(seat, Entry::default()));
    game
}

#[test]
fn no_entry_ends_a_royale_or_changes_who_is_in_it() {
    for lives in [None, Some(0), Some(3)] {
        let mut game = quiet(RuleSet::Royale, 2);
        game.enter(
            1,
            Entry {
                lives,
                ..Entry::person()
            },
        );
        game.run(seconds(3));
        assert_eq!(
            (game.state.outcome(), game.state.players[1].lives),
            (None, 1)
        );

        let mut game = quiet(RuleSet::Royale, 3);
        game.catch(1);
        game.enter(
            1,
            Entry {
                lives,
                ..Entry::person()
            },
        );
        game.run(seconds(3));
        let player = game.state.players[1];
        assert_eq!((player.role, player.lives), (Role::Ghost, 0));
    }
}

#[test]
fn earnings_go_with_their_player_and_not_with_the_seat() {
    let mut game = quiet(RuleSet::Party, 2);
    game.feed_dots(5);
    let earned = game.state.players[0].earnings();
    assert_eq!((earned.score, earned.tally.dots), (50, 5));
    game.enter(0, Entry::default());
    assert_eq!(game.state.players[0].earnings(), Earnings::default());
    game.enter(
        1,
        Entry {
            earnings: earned,
            ..Entry::person()
        },
    );
    assert_eq!(game.state.players[1].earnings(), earned);
}

#[test]
fn in_classic_a_player_brings_their_own_lives_and_a_bot_gets_none() {
    let mut game = quiet(RuleSet::Classic, 2);
    (0..3).for_each(|_| game.catch(1));
    for lives in [None, Some(0)] {
        game.enter(
            1,
            Entry {
                lives,
                ..Entry::default()
            },
        );
        game.run(seconds(3));
        assert!(!game.state.players[1].is_alive());
    }
    game.enter(
        1,
        Entry {
            lives: Some(2),
            ..Entry::person()
        },
    );
    game.run(2);
    let player = game.state.players[1];
    assert_eq!((player.is_alive(), player.lives), (true, 2));
}

#[test]
fn the_extra_life_is_not_earned_again_by_sitting_down_again() {
    let mut game = quiet(RuleSet::Classic, 2);
    game.state.players[0].score = 9_990;
    game.feed_dots(1);
    let earnings = game.state.players[0].earnings();
    game.enter(
        0,
        Entry {
            earnings,
            lives: Some(4),
            ..Entry::person()
        },
    );
    game.feed_dots(1);
    assert_eq!(game.state.players[0].lives, 4);
}

#[test]
fn a_stand_in_neither_earns_nor_loses_and_is_worth_nothing() {
    let mut game = quiet(RuleSet::Party, 2);
    game.state.players[0].score = 3000;
    let before = game.state.players[0].earnings();
    game.act(0, Action::StandIn(true));
    game.feed_dots(5);
    contact::catch(&game.board, &mut game.state, 0, contact::Catcher::Rival(1));
    assert_eq!(game.state.players[0].earnings(), before);
    assert_eq!(game.state.players[1].score, 0);
    game.act(0, Action::StandIn(false));
    game.feed_dots(1);
    assert_eq!(game.state.players[0].score, 3010);
}

#[test]
fn a_handicap_multiplies_gains_divides_losses_and_adds_lives_only_before_play() {
    let entry = Entry {
        handicap: MAX_HANDICAP,
        ..Entry::person()
    };
    let mut game = quiet(RuleSet::Party, 2);
    game.enter(0, entry);
    game.feed_dots(2);
    assert_eq!(game.state.players[0].score, 60);
    game.state.players[0].score = 6000;
    game.catch(0);
    assert_eq!(game.state.players[0].score, 5900);

    let mut game = quiet(RuleSet::Royale, 2);
    game.enter(0, entry);
    assert_eq!(game.state.players[0].lives, 1);
    game.state = State::new(&game.board, 0);
    game.enter(0, entry);
    game.enter(0, entry);
    assert_eq!(game.state.players[0].lives, 4);
}

#[test]
fn a_person_who_does_not_both_eat_and_steer_is_worth_nothing_but_still_loses() {
    for (eats, steers, gain) in [(true, true, 400), (true, false, 0), (false, true, 0)] {
        let mut game = quiet(RuleSet::Party, 2);
        game.enter(0, Entry::person());
        game.run(seconds(5));
        game.feed_dots(eats.into());
        if steers {
            game.steer(0, Dir::Up);
        }
        (game.state.players[0].score, game.state.players[1].score) = (3000, 0);
        contact::catch(&game.board, &mut game.state, 0, contact::Catcher::Rival(1));
        assert_eq!(
            [0, 1].map(|seat| game.state.players[seat].score),
            [2700, gain]
        );
    }
}
