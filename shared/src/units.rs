//! The units that every other module counts in: ticks, seats, tiles and directions.

use std::fmt;
use std::ops::{Add, Sub};

use serde::{Deserialize, Serialize};

/// A span of time in steps of the game, or a moment on a room's count of them.
pub type Tick = u32;

/// A player's place in a room, counted from 0.
pub type Seat = u8;

/// How many ticks make a second.
pub const TICK_RATE: Tick = 60;

/// A tick that never comes: the stamp of a timer that is not running.
pub const NEVER: Tick = Tick::MAX;

/// The most seats that any rule set allows.
pub const MAX_SEATS: Seat = 64;

/// A whole number of seconds, in ticks.
pub const fn seconds(count: u32) -> Tick {
    count * TICK_RATE
}

/// A moment on a round's play clock, which stands still during countdowns and halts.
#[derive(
    Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize,
)]
pub struct PlayTime(pub Tick);

impl PlayTime {
    pub const START: PlayTime = PlayTime(0);
    /// The stamp of a timer that is not running.
    pub const NEVER: PlayTime = PlayTime(Tick::MAX);

    #[inline]
    pub const fn saturating_add(self, ticks: Tick) -> PlayTime {
        PlayTime(self.0.saturating_add(ticks))
    }
}

impl Add<Tick> for PlayTime {
    type Output = PlayTime;

    #[inline]
    fn add(self, ticks: Tick) -> PlayTime {
        PlayTime(self.0 + ticks)
    }
}

impl Sub for PlayTime {
    type Output = Tick;

    /// The ticks since `earlier`, or 0 if that is in fact later.
    #[inline]
    fn sub(self, earlier: PlayTime) -> Tick {
        self.0.saturating_sub(earlier.0)
    }
}

/// Seats on one side never catch each other, share their power pellets, and win together.
#[derive(
    Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize,
)]
pub struct Side(pub u8);

/// A square of the maze, counted from the top left.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[repr(align(2))]
pub struct Tile {
    pub x: u8,
    pub y: u8,
}

impl Tile {
    #[inline]
    pub const fn new(x: u8, y: u8) -> Self {
        Self { x, y }
    }

    /// Steps between two tiles if there were no walls and no tunnels.
    #[inline]
    pub fn manhattan(self, other: Tile) -> u32 {
        u32::from(self.x.abs_diff(other.x)) + u32::from(self.y.abs_diff(other.y))
    }
}

/// The width and height of a maze, in tiles.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Size {
    pub width: u8,
    pub height: u8,
}

impl Size {
    #[inline]
    pub const fn new(width: u8, height: u8) -> Self {
        Self { width, height }
    }

    pub const fn area(self) -> usize {
        self.width as usize * self.height as usize
    }

    /// A tile's place in reading order.
    #[inline]
    pub const fn index(self, tile: Tile) -> usize {
        tile.y as usize * self.width as usize + tile.x as usize
    }

    /// Every tile, in reading order.
    pub fn tiles(self) -> impl Iterator<Item = Tile> {
        (0..self.height).flat_map(move |y| (0..self.width).map(move |x| Tile::new(x, y)))
    }
}

impl fmt::Display for Size {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{}x{}", self.width, self.height)
    }
}

/// A heading. The order is the one in which ghosts break ties.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Dir {
    Up,
    Left,
    Down,
    Right,
}

impl Dir {
    pub const ALL: [Dir; 4] = [Dir::Up, Dir::Left, Dir::Down, Dir::Right];

    /// The direction whose place in [`Dir::ALL`] is the low two bits of `index`.
    #[inline]
    pub const fn from_index(index: u32) -> Dir {
        match index & 3 {
            0 => Dir::Up,
            1 => Dir::Left,
            2 => Dir::Down,
            _ => Dir::Right,
        }
    }

    #[inline]
    pub const fn opposite(self) -> Dir {
        Dir::from_index(self as u32 + 2)
    }

    #[inline]
    pub const fn clockwise(self) -> Dir {
        Dir::from_index(self as u32 + 3)
    }

    /// The unit step `(x, y)`, with `y` growing downward.
    #[inline]
    pub const fn step(self) -> (i32, i32) {
        // A byte for each direction: an array would be built on the stack at every call.
        let shift = 8 * self as u32;
        (
            (0x0100_FF00_u32 >> shift) as i8 as i32,
            (0x0001_00FF_u32 >> shift) as i8 as i32,
        )
    }
}

/// A set of directions, such as the ways out of a tile.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Dirs(u8);

impl Dirs {
    pub const NONE: Dirs = Dirs(0);

    #[inline]
    pub const fn contains(self, dir: Dir) -> bool {
        self.0 & (1 << dir as u8) != 0
    }

    #[inline]
    pub const fn with(self, dir: Dir) -> Dirs {
        Dirs(self.0 | 1 << dir as u8)
    }

    #[inline]
    pub const fn without(self, dir: Dir) -> Dirs {
        Dirs(self.0 & !(1 << dir as u8))
    }

    #[inline]
    pub const fn len(self) -> u32 {
        // A table in a constant: the baseline x86-64 and wasm targets count bits slowly.
        ((0x4332_3221_3221_2110_u64 >> (self.0 * 4)) & 0xF) as u32
    }

    #[inline]
    pub const fn is_empty(self) -> bool {
        self.0 == 0
    }

    /// The first direction in the order of [`Dir::ALL`].
    #[inline]
    pub const fn first(self) -> Option<Dir> {
        if self.is_empty() {
            None
        } else {
            Some(Dir::from_index(self.0.trailing_zeros()))
        }
    }
}

impl Iterator for Dirs {
    type Item = Dir;

    #[inline]
    fn next(&mut self) -> Option<Dir> {
        let dir = self.first()?;
        *self = self.without(dir);
        Some(dir)
    }
}
