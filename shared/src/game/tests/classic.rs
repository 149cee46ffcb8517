//! The rules of `classic`, by worked example.

use super::super::targeting::{chase_target, nearest_turn};
use super::*;
use crate::units::{Dirs, seconds};
use Dir::{Down, Left, Right, Up};

fn aim(kind: GhostKind, (x, y): (u8, u8), dir: Dir, other: (u8, u8)) -> Option<(i32, i32)> {
    let other = Tile::new(other.0, other.1);
    chase_target(
        kind,
        Sighting {
            tile: Tile::new(x, y),
            dir,
        },
        other,
        other,
    )
}

fn parked_classic() -> Game {
    let mut game = Game::on(RuleSet::Classic, 1, Maze::standard());
    game.park(0);
    game
}

fn waiting(game: &Game) -> [bool; 3] {
    [1, 2, 3].map(|index| game.state.ghosts[index].duty == GhostDuty::Waiting)
}

#[test]
fn the_owl_aims_four_tiles_ahead_and_also_to_the_left_when_facing_up() {
    let owl = |tile, dir| aim(GhostKind::Owl, tile, dir, (0, 0)).unwrap();
    assert_eq!(
        [Left, Right, Down, Up].map(|dir| owl((21, 20), dir)),
        [(17, 20), (25, 20), (21, 24), (17, 16)]
    );
    assert_eq!(owl((1, 8), Up), (-3, 4));
}

#[test]
fn the_bat_doubles_the_line_from_the_jaguar() {
    assert_eq!(
        aim(GhostKind::Bat, (12, 23), Right, (9, 20)),
        Some((19, 26))
    );
    assert_eq!(aim(GhostKind::Bat, (21, 20), Up, (21, 8)), Some((17, 28)));
}

#[test]
fn the_viper_chases_from_eight_tiles_and_retreats_from_nearer() {
    assert_eq!(aim(GhostKind::Viper, (6, 23), Left, (6, 15)), Some((6, 23)));
    assert_eq!(aim(GhostKind::Viper, (6, 23), Left, (6, 16)), None);
}

#[test]
fn a_ghost_takes_the_nearest_turn_and_breaks_ties_up_left_down_right() {
    let turn = |heading: Dir, target| {
        nearest_turn(
            Tile::new(6, 8),
            Dirs::NONE.with(Up).with(Down).with(heading),
            target,
        )
    };
    assert_eq!(turn(Right, (25, 0)), Right);
    assert_eq!(turn(Right, (9, 11)), Down);
    assert_eq!(turn(Left, (3, 11)), Left);
    assert_eq!(turn(Left, (3, 5)), Up);
    assert_eq!(turn(Right, (1, 8)), Up);
}

#[test]
fn a_hunting_ghost_never_turns_up_on_a_no_up_tile_but_a_frightened_one_may() {
    let mut game = parked_classic();
    let maze = game.board.maze.clone();
    let barred: Vec<Tile> = maze.tiles().filter(|&tile| maze.bars_up(tile)).collect();
    assert_eq!(barred.len(), 4);
    game.state.wave.scatter = false;
    for tile in barred {
        game.state.players[0].mover.tile = Tile::new(tile.x, tile.y - 3);
        let mut exit = |frightened_until: PlayTime, clock: PlayTime| {
            game.state.clock = clock;
            game.state.ghosts[0] = Ghost {
                mover: Mover::resting(tile, Right, clock),
                frightened_until,
                ..game.state.ghosts[0]
            };
            roaming::plan(&game.board, &mut game.state, 0);
            game.state.ghosts[0].mover.exit
        };
        assert_eq!(exit(PlayTime(0), PlayTime(0)), Some(Right));
        assert!((0..40).any(|clock| exit(PlayTime(100), PlayTime(clock)) == Some(Up)));
    }
}

#[test]
fn the_jaguar_speeds_up_at_twenty_and_ten_and_hunts_during_scatter() {
    let mut game = parked_classic();
    let player = game.state.players[0].mover.tile;
    let player = (player.x.into(), player.y.into());
    for (food_left, target, percent) in [(21, (25, -3), 75), (20, player, 80), (10, player, 85)] {
        game.state.food_left = food_left;
        assert_eq!(ghost_target(&game.board, &game.state, 0), target);
        assert_eq!(
            roaming::speed(&game.board, &game.state, 0),
            rules::percent(percent)
        );
    }
}

#[test]
fn the_wave_clock_stands_still_during_fright_and_only_its_start_reverses() {
    let mut game = parked_classic();
    game.run(seconds(5));
    game.feed(0, game.board.maze.power_pellets()[0]);
    let mut reversals = Vec::new();
    let mut chase_from = None;
    for _ in 0..seconds(10) {
        let before = game.state.ghosts[0].mover.at(game.state.clock).dir;
        game.run(1);
        if game.state.ghosts[0].mover.at(game.state.clock).dir == before.opposite() {
            reversals.push(game.state.clock.0 / seconds(1));
        }
        chase_from = chase_from.or((!game.state.is_scatter()).then_some(game.state.clock.0));
    }
    assert_eq!((reversals, chase_from), (vec![5, 13], Some(seconds(13))));
}

