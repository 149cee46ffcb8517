use std::collections::BTreeSet;

use super::maze;
use crate::maze::{Cell, Maze, MazeSpec};
use crate::units::{Dir, Size, Tile};

/// The first way in which a maze falls short of looking designed.
fn flaw(maze: &Maze) -> Option<&'static str> {
    let mirror = |tile: Tile| Tile::new(maze.width() - 1 - tile.x, tile.y);
    let goes = |tile, dir| maze.exits(tile).contains(dir);
    let in_hall = |tile| {
        let across = maze.neighbour(maze.neighbour(tile, Dir::Right), Dir::Down);
        goes(tile, Dir::Right)
            && goes(tile, Dir::Down)
            && goes(across, Dir::Up)
            && goes(across, Dir::Left)
    };
    let is_corridor = |tile| maze.cell(tile) != Cell::Wall && !maze.is_house(tile);
    let behind_thin_wall = |tile: Tile| {
        [Dir::Right, Dir::Down].into_iter().any(|dir| {
            let wall = maze.neighbour(tile, dir);
            let beyond = maze.neighbour(wall, dir);
            maze.cell(wall) == Cell::Wall && tile.manhattan(beyond) == 2 && is_corridor(beyond)
        })
    };
    let any_corridor = |test: &dyn Fn(Tile) -> bool| maze.corridors().iter().any(|&at| test(at));
    let checks = [
        (
            maze.tiles()
                .any(|at| maze.cell(at) != maze.cell(mirror(at))),
            "lopsided",
        ),
        (any_corridor(&|tile| maze.exits(tile).len() < 2), "dead end"),
        (any_corridor(&in_hall), "hall"),
        (any_corridor(&behind_thin_wall), "thin wall"),
        (
            maze.tiles().filter(|&at| is_corridor(at)).count() != maze.corridors().len(),
            "pocket",
        ),
        (maze.landmarks.house.is_none(), "no house"),
        (!maze.landmarks.wraps_across, "no tunnel"),
        (maze.power_pellets().len() < 4, "few pellets"),
    ];
    checks
        .into_iter()
        .find_map(|(found, name)| found.then_some(name))
}

#[test]
fn the_design_check_finds_flaws() {
    assert_eq!(flaw(&maze("#o.#")), Some("lopsided"));
    assert_eq!(flaw(&maze("#..#")), Some("dead end"));
    assert_eq!(flaw(&maze("..\n..")), Some("hall"));
    assert_eq!(flaw(&maze("...\n.#.\n...")), Some("thin wall"));
}

#[test]
fn the_standard_maze_has_its_counts() {
    let standard = Maze::standard();
    assert_eq!(flaw(&standard), None);
    assert_eq!(standard.size(), Size::new(28, 31));
    assert_eq!(standard.food().len(), 244);
    assert_eq!(standard.power_pellets().len(), 4);
}

#[test]
fn a_thousand_symmetric_mazes_of_each_size_look_designed_and_vary() {
    for (size, fewest_distinct) in [((20, 21), 200), ((28, 31), 990), ((63, 50), 1000)] {
        let spec = MazeSpec::Symmetric(Some(Size::new(size.0, size.1)));
        let mut distinct = BTreeSet::new();
        for seed in 0..1000 {
            let maze = spec.build(seed, 4);
            assert_eq!(flaw(&maze), None, "{spec}, seed {seed}\n{maze}");
            distinct.insert(maze.to_string());
        }
        assert!(
            distinct.len() >= fewest_distinct,
            "{spec}: {}",
            distinct.len()
        );
    }
}

#[test]
fn symmetric_mazes_come_in_every_width_and_height() {
    for width in 20..=128 {
        for height in [21, 22, 23, 24, width.max(21), 149 - width.max(21)] {
            let size = Size::new(width, height);
            let maze = MazeSpec::Symmetric(Some(size)).build(width.into(), 4);
            assert_eq!((maze.size(), flaw(&maze)), (size, None), "\n{maze}");
        }
    }
}

#[test]
fn a_symmetric_maze_grows_to_fit_its_seats() {
    for seats in 1..=64 {
        let maze = MazeSpec::Symmetric(None).build(seats.into(), seats);
        let ghosts = 4.max(2 + seats / 2);
        assert_eq!(
            maze.starts(seats, ghosts).unwrap().ghosts.len(),
            usize::from(ghosts)
        );
        assert_eq!(maze.size() == Size::new(28, 31), seats <= 4);
    }
}

#[test]
fn a_thousand_prim_mazes_are_connected_and_have_loops() {
    let (mut open_tiles, mut pellets) = (0, 0);
    for seed in 0..1000 {
        let maze = MazeSpec::Prim(None).build(seed, 1);
        let open = maze
            .tiles()
            .filter(|&at| maze.cell(at) != Cell::Wall)
            .count();
        let joins = maze.tiles().map(|at| maze.exits(at).len()).sum::<u32>() / 2;
        assert_eq!(maze.corridors().len(), open, "seed {seed}");
        assert!(
            joins as usize > open,
            "seed {seed}: no loop but the tunnel's"
        );
        open_tiles += open;
        pellets += maze.power_pellets().len();
    }
    assert!((212..=222).contains(&(open_tiles / 1000)), "{open_tiles}");
    assert!((27..=33).contains(&(pellets / 1000)), "{pellets}");
}

#[test]
fn the_smallest_and_largest_prim_mazes_seat_four() {
    for (width, height) in [(5, 5), (5, 127), (127, 5), (127, 127)] {
        for seed in 0..20 {
            let maze = MazeSpec::Prim(Some(Size::new(width, height))).build(seed, 4);
            assert_eq!(maze.starts(4, 4).unwrap().players[0], Tile::new(1, 1));
        }
    }
}
