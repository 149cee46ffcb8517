//! Where pick-ups sprout, and what each does.

use super::*;
use crate::maze::paths::Distances;
use crate::units::seconds;

/// Seat 1 leads by 2,000 points, and `seat` has just taken a pick-up.
fn after_taking(kind: PickupKind, seat: usize) -> Game {
    let mut game = Game::on(RuleSet::Party, 2, Maze::standard());
    (game.state.players[0].score, game.state.players[1].score) = (0, 2000);
    let tile = game.board.maze.fruit_spot();
    game.state.pickups.push(Pickup { kind, tile });
    game.feed(seat, tile);
    game.run(1);
    assert_eq!(
        (
            game.state.pickups.len(),
            game.state.players[seat].tally.pickups
        ),
        (0, 1)
    );
    game
}

#[test]
fn one_sprouts_every_ten_seconds_near_whoever_is_last_unless_they_are_off() {
    for last in 0..4 {
        let mut game = Game::on(RuleSet::Party, 4, Maze::standard());
        game.park_all();
        for (seat, player) in game.state.players.iter_mut().enumerate() {
            player.score = if seat == last { 0 } else { 500 };
        }
        assert_eq!(
            game.run_till(|state| !state.pickups.is_empty()),
            seconds(10)
        );
        let from_last = Distances::from(&game.board.maze, [game.state.players[last].mover.tile]);
        assert!((1..=10).contains(&from_last.steps(game.state.pickups[0].tile)));
    }
    let mut game = Game::with_options(
        RuleSet::Party,
        4,
        Options {
            pickups: false,
            ..Options::default()
        },
    );
    game.park_all();
    game.run(seconds(11));
    assert_eq!(game.state.pickups, []);
}

#[test]
fn a_chilli_makes_a_paca_faster_and_lasts_half_as_long_for_the_leader() {
    for (seat, ticks) in [(0, seconds(8)), (1, seconds(4))] {
        let mut game = after_taking(PickupKind::Chilli, seat);
        game.state.players[seat].shield_until = PlayTime::NEVER;
        game.state.food = crate::tile_set::TileSet::new(game.board.maze.size());
        assert_eq!(game.state.players[seat].mover.speed, 300);
        assert_eq!(
            1 + game.run_till(|state| state.players[seat].mover.speed == 240),
            ticks
        );
    }
}

#[test]
fn a_fern_hides_a_paca_until_it_takes_a_pellet() {
    let mut game = after_taking(PickupKind::Fern, 0);
    assert!(game.state.players[0].is_shielded(game.state.clock + seconds(5)));
    game.feed(0, game.board.maze.power_pellets()[0]);
    assert!(!game.state.players[0].is_shielded(game.state.clock));
}

#[test]
fn a_firefly_doubles_points() {
    let mut game = after_taking(PickupKind::Firefly, 0);
    let before = game.state.players[0].score;
    game.feed(0, game.board.maze.power_pellets()[0]);
    assert_eq!(game.state.players[0].score - before, 2 * PELLET_POINTS);
}

#[test]
fn a_pod_pays_by_the_gap_to_the_leader() {
    let points = |seat| {
        after_taking(PickupKind::Pod, seat).state.players[seat]
            .prize
            .unwrap()
            .points
    };
    assert_eq!([0, 1].map(points), [500, 50]);
}
