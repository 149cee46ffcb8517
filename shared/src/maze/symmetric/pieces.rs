//! Groups the blocks of a lattice into wall pieces: bars, Ls, Ts and crosses.

use super::lattice::{Block, Lattice};
use crate::dice::Dice;
use crate::units::Dir;

/// Shapes of pieces, to be turned and flipped at random. The commoner ones are listed twice.
const SHAPES: [&[Block]; 11] = [
    &[(0, 0), (1, 0)],
    &[(0, 0), (1, 0)],
    &[(0, 0), (1, 0), (2, 0)],
    &[(0, 0), (1, 0), (0, 1)],
    &[(0, 0), (1, 0), (0, 1)],
    &[(0, 0), (1, 0), (2, 0), (1, 1)],
    &[(0, 0), (1, 0), (2, 0), (1, 1)],
    &[(0, 0), (1, 0), (2, 0), (0, 1)],
    &[(0, 0), (1, 0), (1, 1), (2, 1)],
    &[(0, 0), (1, 0), (2, 0), (1, 1), (1, 2)],
    &[(1, 0), (0, 1), (1, 1), (2, 1), (1, 2)],
];
/// The most blocks in a piece, counting both halves of one that crosses the axis.
const LARGEST_PIECE: usize = 5;
/// Shapes tried on a block before it is left as a piece by itself.
const SHAPE_ATTEMPTS: usize = 60;
/// Lattices worth drafting many times: smaller ones would all come out alike, and larger even out.
const CHOOSY_BLOCKS: std::ops::Range<i32> = 30..150;
const DRAFTS: usize = 6;
/// Rows of blocks for each tunnel.
const ROWS_PER_TUNNEL: i32 = 9;
/// Blocks along the top and bottom for each spur of the border that breaks the long straight.
const COLUMNS_PER_SPUR: i32 = 5;

/// What a block is part of. A corridor runs wherever two different pieces meet.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Piece {
    Undecided,
    Border,
    House,
    /// A free-standing wall, named after one of its blocks.
    Island(Block),
}

pub(super) struct Tiling<'a> {
    lattice: &'a Lattice,
    pieces: Vec<Piece>,
    /// The lines across the maze that carry a tunnel.
    pub tunnels: Vec<i32>,
}

impl<'a> Tiling<'a> {
    /// The most charming of a few drafts.
    pub fn new(lattice: &'a Lattice, dice: &mut Dice) -> Self {
        let choosy = CHOOSY_BLOCKS.contains(&(lattice.columns() * lattice.rows()));
        let drafts = if choosy { DRAFTS } else { 1 };
        let drafts = (0..drafts).map(|_| Self::draft(lattice, dice));
        drafts.max_by_key(Self::charm).expect("there is a draft")
    }

    /// Bends in the corridors count for a tiling; crossroads and lone blocks count against it.
    fn charm(&self) -> i32 {
        let charm_at = |(column, row): Block| {
            let round_corner = [(0, 0), (-1, 0), (-1, -1), (0, -1), (0, 0)];
            let pieces =
                round_corner.map(|(across, down)| self.piece((column + across, row + down)));
            let corridors = [0, 1, 2, 3].map(|side| pieces[side] != pieces[side + 1]);
            let lone = around((column, row)).all(|next| self.piece(next) != pieces[0]);
            let bend = corridors[0] != corridors[2] && corridors[1] != corridors[3];
            i32::from(bend) - i32::from(corridors == [true; 4]) - 2 * i32::from(lone)
        };
        self.lattice.blocks().map(charm_at).sum()
    }

    fn draft(lattice: &'a Lattice, dice: &mut Dice) -> Self {
        let mut tiling = Self {
            lattice,
            pieces: vec![Piece::Undecided; (lattice.columns() * lattice.rows()) as usize],
            tunnels: Vec::new(),
        };
        let centre = lattice.columns() - 1;
        for column in [centre - 1, centre] {
            tiling.assign((column, lattice.house_row), Piece::House);
            tiling.assign((column, lattice.house_row + 1), Piece::House);
        }
        tiling.add_tunnels(dice);
        tiling.add_spurs(dice);
        // The axis goes first, as its pieces catch the eye and have the fewest shapes to choose.
        let axis = (0..lattice.rows()).map(|row| (centre, row));
        for block in axis.chain(lattice.blocks()) {
            if tiling.is_free(block) {
                tiling.add_piece(block, dice);
            }
        }
        tiling
    }

