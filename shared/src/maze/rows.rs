//! Finds the rows of a maze in a file, however it was indented, spaced out or headed.

use super::error::{MazeError, TextPosition};
use super::grid::Maze;

/// Room for the tallest maze, double-spaced under a header.
const MOST_LINES: usize = 2 * Maze::MAX_SIDE as usize + HEADER_LINES;
/// A header gives the width and the height, on one line or on two.
const HEADER_LINES: usize = 2;

/// One line of a maze, without the blanks at its end.
#[derive(Clone, Copy)]
pub(super) struct Row<'a> {
    line: usize,
    text: &'a str,
    /// How many leading blanks are not part of the maze.
    margin: usize,
    /// Characters from one tile to the next.
    stride: usize,
}

impl<'a> Row<'a> {
    pub fn new(line: usize, text: &'a str) -> Self {
        Row {
            line,
            text,
            margin: 0,
            stride: 1,
        }
    }

    pub fn symbols(&self) -> impl Iterator<Item = char> + use<'a> {
        self.text.chars().skip(self.margin).step_by(self.stride)
    }

    pub fn place(&self, x: usize) -> TextPosition {
        TextPosition {
            line: self.line,
            column: self.margin + x * self.stride + 1,
        }
    }

    fn indent(&self) -> usize {
        self.text.chars().take_while(|c| c.is_whitespace()).count()
    }
}

pub(super) fn split_rows(text: &str) -> Result<Vec<Row<'_>>, MazeError> {
    let lines = text.trim_start_matches('\u{feff}').trim_end().split('\n');
    let lines = lines.flat_map(|line| line.trim_end_matches('\r').split('\r'));
    let numbered = lines
        .zip(1..)
        .map(|(text, line)| Row::new(line, text.trim_end()));
    let lines: Vec<Row> = numbered
        .skip_while(|row| row.text.is_empty())
        .take(MOST_LINES + 1)
        .collect();
    let headed = (1..=HEADER_LINES).find_map(|count| rows_under_header(&lines, count));
    let rows = headed.unwrap_or_else(|| tidy(&lines));
    match rows.get(usize::from(Maze::MAX_SIDE)) {
        Some(extra) => Err(MazeError::TooLarge(extra.place(0))),
        None => Ok(rows),
    }
}

/// The rows after the first `count` lines, if those give their size, either way round.
fn rows_under_header<'a>(lines: &[Row<'a>], count: usize) -> Option<Vec<Row<'a>>> {
    let (header, rest) = lines.split_at_checked(count)?;
    let words = header
        .iter()
        .flat_map(|row| row.text.split([' ', '\t', ',', 'x', 'X']));
    let numbers = words
        .filter(|word| !word.is_empty())
        .map(|word| word.parse().ok());
    let numbers: Vec<usize> = numbers.take(3).collect::<Option<_>>()?;
    let first = rest.iter().position(|row| !row.text.is_empty())?;
    let rows = tidy(&rest[first..]);
    let (width, height) = (
        rows.iter().map(|row| row.symbols().count()).max()?,
        rows.len(),
    );
    (numbers == [width, height] || numbers == [height, width]).then_some(rows)
}

fn tidy<'a>(lines: &[Row<'a>]) -> Vec<Row<'a>> {
    let mut rows = lines.to_vec();
    if is_spaced_out(rows.iter().map(|row| row.text.is_empty())) && rows.len() > 3 {
        rows.retain(|row| !row.text.is_empty());
    }
    set_margins(&mut rows);
    let has_spaced_tiles = |row: &Row| is_spaced_out(row.symbols().map(char::is_whitespace));
    let has_spaced_wall = rows
        .first()
        .is_some_and(|top| top.symbols().filter(|c| matches!(c, '#' | '%')).count() > 2);
    if has_spaced_wall && rows.len() > 2 && rows.iter().all(has_spaced_tiles) {
        rows.iter_mut().for_each(|row| row.stride = 2);
    }
    rows
}

/// Whether every second item is blank.
fn is_spaced_out(blanks: impl Iterator<Item = bool>) -> bool {
    blanks.skip(1).step_by(2).all(|is_blank| is_blank)
}

/// Leading blanks are floor, unless all rows share them or the rows line up only without them.
fn set_margins(rows: &mut [Row]) {
    let length = |row: &Row| row.text.trim_start().chars().count();
    let line_up = rows
        .windows(2)
        .all(|pair| length(&pair[0]) == length(&pair[1]));
    let written = rows.iter().filter(|row| !row.text.is_empty());
    let shared = written.map(Row::indent).min().unwrap_or(0);
    for row in rows {
        row.margin = if line_up { row.indent() } else { shared };
    }
}
