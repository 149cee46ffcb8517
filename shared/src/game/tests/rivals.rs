//! Rounds with several seats: catching, coming back, and ties.

use super::*;
use crate::units::seconds;
use Dir::{Down, Left, Right, Up};

const DUEL: &str = "\
#####################
#o#################.#
#.P               P.#
#####################";

fn duel(rules: RuleSet, seats: u8) -> Game {
    let mut game = Game::staged(rules, seats, DUEL);
    game.steer(0, Right);
    game
}

#[test]
fn rivals_pass_through_each_other_unless_one_has_power() {
    let mut game = duel(RuleSet::Party, 2);
    game.run(100);
    assert!(game.player_x(0) > game.player_x(1) && game.state.players.iter().all(Player::is_alive));

    let mut game = duel(RuleSet::Party, 2);
    game.state.players[1].score = 2000;
    game.feed(0, Tile::new(1, 1));
    game.run_till(|state| !state.players[1].is_alive());
    let (biter, bitten) = (game.state.players[0], game.state.players[1]);
    let rivalry = game.board.rules.rivalry.unwrap();
    let taken = 2000 * rivalry.bite_percent / 100;
    assert_eq!(
        (bitten.score, biter.score),
        (2000 - taken, PELLET_POINTS + taken + rivalry.bite_points)
    );
    assert_eq!(bitten.caught.unwrap().by, Some(0));
    assert!(game.run_till(|state| state.players[1].is_alive()) <= seconds(3));
    assert!(game.state.players[1].is_shielded(game.state.clock));
}

/// Longer than the two of [`bites_after`] take to meet and pass.
const SLOW_LINK_TICKS: u8 = 18;

/// Seat 0 takes a pellet and presses `keys` just before the two meet. Says whether it bit.
fn bites_after(keys: &[Dir], warning_ticks: u8) -> bool {
    let mut game = duel(RuleSet::Party, 2);
    game.act(1, Action::Warning(warning_ticks));
    game.run_till(|state| state.players[0].mover.tile.x + 2 >= state.players[1].mover.tile.x);
    game.feed(0, Tile::new(1, 1));
    keys.iter().for_each(|&key| game.steer(0, key));
    game.run(25);
    assert!(game.player_x(0) > game.player_x(1));
    !game.state.players[1].is_alive()
}

#[test]
fn a_swerve_too_fresh_to_have_been_seen_catches_nobody_whatever_is_pressed_next() {
    assert!(bites_after(&[], SLOW_LINK_TICKS));
    for keys in [
        &[Left, Right][..],
        &[Left, Right, Up],
        &[Left, Right, Up, Down],
    ] {
        assert!(!bites_after(keys, SLOW_LINK_TICKS), "{keys:?}");
    }
}

#[test]
fn keeping_a_turn_for_later_is_no_swerve() {
    assert!(bites_after(&[Up], SLOW_LINK_TICKS));
}

#[test]
fn a_quick_link_needs_less_warning_and_a_slow_one_gets_only_so_much() {
    assert!(bites_after(&[Left, Right], USUAL_WARNING_TICKS));
    let mut game = duel(RuleSet::Party, 2);
    game.act(1, Action::Warning(u8::MAX));
    assert_eq!(game.state.players[1].warning_ticks, MAX_WARNING_TICKS);
}

#[test]
fn in_royale_a_ghost_gets_back_in_by_catching_someone() {
    let mut game = duel(RuleSet::Royale, 3);
    (0..2).for_each(|seat| game.park(seat));
    game.catch(2);
    game.run(seconds(5));
    assert_eq!(game.state.players[2].role, Role::Ghost);
    game.put(0, game.state.players[2].mover.tile);
    game.run(10);
    let (victim, catcher) = (game.state.players[0], game.state.players[2]);
    assert_eq!(
        (victim.lives, catcher.role, catcher.comebacks_left),
        (0, Role::Pac, 1)
    );
    assert_eq!(game.state.outcome(), None);
}

#[test]
fn a_dot_reached_on_the_same_tick_goes_to_either_seat() {
    let maze = Arc::new("#########\n#P  .  P#\n#########".parse::<Maze>().unwrap());
    let first_seat_wins = (0..200).filter(|&seed| {
        let mut board = Board::new(Setup::new(RuleSet::Classic, 2, seed), maze.clone()).unwrap();
        board.starts.ghosts.clear();
        let mut game = Game::start(board);
        game.run_till(|state| state.players.iter().any(|player| player.score > 0));
        game.state.players[0].score > 0
    });
    assert!((70..130).contains(&first_seat_wins.count()));
}

#[test]
fn a_newcomer_in_the_path_of_a_hunter_is_shielded() {
    let mut game = duel(RuleSet::Party, 2);
    game.feed(0, Tile::new(1, 1));
    let enter = Input::enter(
        1,
        Entry {
            shield: true,
            ..Entry::person()
        },
    );
    step(&game.board, &mut game.state, &[enter]);
    game.run(100);
    assert!(game.player_x(0) > game.player_x(1) && game.state.players[1].is_alive());
}

#[test]
fn an_eaten_ghost_stays_harmless_and_gets_home_when_a_rival_takes_a_pellet() {
    let mut game = Game::on(RuleSet::Party, 2, Maze::standard());
    game.park_all();
    let (tile, clock) = (game.state.players[0].mover.tile, game.state.clock);
    let mut mover = Mover::resting(tile, Left, clock);
    mover.head_for(Some(Left), 1);
    game.state.ghosts[0] = Ghost {
        mover,
        frightened_until: clock + 2,
        ..game.state.ghosts[0]
    };
    (
        game.state.players[0].shield_until,
        game.state.players[0].power_until,
    ) = (PlayTime::START, clock + 2);
    game.run(1);
    game.feed(1, game.board.maze.power_pellets()[0]);
    game.run(1);
    assert_eq!(game.state.ghosts[0].duty, GhostDuty::Eaten);
    assert!(!game.state.ghosts[0].is_frightened(game.state.clock));
    game.run_till(|state| state.ghosts[0].duty == GhostDuty::Leaving);
    assert_eq!(game.state.players[0].tally.deaths, 0);
}

#[test]
fn the_jaguar_hunts_the_leader_and_the_pack_spreads_over_the_rest() {
    let mut game = Game::on(RuleSet::Party, 4, Maze::standard());
    (0..4).for_each(|seat| game.park(seat));
    game.state.players[2].score = 5000;
    game.run(seconds(5));
    let mut quarries: Vec<u8> = game.state.ghosts.iter().map(|ghost| ghost.quarry).collect();
    assert_eq!(quarries[0], 2);
    quarries.sort_unstable();
    assert_eq!(quarries, [0, 1, 2, 3]);
}
