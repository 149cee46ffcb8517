//! Random legal mazes of the awkward kinds that files may hold. The bots' tests use them too.
//!
//! They have open halls, dead ends, sealed pockets, stray doors and starts, and gaps in the border.

use pacarena_shared::dice::Dice;
use pacarena_shared::maze::{Maze, MazeError};

const SIDES: std::ops::Range<u32> = 3..24;
const MOST_WALL_PERCENT: u32 = 45;

/// The same seed always gives the same maze.
pub fn awkward_maze(seed: u64) -> Maze {
    let mut dice = Dice::new(seed, u64::from_be_bytes(*b"awkward!"));
    let [width, height] = [(); 2].map(|_| SIDES.start + dice.below(SIDES.end - SIDES.start));
    let wall_percent = dice.below(MOST_WALL_PERCENT);
    let mut roll = |_| {
        if dice.below(100) < wall_percent {
            '#'
        } else {
            '.'
        }
    };
    let mut rows: Vec<Vec<char>> = (0..height)
        .map(|_| (0..width).map(&mut roll).collect())
        .collect();
    let anywhere = |dice: &mut Dice| [width, height].map(|side| dice.below(side) as usize);
    for symbol in [' ', 'o', 'P', 'G', '-'] {
        for _ in 0..dice.below(5).saturating_sub(1) {
            let [x, y] = anywhere(&mut dice);
            rows[y][x] = symbol;
        }
    }
    for _ in 0..dice.below(3) {
        let [x, y] = anywhere(&mut dice);
        let mouths = match dice.below(2) {
            0 => [(0, y), (width as usize - 1, y)],
            _ => [(x, 0), (x, height as usize - 1)],
        };
        for (x, y) in mouths {
            rows[y][x] = '=';
        }
    }
    loop {
        let lines: Vec<String> = rows.iter().map(String::from_iter).collect();
        match lines.join("\n").parse() {
            Ok(maze) => return maze,
            Err(
                MazeError::LoneTunnel(at)
                | MazeError::TunnelAsDoor(at)
                | MazeError::SealedStart(at)
                | MazeError::UnreachableDot(at),
            ) => {
                rows[at.line - 1][at.column - 1] = ' ';
            }
            Err(_) => return awkward_maze(dice.below(u32::MAX).into()),
        }
    }
}