#[test]
fn on_level_one_the_owl_leaves_at_once_the_bat_on_the_30th_dot_and_the_viper_on_the_90th() {
    let mut game = parked_classic();
    for (dots, expected) in [
        (29, [false, true, true]),
        (1, [false, false, true]),
        (59, [false, false, true]),
        (1, [false; 3]),
    ] {
        game.feed_dots(dots);
        assert_eq!(waiting(&game), expected);
    }
}

#[test]
fn after_a_death_a_shared_count_frees_the_owl_at_7_and_the_bat_at_17() {
    let mut game = Game::on(RuleSet::Classic, 1, Maze::standard());
    game.run_till(|state| state.players[0].lives == 2 && state.phase == Phase::Playing);
    game.park(0);
    for (dots, expected) in [
        (6, [true; 3]),
        (1, [false, true, true]),
        (9, [false, true, true]),
        (1, [false, false, true]),
    ] {
        game.feed_dots(dots);
        assert_eq!(waiting(&game), expected);
    }
    assert!(game.state.house.sprint_held);
}

#[test]
fn four_seconds_with_nothing_eaten_frees_the_next_ghost() {
    let mut game = parked_classic();
    assert_eq!(
        game.run_till(|state| state.ghosts[2].duty != GhostDuty::Waiting),
        240
    );
    assert_eq!(
        game.run_till(|state| state.ghosts[3].duty != GhostDuty::Waiting),
        240
    );
}

#[test]
fn ten_dots_take_ninety_ticks_and_bare_floor_eighty() {
    for (row, ticks) in [("#...          P#", 80), ("#.............P#", 90)] {
        let mut game = Game::staged(
            RuleSet::Classic,
            1,
            &format!("{0}\n{row}\n{0}", "#".repeat(16)),
        );
        let goal = game.player_x(0) - 10 * TILE_UNITS;
        assert_eq!(
            game.run_till(|state| state.players[0].mover.position(state.clock).x <= goal),
            ticks
        );
    }
}

#[test]
fn the_best_possible_first_level_scores_14800_and_an_extra_life() {
    let mut game = parked_classic();
    let maze = game.board.maze.clone();
    for &pellet in maze.power_pellets() {
        game.feed(0, pellet);
        for index in 0..4 {
            let (clock, tile) = (game.state.clock, game.state.players[0].mover.tile);
            game.state.players[0].shield_until = PlayTime::START;
            let ghost = &mut game.state.ghosts[index];
            *ghost = Ghost {
                mover: Mover::resting(tile, Left, clock),
                duty: GhostDuty::Roaming,
                frightened_until: clock + 9,
                ..*ghost
            };
            contact::resolve(&game.board, &mut game.state);
            assert_eq!(game.state.players[0].prize.unwrap().points, 200 << index);
            game.state.phase = Phase::Playing;
        }
    }
    game.park(0);
    let mut fruit_at = Vec::new();
    while game.state.food_left > 0 {
        game.feed_dots(1);
        if game.state.has_fruit() {
            fruit_at.push(244 - game.state.food_left);
            game.feed(0, maze.fruit_spot());
        }
    }
    assert_eq!(
        (
            fruit_at,
            game.state.players[0].score,
            game.state.players[0].lives
        ),
        (vec![70, 170], 14_800, 4)
    );
}

#[test]
fn a_ghost_and_a_paca_never_swap_tiles_unharmed() {
    for gap in 3..20 {
        let row = format!("#.G{}P#", " ".repeat(gap));
        let mut game = Game::staged(
            RuleSet::Classic,
            1,
            &format!("{0}\n{row}\n{0}", "#".repeat(row.len())),
        );
        game.run_till(|state| {
            !state.players[0].is_alive()
                || state.players[0].mover.tile.x < state.ghosts[0].mover.tile.x
        });
        assert_eq!(game.state.players[0].tally.deaths, 1, "gap {gap}");
    }
}

#[test]
fn the_level_table_has_each_levels_fruit_fright_and_sprint() {
    let board = parked_classic().board;
    let row = |number| {
        let level = board.level(number);
        (
            level.fruit.unwrap().points,
            level.sprint_food.unwrap(),
            level.fright_ticks / 60,
        )
    };
    let expected = [
        (100, 20, 6),
        (300, 30, 5),
        (700, 50, 5),
        (2000, 60, 1),
        (3000, 80, 1),
        (5000, 80, 3),
        (5000, 100, 0),
        (5000, 120, 0),
    ];
    assert_eq!([1, 2, 6, 9, 12, 14, 17, 255].map(row), expected);
    assert_eq!(board.level(5).waves, [300, 1200, 300, 1200, 300, 62_220, 1]);
}
