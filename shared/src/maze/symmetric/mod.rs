//! The `symmetric` generator: mazes that look designed.
//!
//! The left half is cut into a coarse lattice, whose blocks are grouped into wall
//! pieces. Corridors run between pieces, and the right half is the mirror image. Such
//! corridors cannot end blindly or widen into halls, so no result is ever rejected.

mod lattice;
mod pieces;

use super::grid::{Cell, Maze};
use super::landmarks::distance_to_middle;
use crate::dice::Dice;
use crate::units::{MAX_SEATS, Size, Tile};
use lattice::{Block, Lattice};
use pieces::Tiling;

pub(super) const SMALLEST: Size = Size::new(20, 21);
const USUAL: Size = Size::new(28, 31);
const USUAL_SEATS: u8 = 4;
/// Each further seat adds this much area: a little over half of what one of the first four has.
const TILES_PER_SEAT: u32 = 123;

const DICE_PURPOSE: u64 = u64::from_be_bytes(*b"mirrored");
/// The width and height of the area that has one power pellet.
const PELLET_SPACING: Size = Size::new(14, 15);
/// How far the outermost power pellets lie from the top and from the bottom.
const PELLET_MARGIN_TILES: (u8, u8) = (3, 7);

pub(super) fn allows(size: Size) -> bool {
    (SMALLEST.width..=Maze::MAX_SIDE).contains(&size.width)
        && (SMALLEST.height..=Maze::MAX_SIDE).contains(&size.height)
}

/// The usual size for up to four seats, and a larger one of the same shape for more.
pub(super) fn size_for(seats: u8) -> Size {
    let extra_seats = u32::from(seats.min(MAX_SEATS).saturating_sub(USUAL_SEATS));
    let area = USUAL.area() as u32 + extra_seats * TILES_PER_SEAT;
    let (across, down) = (u32::from(USUAL.width), u32::from(USUAL.height));
    let even_width = (area * across / down).isqrt() & !1;
    Size::new(even_width as u8, (area * down / across).isqrt() as u8)
}

pub(super) fn generate(size: Size, seed: u64) -> Maze {
    let mut dice = Dice::new(seed, DICE_PURPOSE);
    let lattice = Lattice::new(size, &mut dice);
    let tiling = Tiling::new(&lattice, &mut dice);
    let mut canvas = Canvas {
        size,
        cells: vec![Cell::Wall; size.area()],
    };
    canvas.draw_corridors(&lattice, &tiling);
    canvas.draw_house(&lattice);
    for &line in &tiling.tunnels {
        canvas.draw_tunnel(lattice.ys[line as usize]);
    }
    canvas.place_pellets();
    Maze::analyse(size, &canvas.cells).expect("no piece encloses another")
}

/// A grid on which every stroke is mirrored.
struct Canvas {
    size: Size,
    cells: Vec<Cell>,
}

impl Canvas {
    fn get(&self, tile: Tile) -> Cell {
        self.cells[self.size.index(tile)]
    }

    fn set(&mut self, tile: Tile, cell: Cell) {
        for x in [tile.x, self.size.width - 1 - tile.x] {
            self.cells[self.size.index(Tile::new(x, tile.y))] = cell;
        }
    }

    fn fill(&mut self, [left, right]: [u8; 2], [top, bottom]: [u8; 2], cell: Cell) {
        for y in top..=bottom {
            (left..=right).for_each(|x| self.set(Tile::new(x, y), cell));
        }
    }

    /// The last column of the left half.
    fn axis(&self) -> u8 {
        (self.size.width - 1) / 2
    }

    fn draw_corridors(&mut self, lattice: &Lattice, tiling: &Tiling) {
        for (column, row) in lattice.blocks() {
            let piece = tiling.piece((column, row));
            let differs = |block: Block| tiling.piece(block) != piece;
            let (across, down) = lattice.edges((column, row));
            for (block, xs, ys) in [
                ((column - 1, row), [across[0]; 2], down),
                ((column, row - 1), across, [down[0]; 2]),
                ((column, row + 1), across, [down[1]; 2]),
            ] {
                if differs(block) {
                    self.fill(xs, ys, Cell::Dot);
                }
            }
        }
        self.clear_lone_start(lattice, tiling);
    }

    /// Takes the dots from the second corridor under the house, where a lone paca starts.
    fn clear_lone_start(&mut self, lattice: &Lattice, tiling: &Tiling) {
        let centre = lattice.columns() - 1;
        let mut lines = lattice.house_row + 3..=lattice.rows();
        let above = |line| tiling.piece((centre, line - 1));
        let crossing = lines.find(|&line| above(line) != tiling.piece((centre, line)));
        if let Some(line) = crossing {
            let tile = Tile::new(self.axis(), lattice.ys[line as usize]);
            self.set(tile, Cell::Floor);
        }
    }

    fn draw_house(&mut self, lattice: &Lattice) {
        let column = lattice.columns() - 2;
        let ([left, _], [top, _]) = lattice.edges((column, lattice.house_row));
        let (_, [_, bottom]) = lattice.edges((column, lattice.house_row + 1));
        // The bare ring road, the wall inside it, and the room inside that.
        for (inset, cell) in (0..).zip([Cell::Floor, Cell::Wall, Cell::Floor]) {
            let rows = [top + inset, bottom - inset];
            self.fill([left + inset, self.axis()], rows, cell);
        }
        self.set(Tile::new(self.axis(), top + 1), Cell::Door);
    }

    fn draw_tunnel(&mut self, y: u8) {
        let mut tile = Tile::new(0, y);
        while self.get(tile) == Cell::Wall {
            let cell = if tile.x == 0 {
                Cell::Tunnel
            } else {
                Cell::Floor
            };
            self.set(tile, cell);
            tile.x += 1;
        }
    }

    /// Turns the dots nearest to the points of an even grid into power pellets.
    fn place_pellets(&mut self) {
        let Size { width, height } = self.size;
        let columns = (width + PELLET_SPACING.width) / (2 * PELLET_SPACING.width);
        let rows = ((height + PELLET_SPACING.height / 2) / PELLET_SPACING.height).max(2);
        let (top, bottom) = PELLET_MARGIN_TILES;
        let along = |step: u8, steps: u8, length: u8| {
            (u16::from(step) * u16::from(length) / u16::from(steps)) as u8
        };
        let left_half = self.size.tiles().filter(|tile| tile.x < self.axis());
        let dots: Vec<Tile> = left_half.filter(|&at| self.get(at) == Cell::Dot).collect();
        for place in Size::new(columns, rows).tiles() {
            let aim = Tile::new(
                1 + along(place.x, 2 * columns - 1, width - 3),
                top + along(place.y, rows - 1, height - 1 - top - bottom),
            );
            let nearest = dots
                .iter()
                .min_by_key(|&&dot| distance_to_middle(dot, [aim; 2]));
            self.set(*nearest.expect("the left half has dots"), Cell::Power);
        }
    }
}
