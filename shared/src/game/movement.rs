//! Motion along corridors, shared by pacas, ghosts and people who steer ghosts.
//!
//! A [`Mover`] is not touched on every tick. It holds where it was at `since`, and the tick at
//! which it is `due` in the next tile; anything between follows from its speed.

use serde::{Deserialize, Serialize};

use crate::maze::Maze;
use crate::units::{Dir, Dirs, PlayTime, Tick, Tile};

/// The side of a tile. It divides by `classic`'s 128 sixteenths of a pixel and by 60 ticks,
/// so every speed of every rule set is a whole number of units a tick.
pub const TILE_UNITS: i32 = 1920;
pub(super) const HALF_TILE_UNITS: i32 = TILE_UNITS / 2;

/// The fastest that anything moves, in units a tick: an eaten ghost.
pub(super) const TOP_SPEED: u16 = 480;

/// A place in units, with whole multiples of [`TILE_UNITS`] at tile centres.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Point {
    pub x: i32,
    pub y: i32,
}

impl From<Tile> for Point {
    fn from(tile: Tile) -> Point {
        Point {
            x: i32::from(tile.x) * TILE_UNITS,
            y: i32::from(tile.y) * TILE_UNITS,
        }
    }
}

impl Point {
    /// The distance along both axes, the short way round through tunnels.
    pub fn distance(self, other: Point, maze: &Maze) -> i32 {
        let around = |gap: i32, tiles: u8| {
            gap.abs()
                .min((i32::from(tiles) * TILE_UNITS - gap.abs()).abs())
        };
        around(self.x - other.x, maze.width()) + around(self.y - other.y, maze.height())
    }
}

/// Something that moves through the maze.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Mover {
    pub tile: Tile,
    /// The heading at `since`; see [`Mover::at`] for a later one.
    pub dir: Dir,
    /// The way it leaves the tile's centre by. With none, it stops there.
    pub exit: Option<Dir>,
    /// The direction last asked for, kept until it can be taken.
    pub wanted: Dir,
    /// Units past the tile's centre, along `dir`.
    along: i16,
    /// Units off the centre line, clockwise of `dir`, while cutting a corner.
    aside: i16,
    /// Units a tick.
    pub speed: u16,
    since: PlayTime,
    /// When it enters the next tile, or [`PlayTime::NEVER`].
    pub due: PlayTime,
}

impl Mover {
    /// At rest on the centre of `tile` until it is given a speed and a way out.
    pub(super) fn resting(tile: Tile, dir: Dir, since: PlayTime) -> Self {
        Self {
            tile,
            dir,
            exit: None,
            wanted: dir,
            along: 0,
            aside: 0,
            speed: 0,
            since,
            due: PlayTime::NEVER,
        }
    }

    /// This mover as it is at `now`, which must be no later than `due`.
    #[inline]
    pub fn at(mut self, now: PlayTime) -> Mover {
        self.travel(now);
        self
    }

    pub fn position(&self, now: PlayTime) -> Point {
        let Mover {
            tile,
            dir,
            along,
            aside,
            ..
        } = self.at(now);
        let (forward, sideways) = (dir.step(), dir.clockwise().step());
        let (along, aside) = (i32::from(along), i32::from(aside));
        Point {
            x: i32::from(tile.x) * TILE_UNITS + forward.0 * along + sideways.0 * aside,
            y: i32::from(tile.y) * TILE_UNITS + forward.1 * along + sideways.1 * aside,
        }
    }

    pub fn is_moving(&self, now: PlayTime) -> bool {
        self.exit.is_some() || self.at(now).along < 0
    }

    /// Whether, as of its latest change, going straight on leads through its tile's centre.
    pub(super) fn is_nearing_centre(&self) -> bool {
        self.along <= 0 && self.aside == 0
    }

    #[inline]
    fn travel(&mut self, now: PlayTime) {
        // One that waits at a wall has gone no further after an hour than after a tile's time.
        let ticks = (now - self.since).min(TILE_UNITS as Tick) as i32;
        let distance = (ticks * i32::from(self.speed)).min(2 * TILE_UNITS) as i16;
        self.since = self.since.max(now);
        self.aside -= self.aside.clamp(-distance, distance);
        self.along += distance;
        if self.along > 0 {
            match self.exit {
                Some(exit) => self.dir = exit,
                None => self.along = 0,
            }
        }
    }

    #[inline]
    fn schedule(&mut self) {
        self.due = if self.exit.is_some() && self.speed > 0 {
            let left = (HALF_TILE_UNITS - i32::from(self.along)).max(1) as u32;
            self.since + left.div_ceil(u32::from(self.speed))
        } else {
            PlayTime::NEVER
        };
    }

    /// Steps into the next tile at `due`. The caller then gives it a way on.
    #[inline]
    pub(super) fn cross(&mut self, maze: &Maze) {
        self.travel(self.due);
        self.along -= TILE_UNITS as i16;
        self.tile = maze.neighbour(self.tile, self.dir);
    }

    /// Leaves this tile's centre by `exit`. It must not have passed the centre yet.
    #[inline]
    pub(super) fn head_for(&mut self, exit: Option<Dir>, speed: u16) {
        self.exit = exit;
        self.speed = speed;
        self.schedule();
    }

    /// Brings it up to `now`, so that a change of course or speed counts from then.
    #[inline]
    pub(super) fn catch_up(&mut self, now: PlayTime) {
        self.travel(now);
    }

    pub(super) fn set_speed(&mut self, now: PlayTime, speed: u16) {
        if speed != self.speed {
            self.travel(now);
            self.head_for(self.exit, speed);
        }
    }

    /// Holds it still for `ticks` more.
    pub(super) fn stall(&mut self, ticks: Tick) {
        self.since = self.since + ticks;
        self.due = self.due.saturating_add(ticks);
    }

    pub(super) fn turn_around(&mut self) {
        self.dir = self.dir.opposite();
        self.along = -self.along;
        self.aside = -self.aside;
    }

    /// Takes the wanted direction as soon as the tile's `exits` allow. With `cornering` that is
    /// anywhere in the tile, and otherwise at its centre.
    #[inline]
    pub(super) fn obey(&mut self, exits: Dirs, cornering: bool) {
        let open = exits.contains(self.wanted);
        if self.wanted == self.dir.opposite() {
            if open || self.along > 0 {
                self.turn_around();
            }
        } else if open && cornering && self.wanted != self.dir {
            (self.along, self.aside) = if self.wanted == self.dir.clockwise() {
                (self.aside, -self.along)
            } else {
                (-self.aside, self.along)
            };
            self.dir = self.wanted;
        }
        self.exit = if open && self.along <= 0 {
            Some(self.wanted)
        } else {
            exits.contains(self.dir).then_some(self.dir)
        };
        self.schedule();
    }

    /// Whether one that came from outside is safe to run from `now` on.
    pub(super) fn is_sound(&self, maze: &Maze, now: PlayTime) -> bool {
        const LONGEST_STALL_TICKS: Tick = 60;
        let mut rescheduled = *self;
        let in_tile = |offset: i16| i32::from(offset).abs() <= HALF_TILE_UNITS;
        maze.contains(self.tile)
            && in_tile(self.along)
            && in_tile(self.aside)
            && self.speed <= TOP_SPEED
            && self.since <= now + LONGEST_STALL_TICKS
            && self.due > now
            && {
                rescheduled.schedule();
                rescheduled.due == self.due
            }
    }
}
