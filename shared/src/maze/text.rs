//! The text format of mazes: a row a line, a character a tile. Berkeley `.lay` files are valid.

use std::fmt::{self, Write};
use std::str::FromStr;

use super::analysis::Fault;
use super::error::MazeError;
use super::grid::{Cell, Maze};
use super::paths::Distances;
use super::rows::{Row, split_rows};
use crate::units::{Dir, Size, Tile};

/// With ten digits, this is enough to number every seat.
const MOST_STARTS_PER_DIGIT: usize = 8;

impl Cell {
    fn from_symbol(symbol: char) -> Option<Cell> {
        Some(match symbol.to_ascii_uppercase() {
            '#' | '%' => Cell::Wall,
            ' ' | '\u{a0}' => Cell::Floor,
            '.' => Cell::Dot,
            'O' => Cell::Power,
            'P' | '0'..='9' => Cell::PacStart,
            'G' => Cell::GhostStart,
            '-' => Cell::Door,
            '=' => Cell::Tunnel,
            _ => return None,
        })
    }

    fn symbol(self) -> char {
        match self {
            Cell::Wall => '#',
            Cell::Floor => ' ',
            Cell::Dot => '.',
            Cell::Power => 'o',
            Cell::PacStart => 'P',
            Cell::GhostStart => 'G',
            Cell::Door => '-',
            Cell::Tunnel => '=',
        }
    }
}

fn read_row(row: &Row) -> Result<Vec<Cell>, MazeError> {
    let read = |(x, symbol)| match Cell::from_symbol(symbol) {
        None => Err(MazeError::UnknownCharacter(row.place(x), symbol)),
        Some(_) if x >= Maze::MAX_SIDE.into() => Err(MazeError::TooLarge(row.place(x))),
        Some(cell) => Ok(cell),
    };
    row.symbols().enumerate().map(read).collect()
}

/// Refuses a file that gives our characters another game's meanings.
fn check_symbols(rows: &[Row]) -> Result<(), MazeError> {
    let placed = || {
        let numbered = rows.iter().map(|row| (row, row.symbols().enumerate()));
        numbered.flat_map(|(row, symbols)| symbols.map(|(x, symbol)| (row.place(x), symbol)))
    };
    let Some((corner, first)) = placed().next() else {
        return Ok(());
    };
    let fills_top =
        rows[0].symbols().count() > 2 && rows[0].symbols().all(|symbol| symbol == first);
    let fills_left = rows.len() > 2 && rows.iter().all(|row| row.symbols().next() == Some(first));
    let is_border = match Cell::from_symbol(first) {
        Some(Cell::Wall | Cell::Dot | Cell::Floor) => false,
        Some(Cell::Tunnel) => fills_top && rows.len() > 2,
        _ => fills_top && fills_left,
    };
    let has_letter_start = placed().any(|(_, symbol)| symbol.eq_ignore_ascii_case(&'P'));
    for digit in '0'..='9' {
        // Several noughts beside a P are some games' power pellets.
        let most = if digit == '0' && has_letter_start {
            1
        } else {
            MOST_STARTS_PER_DIGIT
        };
        let mut uses = placed().filter(|&(_, symbol)| symbol == digit);
        if let Some((at, _)) = uses.next()
            && (uses.count() >= most || (is_border && digit == first))
        {
            return Err(MazeError::DigitsAsTiles(at, digit));
        }
    }
    if is_border {
        return Err(MazeError::BorderNotWall(corner, first));
    }
    Ok(())
}

