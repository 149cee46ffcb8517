//! The `prim` generator: a labyrinth carved by randomised Prim, with loops knocked through.

use super::grid::{Cell, Maze};
use crate::dice::Dice;
use crate::units::{Dir, Size, Tile};

pub(super) const SMALLEST: Size = Size::new(5, 5);
pub(super) const USUAL: Size = Size::new(21, 21);
pub(super) const LARGEST: Size = Size::new(127, 127);

const DICE_PURPOSE: u64 = u64::from_be_bytes(*b"primmaze");
const TILES_PER_LOOP_ATTEMPT: usize = 10;
/// Power pellets lie on every so-manyth diagonal.
const PELLET_PERIOD: u8 = 7;
/// The side of the corner infos, top left and bottom right, that hold no power pellet.
const PLAIN_CORNER_TILES: u8 = 4;
const STARTS: usize = 4;
const FIRST: Tile = Tile::new(1, 1);

pub(super) fn allows(size: Size) -> bool {
    let fits = |side| side % 2 == 1 && (SMALLEST.width..=LARGEST.width).contains(&side);
    fits(size.width) && fits(size.height)
}

pub(super) fn generate(size: Size, seed: u64) -> Maze {
    let mut dice = Dice::new(seed, DICE_PURPOSE);
    let mut carving = Carving {
        size,
        cells: vec![Cell::Wall; size.area()],
    };
    carving.carve_tree(&mut dice);
    carving.knock_loops(&mut dice);
    carving.mark_starts();
    // Half way down, the tunnel brings no ghost to the start sooner than the corridors do.
    let row = (size.height / 2) | 1;
    carving.set(Tile::new(0, row), Cell::Tunnel);
    carving.set(Tile::new(size.width - 1, row), Cell::Tunnel);
    Maze::analyse(size, &carving.cells).expect("a spanning tree reaches every dot")
}

struct Carving {
    size: Size,
    cells: Vec<Cell>,
}

impl Carving {
    fn set(&mut self, tile: Tile, cell: Cell) {
        self.cells[self.size.index(tile)] = cell;
    }

    fn is_open(&self, tile: Tile) -> bool {
        self.cells[self.size.index(tile)] != Cell::Wall
    }

    /// The next tile, unless it is on the border.
    fn inner_step(&self, tile: Tile, dir: Dir) -> Option<Tile> {
        let (across, down) = dir.step();
        let next = Tile::new(
            tile.x.checked_add_signed(across as i8)?,
            tile.y.checked_add_signed(down as i8)?,
        );
        let inner = |at, side| (1..side - 1).contains(&at);
        (inner(next.x, self.size.width) && inner(next.y, self.size.height)).then_some(next)
    }

    fn open_neighbours(&self, tile: Tile) -> impl Iterator<Item = Tile> {
        let around = Dir::ALL.map(|dir| self.inner_step(tile, dir));
        around
            .into_iter()
            .flatten()
            .filter(|&next| self.is_open(next))
    }

    fn open(&mut self, tile: Tile) {
        let in_corner = |x: u8, y: u8| x.max(y) < PLAIN_CORNER_TILES;
        let powered = (tile.x + tile.y).is_multiple_of(PELLET_PERIOD)
            && !in_corner(tile.x, tile.y)
            && !in_corner(self.size.width - 1 - tile.x, self.size.height - 1 - tile.y);
        self.set(tile, if powered { Cell::Power } else { Cell::Dot });
    }

    fn carve_tree(&mut self, dice: &mut Dice) {
        // Each entry is a wall and the odd cell behind it.
        let mut frontier = vec![(FIRST, FIRST)];
        while !frontier.is_empty() {
            let (wall, cell) = frontier.swap_remove(dice.below(frontier.len() as u32) as usize);
            if self.is_open(cell) {
                continue;
            }
            self.open(wall);
            self.open(cell);
            frontier.extend(Dir::ALL.into_iter().filter_map(|dir| {
                let wall = self.inner_step(cell, dir)?;
                Some((wall, self.inner_step(wall, dir)?))
            }));
        }
    }

    fn knock_loops(&mut self, dice: &mut Dice) {
        let attempts = self.size.area() / TILES_PER_LOOP_ATTEMPT;
        let (mut tried, mut looped) = (0, false);
        // The smallest mazes get so few attempts that all might miss.
        while tried < attempts || !looped {
            tried += 1;
            let mut inner = |side: u8| 1 + dice.below(u32::from(side) - 2) as u8;
            let tile = Tile::new(inner(self.size.width), inner(self.size.height));
            if !self.is_open(tile) && self.open_neighbours(tile).count() >= 2 {
                self.open(tile);
                looped = true;
            }
        }
    }

    /// Marks the open tiles nearest the top left.
    fn mark_starts(&mut self) {
        let mut nearest = vec![FIRST];
        for next in 0..STARTS {
            let around = self.open_neighbours(nearest[next]);
            let fresh: Vec<Tile> = around.filter(|tile| !nearest.contains(tile)).collect();
            nearest.extend(fresh);
            self.set(nearest[next], Cell::PacStart);
        }
    }
}
