//! The closing ground of `royale`, and its spare lives.

use super::*;
use crate::maze::MazeSpec;
use crate::maze::paths::Distances;
use crate::maze::tests::awkward::awkward_maze;
use crate::units::{Dirs, seconds};

fn without_ghosts(maze: Maze) -> Option<Game> {
    let mut board = Board::new(Setup::new(RuleSet::Royale, 2, 1), Arc::new(maze)).ok()?;
    board.starts.ghosts.clear();
    let mut game = Game::start(board);
    game.park_all();
    Some(game)
}

#[test]
fn no_tile_floods_without_six_seconds_warning_and_dry_ground_is_always_downhill() {
    let designed = [Maze::standard(), MazeSpec::Prim(None).build(1, 2)];
    let mut flooded_tiles = 0;
    for mut game in designed
        .into_iter()
        .chain((0..40).map(awkward_maze))
        .filter_map(without_ghosts)
    {
        let maze = game.board.maze.clone();
        let mut floods = Vec::new();
        while game.state.outcome().is_none() {
            floods.push(game.state.flood(&game.board));
            game.run(seconds(1));
        }
        for (earlier, later) in floods.iter().zip(floods[6..].iter().copied()) {
            let Some(later) = later else { continue };
            let is_dry = |tile: &Tile| !later.covers(&maze, *tile);
            let mut to_dry = Distances::new(&maze);
            to_dry.spread_by(
                &maze,
                maze.corridors().iter().copied().filter(is_dry),
                |tile, _| {
                    let deeper = |&dir: &Dir| {
                        maze.steps_from_centre(maze.neighbour(tile, dir))
                            > maze.steps_from_centre(tile)
                    };
                    maze.exits(tile).filter(deeper).fold(Dirs::NONE, Dirs::with)
                },
            );
            for &tile in maze.corridors().iter().filter(|tile| !is_dry(tile)) {
                assert!(
                    earlier.is_some_and(|flood| flood.steps_to_safety(&maze, tile) > 0),
                    "\n{maze}"
                );
                assert!(
                    to_dry.reaches(tile) && !game.state.food.contains(tile),
                    "\n{maze}"
                );
                flooded_tiles += 1;
            }
        }
    }
    assert!(flooded_tiles > 1000);
}

#[test]
fn two_seconds_in_the_water_wash_a_paca_away_and_it_dries_off_ashore() {
    let mut game = without_ghosts(Maze::standard()).unwrap();
    game.run(seconds(31));
    let (water, shore) = (Tile::new(1, 1), game.board.maze.fruit_spot());
    game.put(0, water);
    game.run(seconds(1));
    assert_eq!(Tick::from(game.state.players[0].wet_ticks), seconds(1));
    game.put(0, shore);
    game.run(seconds(1));
    game.put(0, water);
    assert_eq!(
        game.run_till(|state| !state.players[0].is_alive()),
        WASHED_AWAY_TICKS
    );
    assert!(game.state.players[0].caught.unwrap().flooded);
    assert_eq!(game.state.winners(&game.board), [1]);
}

#[test]
fn eating_earns_spare_lives_up_to_three_and_a_spare_life_comes_back_on_dry_ground() {
    let mut game = without_ghosts(Maze::standard()).unwrap();
    game.state.players[0].food_saved = 0;
    for (dots, lives, to_go) in [(59, 1, Some(1)), (1, 2, Some(60)), (130, 3, None)] {
        game.feed_dots(dots);
        let player = game.state.players[0];
        assert_eq!(
            (player.lives, player.food_to_life(&game.board)),
            (lives, to_go)
        );
    }
    game.run(seconds(100));
    game.catch(0);
    game.run_till(|state| state.players[0].is_pac());
    let flood = game.state.flood(&game.board).unwrap();
    assert_eq!(
        flood.steps_to_safety(&game.board.maze, game.state.players[0].mover.tile),
        0
    );
}