/// Rows that are short end in wall. But blanks at the end of a line are easily lost, so one that
/// starts with a gap in the left wall, where a paca can get to it, ends in floor.
fn fill_rows(size: Size, grid: &[Vec<Cell>]) -> Vec<Cell> {
    let filled = |filler: &dyn Fn(Tile) -> Cell| {
        let written = |tile: Tile| grid[usize::from(tile.y)].get(usize::from(tile.x)).copied();
        size.tiles()
            .map(|tile| written(tile).unwrap_or_else(|| filler(tile)))
            .collect::<Vec<_>>()
    };
    let floored = Maze::unmarked(size, &filled(&|_| Cell::Floor));
    let fed = Distances::from(&floored, floored.food().iter());
    let is_tunnel_row = |y: u8| {
        let mouth = Tile::new(0, y);
        floored.is_opening(mouth, Dir::Left) && fed.reaches(mouth)
    };
    let tunnel_rows: Vec<bool> = (0..size.height).map(is_tunnel_row).collect();
    filled(&|tile| {
        if tunnel_rows[usize::from(tile.y)] {
            Cell::Floor
        } else {
            Cell::Wall
        }
    })
}

fn read_grid(rows: &[Row]) -> Result<(Size, Vec<Vec<Cell>>), MazeError> {
    let grid = rows.iter().map(read_row).collect::<Result<Vec<_>, _>>()?;
    let width = grid
        .iter()
        .map(Vec::len)
        .max()
        .filter(|&width| width > 0)
        .ok_or(MazeError::Empty)?;
    Ok((Size::new(width as u8, grid.len() as u8), grid))
}

fn explain(fault: Fault, rows: &[Row]) -> MazeError {
    let place = |tile: Tile| rows[usize::from(tile.y)].place(tile.x.into());
    match fault {
        Fault::LoneTunnel(tile) => MazeError::LoneTunnel(place(tile)),
        Fault::InnerTunnel(tile) => MazeError::TunnelAsDoor(place(tile)),
        Fault::UnreachableDot(tile) => MazeError::UnreachableDot(place(tile)),
        Fault::SealedStart(tile) => MazeError::SealedStart(place(tile)),
        Fault::NothingToEat => MazeError::NothingToEat,
    }
}

impl FromStr for Maze {
    type Err = MazeError;

    fn from_str(text: &str) -> Result<Maze, MazeError> {
        let rows = split_rows(text)?;
        let (size, grid) = read_grid(&rows)?;
        check_symbols(&rows)?;
        let maze = Maze::unmarked(size, &fill_rows(size, &grid)).with_gaps_open();
        let checked = maze.marked().and_then(Maze::with_starts_checked);
        checked.map_err(|fault| explain(fault, &rows))
    }
}

impl Maze {
    /// Reads back what `to_string` wrote, in this release or in an earlier one whose gaps in the
    /// border were dead ends. It guesses nothing, and refuses only what cannot be drawn.
    pub(crate) fn from_stored(text: &str, gaps_are_tunnels: bool) -> Option<Maze> {
        let lines = text
            .lines()
            .zip(1..)
            .map(|(text, line)| Row::new(line, text));
        let rows: Vec<Row> = lines.take(Maze::MAX_SIDE.into()).collect();
        let (size, grid) = read_grid(&rows).ok()?;
        let cells = Some(grid.concat()).filter(|cells| cells.len() == size.area())?;
        let maze = Maze::unmarked(size, &cells);
        if gaps_are_tunnels {
            maze.with_gaps_open()
        } else {
            maze
        }
        .marked()
        .ok()
    }

    /// The 28x31 maze of the `classic` rules.
    pub fn standard() -> Maze {
        let text = include_str!("standard.lay");
        Maze::from_stored(text, false).expect("the standard maze is legal")
    }

    /// Reads a file's contents: UTF-8, or UTF-16 with a byte-order mark.
    pub fn from_file_bytes(bytes: &[u8]) -> Result<Maze, MazeError> {
        encoding_rs::UTF_8.decode(bytes).0.parse()
    }
}

impl fmt::Display for Maze {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        for row in self.infos.chunks(self.width().into()) {
            for info in row {
                f.write_char(info.cell.symbol())?;
            }
            f.write_char('\n')?;
        }
        Ok(())
    }
}