    fn index(&self, (column, row): Block) -> Option<usize> {
        let (columns, rows) = (self.lattice.columns(), self.lattice.rows());
        let inside = (0..columns).contains(&column) && (0..rows).contains(&row);
        inside.then_some((row * columns + column) as usize)
    }

    /// Beyond the lattice, all is border.
    pub fn piece(&self, block: Block) -> Piece {
        self.index(block)
            .map_or(Piece::Border, |at| self.pieces[at])
    }

    fn is_free(&self, block: Block) -> bool {
        self.piece(block) == Piece::Undecided
    }

    fn assign(&mut self, block: Block, piece: Piece) {
        let index = self.index(block).expect("pieces lie inside the lattice");
        self.pieces[index] = piece;
    }

    /// Thickens the border above and below each tunnel, to give it some length.
    fn add_tunnels(&mut self, dice: &mut Dice) {
        let rows = self.lattice.rows();
        let count = (rows / ROWS_PER_TUNNEL).max(1);
        let depth = (self.lattice.columns() - 3).clamp(1, 2);
        for tunnel in 0..count {
            let middle = (2 * tunnel + 1) * rows / (2 * count);
            let line = (middle + dice.below(3) as i32 - 1).clamp(2, rows - 2);
            for column in 0..depth {
                self.assign((column, line - 1), Piece::Border);
                self.assign((column, line), Piece::Border);
            }
            self.tunnels.push(line);
        }
    }

    fn add_spurs(&mut self, dice: &mut Dice) {
        let (centre, last_row) = (self.lattice.columns() - 1, self.lattice.rows() - 1);
        for (row, nearest_axis) in [(0, centre), (last_row, centre - 2)] {
            let mut column = nearest_axis - dice.below(4) as i32 / 2 * 2;
            // Any nearer the side, a spur could join the border there and wall off the corner.
            while column >= 3 {
                self.assign((column, row), Piece::Border);
                column -= COLUMNS_PER_SPUR + dice.below(2) as i32;
            }
        }
    }

    fn add_piece(&mut self, block: Block, dice: &mut Dice) {
        let mut fallback = None;
        let mut shapes = (0..SHAPE_ATTEMPTS).map(|_| random_shape(block, dice));
        let neat = shapes.find(|shape| {
            if !self.fits(shape) {
                return false;
            }
            fallback.get_or_insert_with(|| shape.clone());
            !self.strands_a_block(shape)
        });
        match neat.or(fallback) {
            Some(shape) => {
                for part in shape {
                    self.assign(part, Piece::Island(block));
                }
            }
            None if self.lattice.is_thin(block) => self.assign(block, Piece::Border),
            None => self.assign(block, Piece::Island(block)),
        }
    }

    fn fits(&self, shape: &[Block]) -> bool {
        let centre = self.lattice.columns() - 1;
        let on_axis = shape.iter().filter(|block| block.0 == centre).count();
        let sturdy = |block: Block| !self.lattice.is_thin(block) || shape.contains(&(1, block.1));
        (on_axis == 0 || 2 * shape.len() - on_axis <= LARGEST_PIECE)
            && shape
                .iter()
                .all(|&block| self.is_free(block) && sturdy(block))
    }

    /// Whether a shape would leave some block with no free neighbour to make a piece with.
    fn strands_a_block(&self, shape: &[Block]) -> bool {
        let left_free =
            |block| around(block).filter(|next| self.is_free(*next) && !shape.contains(next));
        let mut neighbours = shape.iter().flat_map(|&block| left_free(block));
        neighbours.any(|block| left_free(block).next().is_none())
    }
}

fn around((column, row): Block) -> impl Iterator<Item = Block> {
    let steps = Dir::ALL.map(Dir::step).into_iter();
    steps.map(move |(across, down)| (column + across, row + down))
}

/// Some shape, in some orientation, that covers `block`.
fn random_shape(block: Block, dice: &mut Dice) -> Vec<Block> {
    let shape = dice.pick(&SHAPES).unwrap_or_default();
    let pivot = dice.pick(shape).unwrap_or_default();
    let orientation = dice.below(8);
    let flip = |bit: u32, offset: i32| {
        if orientation & bit == 0 {
            offset
        } else {
            -offset
        }
    };
    let place = |&(column, row): &Block| {
        let (along, aside) = (flip(1, column - pivot.0), flip(2, row - pivot.1));
        match orientation & 4 {
            0 => (block.0 + along, block.1 + aside),
            _ => (block.0 + aside, block.1 + along),
        }
    };
    shape.iter().map(place).collect()
}
