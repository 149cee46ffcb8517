//! Checks a grid of cells and works out its exits, corridors, houses, dead ends and slow zones.

use std::ops::Range;

use super::grid::{Cell, Landmarks, Maze, TileInfo, Zone};
use super::paths::Distances;
use crate::tile_set::TileSet;
use crate::units::{Dir, Dirs, Size, Tile};

/// How far a slow zone reaches in from a tunnel mouth.
const SLOW_ZONE_TILES: usize = 6;

/// What makes a grid no legal maze.
#[derive(Debug)]
pub(super) enum Fault {
    LoneTunnel(Tile),
    InnerTunnel(Tile),
    SealedStart(Tile),
    UnreachableDot(Tile),
    NothingToEat,
}

impl Maze {
    /// The maze with these cells, given in reading order.
    pub(super) fn analyse(size: Size, cells: &[Cell]) -> Result<Maze, Fault> {
        Maze::unmarked(size, cells).marked()
    }

    /// A grid of which only the exits and the food are known.
    pub(super) fn unmarked(size: Size, cells: &[Cell]) -> Maze {
        let unmarked = |&cell| TileInfo {
            cell,
            exits: Dirs::NONE,
            zone: Zone::Plain,
            is_mouth: cell == Cell::Tunnel,
            homeward: None,
        };
        let mut maze = Maze {
            size,
            infos: cells.iter().map(unmarked).collect(),
            food: TileSet::new(size),
            power_pellets: Box::default(),
            corridors: Box::default(),
            steps_from_centre: Box::default(),
            landmarks: Landmarks::default(),
        };
        maze.mark_exits_and_food();
        maze
    }

    /// Makes a tunnel of each pair of facing gaps in the border that a paca can get to.
    pub(super) fn with_gaps_open(mut self) -> Maze {
        let fed = Distances::from(&self, self.food.iter());
        let ways = self
            .tiles()
            .flat_map(|tile| Dir::ALL.map(|dir| (tile, dir)));
        let gaps = ways.filter(|&(tile, dir)| fed.reaches(tile) && self.is_gap(tile, dir));
        let mouths: Vec<Tile> = gaps
            .flat_map(|(tile, dir)| [tile, self.neighbour(tile, dir)])
            .collect();
        for mouth in mouths {
            let info = self.info_mut(mouth);
            info.is_mouth = true;
            if info.cell == Cell::Floor {
                info.cell = Cell::Tunnel;
            }
        }
        self.mark_exits_and_food();
        self
    }

    /// Whether a step would lead off the grid through one opening, and back on through another.
    fn is_gap(&self, tile: Tile, dir: Dir) -> bool {
        let facing = self.neighbour(tile, dir);
        self.crosses_border(tile, dir)
            && facing != tile
            && self.is_opening(tile, dir)
            && self.is_opening(facing, dir)
    }

    /// Whether a tile on an edge is an opening in its wall, for someone who travels along `dir`.
    /// An edge that is mostly open has none: it is just where the maze ends.
    pub(super) fn is_opening(&self, tile: Tile, dir: Dir) -> bool {
        let is_sideways = matches!(dir, Dir::Left | Dir::Right);
        let (at, side) = if is_sideways {
            (tile.y, self.height())
        } else {
            (tile.x, self.width())
        };
        let on_edge = |along| {
            if is_sideways {
                Tile::new(tile.x, along)
            } else {
                Tile::new(along, tile.y)
            }
        };
        let walls = |part: Range<u8>| {
            part.filter(|&along| self.cell(on_edge(along)) == Cell::Wall)
                .count()
        };
        let (before, after) = (walls(0..at), walls(at..side));
        let is_open = !matches!(self.cell(tile), Cell::Wall | Cell::Door);
        is_open && before > 0 && after > 0 && 2 * (before + after) >= side.into()
    }

    pub(super) fn with_starts_checked(self) -> Result<Maze, Fault> {
        let fed = Distances::from(&self, self.food.iter());
        let sealed = self
            .tiles_of(Cell::PacStart)
            .find(|&start| !fed.reaches(start));
        sealed.map_or(Ok(self), |start| Err(Fault::SealedStart(start)))
    }

    /// Checks an [unmarked](Self::unmarked) grid, and works out all the rest.
    pub(super) fn marked(self) -> Result<Maze, Fault> {
        let mut maze = self;
        maze.check_tunnels()?;
        maze.power_pellets = maze.tiles_of(Cell::Power).collect();
        maze.corridors = maze.find_corridors()?;
        maze.mark_dead_ends();
        maze.mark_slow_zones();
        maze.mark_houses();
        maze.mark_landmarks();
        maze.steps_from_centre = maze.measure_from_centre();
        Ok(maze)
    }

    /// Whether a step would leave the grid and come back on the opposite side.
    fn crosses_border(&self, tile: Tile, dir: Dir) -> bool {
        match dir {
            Dir::Up => tile.y == 0,
            Dir::Left => tile.x == 0,
            Dir::Down => tile.y == self.height() - 1,
            Dir::Right => tile.x == self.width() - 1,
        }
    }

