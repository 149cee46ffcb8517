//! The lines along which corridors may run in the left half of a mirrored maze.

use crate::dice::Dice;
use crate::units::Size;

/// The column and row of a rectangle between lines. The last column straddles the mirror's axis.
pub(super) type Block = (i32, i32);

/// Tiles from one line to the next, which makes walls two thick.
const PITCH: u8 = 3;

pub(super) struct Lattice {
    /// The tile column of each line down the maze. The last one is beyond the axis.
    pub xs: Vec<u8>,
    /// The tile row of each line across the maze.
    pub ys: Vec<u8>,
    /// The upper of the house's two rows. It takes the last two columns.
    pub house_row: i32,
}

impl Lattice {
    pub fn new(size: Size, dice: &mut Dice) -> Self {
        let centre_pitch = PITCH + size.width % 2;
        let span = (size.width - 3 - centre_pitch) / 2;
        let mut across = vec![PITCH; usize::from((span + 1) / PITCH)];
        match span % PITCH {
            0 => {}
            1 => across[0] += 1,
            _ => across[0] -= 1,
        }
        across.push(centre_pitch);

        let span = size.height - 3;
        let mut down = vec![PITCH; usize::from(span / PITCH)];
        let house_row = down.len() / 2 - 1;
        let beside_house = (0..house_row).chain(house_row + 2..down.len());
        let mut stretchable: Vec<usize> = beside_house.collect();
        dice.shuffle(&mut stretchable);
        for &row in &stretchable[..usize::from(span % PITCH)] {
            down[row] += 1;
        }
        Self {
            xs: lines(&across),
            ys: lines(&down),
            house_row: house_row as i32,
        }
    }

    pub fn columns(&self) -> i32 {
        self.xs.len() as i32 - 1
    }

    pub fn rows(&self) -> i32 {
        self.ys.len() as i32 - 1
    }

    /// Every block, a column at a time from the left.
    pub fn blocks(&self) -> impl Iterator<Item = Block> + use<> {
        let rows = self.rows();
        (0..self.columns()).flat_map(move |column| (0..rows).map(move |row| (column, row)))
    }

    /// The lines to the left and right of a block, and those above and below it.
    pub fn edges(&self, (column, row): Block) -> ([u8; 2], [u8; 2]) {
        let pair = |lines: &[u8], at: i32| [lines[at as usize], lines[at as usize + 1]];
        (pair(&self.xs, column), pair(&self.ys, row))
    }

    /// Whether a block is too narrow to stand as a wall without the one to its right.
    pub fn is_thin(&self, (column, _): Block) -> bool {
        column == 0 && self.xs[1] - self.xs[0] < PITCH
    }
}

fn lines(pitches: &[u8]) -> Vec<u8> {
    let mut lines = vec![1];
    for pitch in pitches {
        lines.push(lines[lines.len() - 1] + pitch);
    }
    lines
}
