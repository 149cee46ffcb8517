use super::maze;
use crate::dice::Dice;
use crate::maze::paths::{Distances, first_step};
use crate::maze::tests::awkward::awkward_maze;
use crate::maze::{Cell, Maze, MazeError, MazeSpec};
use crate::units::{Dir, Tile};

fn tiles<const N: usize>(places: [(u8, u8); N]) -> [Tile; N] {
    places.map(|(x, y)| Tile::new(x, y))
}

fn all_kinds() -> impl Iterator<Item = Maze> {
    let generated = [MazeSpec::Prim(None), MazeSpec::Symmetric(None)];
    let generated = (0..20).flat_map(move |seed| generated.map(|spec| spec.build(seed, 4)));
    generated.chain((0..500).map(awkward_maze))
}

/// Where following `signs` ends, with no step into a wall on the way.
fn follow(maze: &Maze, mut tile: Tile, signs: impl Fn(Tile) -> Option<Dir>) -> Tile {
    for _ in 0..maze.size().area() {
        let Some(dir) = signs(tile) else { return tile };
        assert!(maze.ghost_ways(tile).contains(dir), "{tile:?}\n{maze}");
        tile = maze.neighbour(tile, dir);
    }
    panic!("the signs go in circles at {tile:?}\n{maze}");
}

#[test]
fn the_standard_maze_has_its_places() {
    let maze = Maze::standard();
    let starts = maze.starts(1, 4).unwrap();
    assert_eq!(starts.players, tiles([(13, 23)]));
    assert_eq!(
        starts.ghosts,
        tiles([(13, 11), (13, 14), (11, 14), (15, 14)])
    );
    assert_eq!(maze.fruit_spot(), Tile::new(13, 17));
    let barred: Vec<Tile> = maze.tiles().filter(|&tile| maze.bars_up(tile)).collect();
    assert_eq!(barred, tiles([(12, 11), (15, 11), (12, 23), (15, 23)]));
    assert_eq!(maze.tiles().filter(|&tile| maze.is_slow(tile)).count(), 12);
}

#[test]
fn in_a_prim_maze_ghosts_start_in_the_other_corners_and_the_centre() {
    for seed in 0..100 {
        let starts = MazeSpec::Prim(None).build(seed, 4).starts(4, 4).unwrap();
        assert!(starts.players.iter().all(|tile| tile.x + tile.y <= 5));
        assert_eq!(starts.ghosts[..3], tiles([(19, 19), (1, 19), (19, 1)]));
        assert!(starts.ghosts[3].manhattan(Tile::new(10, 10)) <= 2);
    }
}

#[test]
fn eaten_ghosts_reach_a_nest_and_leave_it_from_anywhere() {
    for maze in all_kinds() {
        for &tile in maze.corridors() {
            let nest = follow(&maze, tile, |at| maze.homeward(at));
            assert_ne!(maze.cell(nest), Cell::Door, "\n{maze}");
            let outside = follow(&maze, nest, |at| maze.outward(at));
            assert!(maze.corridors().contains(&outside), "{tile:?}\n{maze}");
        }
    }
}

#[test]
fn a_door_between_corridors_makes_no_house() {
    let maze = maze(".....\n.#-#.\n.....");
    let house: Vec<Tile> = maze.tiles().filter(|&tile| maze.is_house(tile)).collect();
    assert_eq!(house, tiles([(2, 1)]));
    assert_eq!(maze.landmarks.house, None);
}

#[test]
fn placed_starts_are_distinct_and_safe_and_one_seat_always_fits() {
    for maze in all_kinds() {
        assert!(maze.starts(1, 4).is_ok(), "\n{maze}");
        for starts in [1, 2, 4, 9]
            .into_iter()
            .flat_map(|seats| maze.starts(seats, 6))
        {
            assert!(!maze.food_in_reach(&starts.players).is_empty(), "\n{maze}");
            for (seat, &player) in starts.players.iter().enumerate() {
                assert!(maze.corridors().contains(&player), "\n{maze}");
                assert!(!starts.players[..seat].contains(&player), "\n{maze}");
                for &ghost in &starts.ghosts {
                    let own =
                        (maze.cell(player), maze.cell(ghost)) == (Cell::PacStart, Cell::GhostStart);
                    assert!(own || player.manhattan(ghost) > 1, "\n{maze}");
                    assert_ne!(maze.cell(ghost), Cell::Wall);
                }
            }
        }
    }
}

#[test]
fn a_files_own_starts_are_used_as_they_are() {
    let starts = maze("#PG....G.....#").starts(1, 4).unwrap();
    assert_eq!(starts.players, tiles([(1, 0)]));
    assert_eq!(starts.ghosts, tiles([(2, 0), (7, 0)]));
}

#[test]
fn more_seats_than_fit_are_refused_and_ghosts_make_way_for_one() {
    let refusal = MazeError::TooManySeats { seats: 4, room: 3 };
    assert_eq!(maze("#...#").starts(4, 4), Err(refusal));
    assert_eq!(maze("#G.#").starts(1, 4).unwrap().ghosts, []);
}

#[test]
fn food_beside_an_unused_start_is_out_of_reach() {
    let maze = maze("#P..#P.#");
    let reach = |seats| maze.food_in_reach(&maze.starts(seats, 0).unwrap().players);
    assert_eq!([1, 2].map(|seats| reach(seats).len()), [2, 3]);
}

#[test]
fn a_star_agrees_with_breadth_first_search() {
    let mut dice = Dice::new(0, 0);
    for maze in all_kinds() {
        let goal = dice.pick(maze.corridors()).unwrap();
        let distances = Distances::from(&maze, [goal]);
        for &tile in maze.corridors() {
            let next = first_step(&maze, tile, goal).map(|dir| {
                assert!(maze.exits(tile).contains(dir));
                distances.steps(maze.neighbour(tile, dir))
            });
            let nearer = distances.get(tile).and_then(|steps| steps.checked_sub(1));
            assert_eq!(next, nearer, "{tile:?} to {goal:?}\n{maze}");
        }
    }
}

#[test]
fn a_dead_end_leads_back_to_its_loop() {
    let maze = maze("...###\n.#....\n...#.#");
    assert_eq!(maze.dead_end_mouth(Tile::new(4, 2)), (Tile::new(2, 1), 3));
    assert_eq!(maze.dead_end_mouth(Tile::new(0, 1)), (Tile::new(0, 1), 0));
}
