//! A byte for each tile that matters, kept up to date by what has changed since the last look.

use pacarena_shared::maze::{Cell, Maze};
use pacarena_shared::tile_set::TileSet;
use pacarena_shared::units::Tile;

pub const WALL: i8 = -2;
pub const BARE: i8 = 0;
pub const DOT: i8 = 1;
pub const PELLET: i8 = 2;

const WORD_BYTES: usize = size_of::<u64>();

/// Which tiles have a byte, and where.
#[derive(Debug)]
pub struct Slots {
    /// For each tile, in reading order.
    of_tile: Vec<Option<u16>>,
    pub count: usize,
}

impl Slots {
    pub fn every_tile(maze: &Maze) -> Slots {
        Slots::new(maze.tiles().map(|_| true))
    }

    pub fn food_tiles(maze: &Maze) -> Slots {
        Slots::new(maze.tiles().map(|tile| maze.food().contains(tile)))
    }

    fn new(wanted: impl Iterator<Item = bool>) -> Slots {
        let mut count = 0;
        let number = |is_wanted: bool| {
            count += u16::from(is_wanted);
            is_wanted.then(|| count - 1)
        };
        let of_tile = wanted.map(number).collect();
        Slots {
            of_tile,
            count: count.into(),
        }
    }
}

#[derive(Clone, Debug)]
pub struct Ground {
    pub bytes: Vec<i8>,
    /// The food that `bytes` shows, a bit for each tile.
    shown: Vec<u64>,
    food_left: u32,
    full_food: u32,
}

impl Ground {
    pub fn new(slots: &Slots, maze: &Maze) -> Ground {
        let slotted = maze
            .tiles()
            .zip(&slots.of_tile)
            .filter(|(_, slot)| slot.is_some());
        let is_blocked = |tile| maze.cell(tile) == Cell::Wall || maze.is_house(tile);
        Ground {
            bytes: slotted
                .map(|(tile, _)| if is_blocked(tile) { WALL } else { BARE })
                .collect(),
            shown: vec![0; maze.food().as_bytes().len() / WORD_BYTES + 1],
            food_left: 0,
            full_food: maze.food().len(),
        }
    }

    #[inline]
    pub fn food_share(&self) -> f32 {
        (self.food_left as f32 / self.full_food as f32).min(1.0)
    }

    #[inline]
    pub fn update(&mut self, slots: &Slots, maze: &Maze, food: &TileSet) {
        let (words, rest) = food.as_bytes().as_chunks::<WORD_BYTES>();
        for (index, &word) in words.iter().enumerate() {
            self.update_word(slots, maze, index, u64::from_le_bytes(word));
        }
        let last = rest
            .iter()
            .rfold(0, |word, &byte| word << u8::BITS | u64::from(byte));
        self.update_word(slots, maze, words.len(), last);
    }

    #[inline(always)]
    fn update_word(&mut self, slots: &Slots, maze: &Maze, index: usize, word: u64) {
        let mut changed = word ^ self.shown[index];
        while changed != 0 {
            let bit = changed.trailing_zeros();
            changed &= changed - 1;
            self.shown[index] = word;
            self.show(
                slots,
                maze,
                index as u32 * u64::BITS + bit,
                word >> bit & 1 == 1,
            );
        }
    }

    #[inline(never)]
    fn show(&mut self, slots: &Slots, maze: &Maze, tile_index: u32, has_food: bool) {
        let width = u32::from(maze.width());
        let byte = if has_food {
            self.food_left += 1;
            let tile = Tile::new((tile_index % width) as u8, (tile_index / width) as u8);
            if maze.cell(tile) == Cell::Power {
                PELLET
            } else {
                DOT
            }
        } else {
            self.food_left -= 1;
            BARE
        };
        if let Some(slot) = slots.of_tile[tile_index as usize] {
            self.bytes[usize::from(slot)] = byte;
        }
    }
}