    /// Whether a step from here goes through a tunnel.
    pub fn wraps(&self, tile: Tile, dir: Dir) -> bool {
        let facing = self.neighbour(tile, dir);
        self.crosses_border(tile, dir)
            && facing != tile
            && self.info(tile).is_mouth
            && self.info(facing).is_mouth
    }

    fn ways_into(&self, tile: Tile, open: impl Fn(Cell) -> bool) -> Dirs {
        if !open(self.cell(tile)) {
            return Dirs::NONE;
        }
        let ways = Dir::ALL.into_iter().filter(|&dir| {
            open(self.cell(self.neighbour(tile, dir)))
                && (!self.crosses_border(tile, dir) || self.wraps(tile, dir))
        });
        ways.fold(Dirs::NONE, Dirs::with)
    }

    /// The ways out of a tile for someone who passes through doors.
    pub(super) fn ghost_ways(&self, tile: Tile) -> Dirs {
        self.ways_into(tile, |cell| cell != Cell::Wall)
    }

    pub(super) fn mouths(&self) -> impl Iterator<Item = Tile> {
        self.tiles().filter(|&tile| self.info(tile).is_mouth)
    }

    fn check_tunnels(&self) -> Result<(), Fault> {
        let lone = |&mouth: &Tile| !Dir::ALL.iter().any(|&dir| self.wraps(mouth, dir));
        match self.tiles_of(Cell::Tunnel).find(lone) {
            None => Ok(()),
            Some(mouth) if Dir::ALL.iter().any(|&dir| self.crosses_border(mouth, dir)) => {
                Err(Fault::LoneTunnel(mouth))
            }
            Some(mouth) => Err(Fault::InnerTunnel(mouth)),
        }
    }

    fn mark_exits_and_food(&mut self) {
        for tile in self.tiles() {
            self.info_mut(tile).exits =
                self.ways_into(tile, |cell| !matches!(cell, Cell::Wall | Cell::Door));
            if matches!(self.cell(tile), Cell::Dot | Cell::Power) {
                self.food.insert(tile);
            }
        }
    }

    fn find_corridors(&self) -> Result<Box<[Tile]>, Fault> {
        let richest = self.richest_region().ok_or(Fault::NothingToEat)?;
        let mut starts: Vec<Tile> = self.tiles_of(Cell::PacStart).collect();
        if starts.is_empty() {
            starts.push(richest);
        }
        let reach = Distances::from(self, starts);
        match self.food.iter().find(|&dot| !reach.reaches(dot)) {
            Some(dot) => Err(Fault::UnreachableDot(dot)),
            None => Ok(self.tiles().filter(|&tile| reach.reaches(tile)).collect()),
        }
    }

    /// A tile of the connected region with the most food, so that blame falls on the stray dots.
    fn richest_region(&self) -> Option<Tile> {
        let mut seen = Distances::new(self);
        let meals = self.food.iter().filter_map(|dot| {
            let region = (!seen.reaches(dot)).then(|| seen.spread(self, [dot]))?;
            let food = region.iter().filter(|&&tile| self.food.contains(tile));
            Some((std::cmp::Reverse(food.count()), dot))
        });
        meals.min_by_key(|&(food, _)| food).map(|(_, dot)| dot)
    }

    /// Fills in each dead end from its tip, until only loops and the ways between them are left.
    fn mark_dead_ends(&mut self) {
        for mut tile in self.tiles() {
            while self.retreat(tile).is_none() {
                let mut open = self
                    .exits(tile)
                    .filter(|&dir| self.retreat(self.neighbour(tile, dir)).is_none());
                let (Some(way_out), None) = (open.next(), open.next()) else {
                    break;
                };
                self.info_mut(tile).zone = Zone::DeadEnd(way_out);
                tile = self.neighbour(tile, way_out);
            }
        }
    }

    fn mark_slow_zones(&mut self) {
        for mouth in self.mouths().collect::<Vec<_>>() {
            for outward in Dir::ALL {
                if self.wraps(mouth, outward) {
                    self.mark_slow_zone(mouth, outward.opposite());
                }
            }
        }
    }

    /// Marks the mouth and the straight corridor behind it, up to the first turning.
    fn mark_slow_zone(&mut self, mouth: Tile, inward: Dir) {
        let straight = Dirs::NONE.with(inward).with(inward.opposite());
        let mut tile = mouth;
        for _ in 0..SLOW_ZONE_TILES {
            self.info_mut(tile).zone = Zone::Slow;
            let next = self.neighbour(tile, inward);
            if self.exits(tile) != straight || self.exits(next) != straight {
                break;
            }
            tile = next;
        }
    }

    fn mark_houses(&mut self) {
        let mut indoors = Distances::new(self);
        indoors.spread_by(self, self.corridors.iter().copied(), |tile, _| {
            self.ghost_ways(tile)
        });
        for tile in self.tiles() {
            let behind_door = indoors.get(tile).is_some_and(|steps| steps > 0);
            if behind_door || self.cell(tile) == Cell::Door {
                let way_out = indoors.downhill(self, tile, self.ghost_ways(tile));
                self.info_mut(tile).zone = Zone::House(way_out);
            }
        }
    }
}
