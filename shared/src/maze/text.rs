//! The text format of mazes: a row a line, a character a tile. Berkeley `.lay` files are valid.

use std::fmt::{self, Write};
use std::str::FromStr;

use super::analysis::Fault;
use super::error::{MazeError, TextPosition};
use super::grid::{Cell, Maze};
use crate::units::{Size, Tile};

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

/// One line of a maze, without the blanks at its end.
struct Row<'a> {
    line: usize,
    text: &'a str,
    /// How many leading blanks are not part of the maze.
    margin: usize,
}

impl Row<'_> {
    fn symbols(&self) -> impl Iterator<Item = char> {
        self.text.chars().skip(self.margin)
    }

    fn place(&self, x: usize) -> TextPosition {
        TextPosition {
            line: self.line,
            column: self.margin + x + 1,
        }
    }
}

/// The lines from the first that is not blank to the last.
fn split_rows(text: &str) -> Result<Vec<Row<'_>>, MazeError> {
    let lines = text.trim_start_matches('\u{feff}').trim_end().split('\n');
    let lines = lines.flat_map(|line| line.trim_end_matches('\r').split('\r'));
    let numbered = lines.zip(1..).map(|(text, line)| {
        let text = text.trim_end();
        let margin = text.chars().take_while(|c| c.is_whitespace()).count();
        Row { line, text, margin }
    });
    let mut from_first = numbered.skip_while(|row| row.text.is_empty());
    let mut rows: Vec<Row> = from_first.by_ref().take(Maze::MAX_SIDE.into()).collect();
    if let Some(extra) = from_first.next() {
        return Err(MazeError::TooLarge(extra.place(0)));
    }
    keep_meant_indents(&mut rows);
    Ok(rows)
}

/// Leading blanks are floor, unless all rows share them or the rows line up only without them.
fn keep_meant_indents(rows: &mut [Row]) {
    let lengths: Vec<usize> = rows.iter().map(|row| row.symbols().count()).collect();
    if lengths.windows(2).any(|pair| pair[0] != pair[1]) {
        let written = rows.iter().filter(|row| !row.text.is_empty());
        let shared = written.map(|row| row.margin).min().unwrap_or(0);
        rows.iter_mut().for_each(|row| row.margin = shared);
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

impl FromStr for Maze {
    type Err = MazeError;

    fn from_str(text: &str) -> Result<Maze, MazeError> {
        let rows = split_rows(text)?;
        let mut grid = rows.iter().map(read_row).collect::<Result<Vec<_>, _>>()?;
        let width = grid.iter().map(Vec::len).max().ok_or(MazeError::Empty)?;
        for cells in &mut grid {
            cells.resize(width, Cell::Wall);
        }
        let size = Size::new(width as u8, rows.len() as u8);
        let place = |tile: Tile| rows[usize::from(tile.y)].place(tile.x.into());
        Maze::analyse(size, &grid.concat()).map_err(|fault| match fault {
            Fault::LoneTunnel(tile) => MazeError::LoneTunnel(place(tile)),
            Fault::UnreachableDot(tile) => MazeError::UnreachableDot(place(tile)),
            Fault::NothingToEat => MazeError::NothingToEat,
        })
    }
}

impl Maze {
    /// The 28x31 maze of the `classic` rules.
    pub fn standard() -> Maze {
        let text = include_str!("standard.lay");
        text.parse().expect("the standard maze is legal")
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
