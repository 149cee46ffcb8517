//! Speeds, turns and tunnels.

use super::*;
use Dir::{Down, Left, Right, Up};

const PIXEL_UNITS: i32 = TILE_UNITS / 8;

const CROSSROADS: &str = "\
#########
####.####
####.####
=      P=
####.####
#########";

#[test]
fn sixteen_ticks_cover_what_the_speed_table_says_on_every_level() {
    let mut game = Game::on(RuleSet::Classic, 1, Maze::standard());
    let maze = game.board.maze.clone();
    let (plain, slow) = (
        game.state.players[0].mover.tile,
        maze.tiles().find(|&tile| maze.is_slow(tile)).unwrap(),
    );
    let corridor: Maze = format!("{0}\n#.{1}#\n{0}", "#".repeat(12), " ".repeat(9))
        .parse()
        .unwrap();
    let pixels = |speed: u16| {
        let mut mover = Mover::resting(Tile::new(2, 1), Right, PlayTime::START);
        mover.head_for(Some(Right), speed);
        while mover.due <= PlayTime(16) {
            mover.cross(&corridor);
            mover.head_for(Some(Right), speed);
        }
        f64::from(mover.position(PlayTime(16)).x - 2 * TILE_UNITS) / f64::from(PIXEL_UNITS)
    };
    for level in 1..=255 {
        // Player, player in fright, ghost, ghost in fright, tunnel, sprint 1, sprint 2.
        let table = match level {
            1 => [80, 90, 75, 50, 40, 80, 85],
            2..=4 => [90, 95, 85, 55, 45, 90, 95],
            5..=20 => [100, 100, 95, 60, 50, 100, 105],
            _ => [90, 90, 95, 60, 50, 100, 105],
        };
        game.state.level = level;
        let numbers = game.board.level(level);
        let sprint = numbers.sprint_food.unwrap();
        let player = |power_until| {
            Player {
                power_until,
                ..game.state.players[0]
            }
            .speed(numbers, PlayTime::START)
        };
        let players = [0, 9].map(PlayTime).map(player);
        let ghosts = [
            (plain, 0, 244),
            (plain, 9, 244),
            (slow, 9, 244),
            (plain, 0, sprint),
            (plain, 0, sprint / 2),
        ]
        .map(|(tile, until, food)| {
            (
                game.state.ghosts[0].mover.tile,
                game.state.ghosts[0].frightened_until,
                game.state.food_left,
            ) = (tile, PlayTime(until), food);
            roaming::speed(&game.board, &game.state, 0)
        });
        let covered: Vec<f64> = players.into_iter().chain(ghosts).map(pixels).collect();
        assert_eq!(
            covered,
            table.map(|percent| f64::from(percent) / 5.0),
            "level {level}"
        );
    }
}

#[test]
fn in_the_labyrinth_a_second_is_six_tiles_for_a_paca_and_four_for_a_ghost() {
    let row = format!("#.G{}P#", " ".repeat(40));
    let mut game = Game::staged(
        RuleSet::Labyrinth,
        1,
        &format!("{0}\n{row}\n{0}", "#".repeat(row.len())),
    );
    game.run(100);
    let places = |game: &Game| {
        (
            game.player_x(0),
            game.state.ghosts[0].mover.position(game.state.clock).x,
        )
    };
    let before = places(&game);
    game.run(60);
    assert_eq!(
        places(&game),
        (before.0 - 6 * TILE_UNITS, before.1 + 4 * TILE_UNITS)
    );
}

#[test]
fn a_turn_tapped_early_is_kept_until_its_junction_and_cornering_gets_there_sooner() {
    let ticks = [RuleSet::Classic, RuleSet::Labyrinth].map(|rules| {
        let mut game = Game::staged(rules, 1, CROSSROADS);
        game.steer(0, Up);
        let ticks = 1 + game.run_till(|state| state.players[0].mover.tile == Tile::new(4, 2));
        (ticks as i32 * i32::from(game.state.players[0].mover.speed) + TILE_UNITS / 4)
            / (TILE_UNITS / 2)
    });
    assert_eq!(ticks, [6, 7], "in half tiles");
}

#[test]
fn only_cornering_can_still_turn_just_past_the_centre() {
    for (rules, turns) in [(RuleSet::Classic, true), (RuleSet::Labyrinth, false)] {
        let mut game = Game::staged(rules, 1, CROSSROADS);
        game.run_till(|state| state.players[0].mover.position(state.clock).x < 4 * TILE_UNITS);
        game.steer(0, Down);
        game.run(8);
        assert_eq!(
            game.state.players[0].mover.tile == Tile::new(4, 4),
            turns,
            "{rules}"
        );
    }
}

#[test]
fn a_players_ghost_can_turn_as_late_as_a_paca_but_cuts_no_corner() {
    let ghost_pressing_down_at = |x: i32| {
        let mut game = Game::staged(RuleSet::Classic, 1, CROSSROADS);
        game.state.players[0].role = Role::Ghost;
        game.run_till(|state| state.players[0].mover.position(state.clock).x < x);
        game.steer(0, Down);
        game.state.players[0].mover.at(game.state.clock).dir
    };
    let centre = 4 * TILE_UNITS;
    assert_eq!(ghost_pressing_down_at(centre), Down);
    assert_eq!(ghost_pressing_down_at(centre + TILE_UNITS * 2 / 5), Left);
}

#[test]
fn reversing_at_each_step_of_a_tunnel_never_sticks_or_jumps() {
    for ticks in 0..40 {
        let mut game = Game::staged(RuleSet::Classic, 1, CROSSROADS);
        let start = game.state.players[0].mover.position(PlayTime(0));
        game.steer(0, Right);
        game.run(ticks);
        game.steer(0, Left);
        game.run(ticks);
        let end = game.state.players[0].mover.position(game.state.clock);
        assert_eq!(
            end.distance(start, &game.board.maze),
            0,
            "after {ticks} ticks"
        );
    }
}
