//! A set of tiles, one bit each.

use serde::{Deserialize, Serialize};

use crate::units::{Size, Tile};

/// A set of the tiles of one maze, such as those that still hold food.
#[derive(Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct TileSet {
    width: u8,
    bytes: Vec<u8>,
}

impl TileSet {
    /// The empty set for a maze of this size.
    pub fn new(size: Size) -> Self {
        Self {
            width: size.width,
            bytes: vec![0; size.area().div_ceil(8)],
        }
    }

    #[inline]
    fn byte_and_bit(&self, tile: Tile) -> (usize, u8) {
        let index = usize::from(tile.y) * usize::from(self.width) + usize::from(tile.x);
        (index / 8, 1 << (index % 8))
    }

    #[inline]
    pub fn contains(&self, tile: Tile) -> bool {
        let (byte, bit) = self.byte_and_bit(tile);
        self.bytes.get(byte).is_some_and(|bits| bits & bit != 0)
    }

    /// Adds a tile of the maze, and says whether it was missing.
    #[inline]
    pub fn insert(&mut self, tile: Tile) -> bool {
        let (byte, bit) = self.byte_and_bit(tile);
        let missing = self.bytes[byte] & bit == 0;
        self.bytes[byte] |= bit;
        missing
    }

    /// Removes a tile of the maze, and says whether it was there.
    #[inline]
    pub fn remove(&mut self, tile: Tile) -> bool {
        let (byte, bit) = self.byte_and_bit(tile);
        let present = self.bytes[byte] & bit != 0;
        self.bytes[byte] &= !bit;
        present
    }

    /// A bit for each tile in reading order, from the low bit of the first byte.
    #[inline]
    pub fn as_bytes(&self) -> &[u8] {
        &self.bytes
    }

    pub fn len(&self) -> u32 {
        self.bytes.iter().map(|bits| bits.count_ones()).sum()
    }

    pub fn is_empty(&self) -> bool {
        self.bytes.iter().all(|&bits| bits == 0)
    }

    /// Whether both sets are for the same size of maze and `other` holds all of this one.
    pub fn is_subset(&self, other: &TileSet) -> bool {
        (self.width, self.bytes.len()) == (other.width, other.bytes.len())
            && self
                .bytes
                .iter()
                .zip(&other.bytes)
                .all(|(mine, theirs)| mine & !theirs == 0)
    }

    /// The tiles in reading order.
    pub fn iter(&self) -> impl Iterator<Item = Tile> + '_ {
        self.tiles_of(self.bytes.iter().copied())
    }

    /// The tiles that are in just one of two sets for the same maze, in reading order.
    pub fn differences<'a>(&'a self, other: &'a TileSet) -> impl Iterator<Item = Tile> + 'a {
        self.tiles_of(
            self.bytes
                .iter()
                .zip(&other.bytes)
                .map(|(mine, theirs)| mine ^ theirs),
        )
    }

    fn tiles_of(&self, bytes: impl Iterator<Item = u8>) -> impl Iterator<Item = Tile> {
        let width = usize::from(self.width.max(1));
        let occupied = bytes.enumerate().filter(|&(_, bits)| bits != 0);
        occupied.flat_map(move |(byte, bits)| {
            let indices = (0..8)
                .filter(move |bit| bits >> bit & 1 != 0)
                .map(move |bit| byte * 8 + bit);
            indices.map(move |index| Tile::new((index % width) as u8, (index / width) as u8))
        })
    }
}

impl Clone for TileSet {
    fn clone(&self) -> Self {
        Self {
            width: self.width,
            bytes: self.bytes.clone(),
        }
    }

    // The derived one would allocate, and search copies states by the million.
    fn clone_from(&mut self, source: &Self) {
        self.width = source.width;
        self.bytes.clone_from(&source.bytes);
    }
}
