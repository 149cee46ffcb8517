//! A maze's tiles, and what is known of each.

use crate::tile_set::TileSet;
use crate::units::{Dir, Dirs, Size, Tile};

/// What a tile holds when a board begins: one character of the text format.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Cell {
    Wall,
    Floor,
    Dot,
    Power,
    PacStart,
    GhostStart,
    Door,
    Tunnel,
}

/// What is special about a tile.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Zone {
    Plain,
    Slow,
    NoUp,
    /// Part of a dead end, with the next step out of it.
    DeadEnd(Dir),
    /// Part of a house, with the next step out of it.
    House(Option<Dir>),
}

/// All that is known of one tile, in six bytes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct TileInfo {
    pub cell: Cell,
    pub exits: Dirs,
    pub zone: Zone,
    /// Whether it is an end of a tunnel: an `=`, or a gap in the border that faces another.
    pub is_mouth: bool,
    pub homeward: Option<Dir>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) struct Landmarks {
    pub house: Option<House>,
    pub fruit_spot: Tile,
    /// Where a lone paca starts if the maze does not say.
    pub lone_start: Tile,
    /// Whether any tunnel joins the left and right edges, and any the top and bottom.
    pub wraps_across: bool,
    pub wraps_down: bool,
}

/// The largest house.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct House {
    pub nest: Tile,
    /// The corridor tile outside the door.
    pub porch: Tile,
}

/// A legal maze: it has food, all within someone's reach, and its tunnel mouths come in pairs.
///
/// Methods that take a tile expect one that the maze [contains](Maze::contains).
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Maze {
    pub(super) size: Size,
    pub(super) infos: Box<[TileInfo]>,
    pub(super) food: TileSet,
    pub(super) power_pellets: Box<[Tile]>,
    pub(super) corridors: Box<[Tile]>,
    pub(super) steps_from_centre: Box<[u16]>,
    pub(super) landmarks: Landmarks,
}

impl Maze {
    /// The most tiles across or down.
    pub const MAX_SIDE: u8 = 128;

    #[inline]
    pub fn width(&self) -> u8 {
        self.size.width
    }

    #[inline]
    pub fn height(&self) -> u8 {
        self.size.height
    }

    #[inline]
    pub fn size(&self) -> Size {
        self.size
    }

    #[inline]
    pub fn contains(&self, tile: Tile) -> bool {
        tile.x < self.size.width && tile.y < self.size.height
    }

    /// Every tile, walls included, in reading order.
    pub fn tiles(&self) -> impl Iterator<Item = Tile> + use<> {
        self.size.tiles()
    }

    #[inline]
    pub fn cell(&self, tile: Tile) -> Cell {
        self.info(tile).cell
    }

    /// The ways out that cross no door. Walls and doors have none.
    #[inline]
    pub fn exits(&self, tile: Tile) -> Dirs {
        self.info(tile).exits
    }

    /// The next tile in a direction, wrapping round the border and ignoring walls.
    #[inline]
    pub fn neighbour(&self, tile: Tile, dir: Dir) -> Tile {
        let wrap = |at: u8, step: i32, side: u8| match at.wrapping_add(step as u8) {
            next if next < side => next,
            u8::MAX => side - 1,
            _ => 0,
        };
        let (across, down) = dir.step();
        Tile::new(
            wrap(tile.x, across, self.size.width),
            wrap(tile.y, down, self.size.height),
        )
    }

    /// Whether this is in a tunnel, where ghosts slow down.
    #[inline]
    pub fn is_slow(&self, tile: Tile) -> bool {
        matches!(self.info(tile).zone, Zone::Slow)
    }

    /// Whether a hunting ghost may not turn up here. It can always go on left or right.
    #[inline]
    pub fn bars_up(&self, tile: Tile) -> bool {
        matches!(self.info(tile).zone, Zone::NoUp)
    }

    /// Whether this is a door, or lies behind doors where no paca can go.
    #[inline]
    pub fn is_house(&self, tile: Tile) -> bool {
        matches!(self.info(tile).zone, Zone::House(_))
    }

    /// The next step of an eaten ghost, through doors, or `None` at a nest.
    ///
    /// A nest is the middle of a house or, where none can be reached, the most central open tile.
    #[inline]
    pub fn homeward(&self, tile: Tile) -> Option<Dir> {
        self.info(tile).homeward
    }

    /// On a house tile, the next step out into the corridors.
    #[inline]
    pub fn outward(&self, tile: Tile) -> Option<Dir> {
        match self.info(tile).zone {
            Zone::House(way_out) => way_out,
            _ => None,
        }
    }

    /// On a tile of a dead end, the next step out of it.
    #[inline]
    pub fn retreat(&self, tile: Tile) -> Option<Dir> {
        match self.info(tile).zone {
            Zone::DeadEnd(way_out) => Some(way_out),
            _ => None,
        }
    }

    /// The mouth of the dead end that a tile lies in, and the steps to it. Any other is its own.
    pub fn dead_end_mouth(&self, mut tile: Tile) -> (Tile, u16) {
        let mut steps = 0;
        while let Some(dir) = self.retreat(tile) {
            (tile, steps) = (self.neighbour(tile, dir), steps + 1);
        }
        (tile, steps)
    }

    /// The dots and power pellets.
    #[inline]
    pub fn food(&self) -> &TileSet {
        &self.food
    }

    pub fn power_pellets(&self) -> &[Tile] {
        &self.power_pellets
    }

    /// Every tile that a paca can reach, in reading order.
    pub fn corridors(&self) -> &[Tile] {
        &self.corridors
    }

    /// The steps along corridors from the fruit's spot, or in a region cut off from it from that
    /// region's middle. Walls and the house count as 0.
    #[inline]
    pub fn steps_from_centre(&self, tile: Tile) -> u16 {
        self.steps_from_centre[self.size.index(tile)]
    }

    /// Where fruit appears: under the house, or else in the middle.
    #[inline]
    pub fn fruit_spot(&self) -> Tile {
        self.landmarks.fruit_spot
    }

    #[inline]
    pub(super) fn info(&self, tile: Tile) -> &TileInfo {
        &self.infos[self.size.index(tile)]
    }

    pub(super) fn info_mut(&mut self, tile: Tile) -> &mut TileInfo {
        &mut self.infos[self.size.index(tile)]
    }

    pub(super) fn tiles_of(&self, cell: Cell) -> impl Iterator<Item = Tile> {
        self.tiles().filter(move |&tile| self.cell(tile) == cell)
    }
}
