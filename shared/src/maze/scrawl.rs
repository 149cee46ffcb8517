//! Random legal mazes of the awkward kinds that files may hold, for property tests.
//!
//! They have open halls, dead ends, sealed pockets, stray doors and starts, and gaps in the border.

use super::survey::Fault;
use super::{Cell, Maze};
use crate::dice::Dice;
use crate::units::{Size, Tile};

const DICE_PURPOSE: u64 = u64::from_be_bytes(*b"scrawled");
const SIDES: std::ops::Range<u32> = 3..24;
const MOST_WALL_PERCENT: u32 = 45;
const SPRINKLED: [Cell; 5] = [
    Cell::Floor,
    Cell::Power,
    Cell::PacStart,
    Cell::GhostStart,
    Cell::Door,
];

/// The same seed always gives the same maze.
pub fn scrawl(seed: u64) -> Maze {
    let mut dice = Dice::new(seed, DICE_PURPOSE);
    let mut side = || (SIDES.start + dice.below(SIDES.end - SIDES.start)) as u8;
    let size = Size::new(side(), side());
    let wall_percent = dice.below(MOST_WALL_PERCENT);
    let roll = |_| match dice.below(100) < wall_percent {
        true => Cell::Wall,
        false => Cell::Dot,
    };
    let mut cells: Vec<Cell> = size.tiles().map(roll).collect();
    let anywhere = |dice: &mut Dice| {
        let [x, y] = [size.width, size.height].map(|side| dice.below(side.into()) as u8);
        Tile::new(x, y)
    };
    for cell in SPRINKLED {
        for _ in 0..dice.below(5).saturating_sub(1) {
            cells[size.index(anywhere(&mut dice))] = cell;
        }
    }
    for _ in 0..dice.below(3) {
        let Tile { x, y } = anywhere(&mut dice);
        let mouths = match dice.below(2) {
            0 => [Tile::new(0, y), Tile::new(size.width - 1, y)],
            _ => [Tile::new(x, 0), Tile::new(x, size.height - 1)],
        };
        for mouth in mouths {
            cells[size.index(mouth)] = Cell::Tunnel;
        }
    }
    loop {
        match Maze::survey(size, &cells) {
            // Text cannot end a row with floor, so only a maze that was read is sure to be writable.
            Ok(maze) => {
                return maze
                    .to_string()
                    .parse()
                    .unwrap_or_else(|_| scrawl(!seed / 2));
            }
            Err(Fault::LoneTunnel(tile) | Fault::UnreachableDot(tile)) => {
                cells[size.index(tile)] = Cell::Floor;
            }
            Err(Fault::NothingToEat) => return scrawl(!seed / 2),
        }
    }
}
