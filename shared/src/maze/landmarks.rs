//! Finds, in any maze, the house, the fruit's spot and the turnings that ghosts may not take.

use std::iter::successors;

use super::grid::{Cell, House, Landmarks, Maze, Zone};
use super::paths::Distances;
use crate::units::{Dir, Tile};

/// How far to either side of the porch and of the lone start the no-up tiles may lie.
const NO_UP_REACH_TILES: u8 = 3;

/// The squared distance, in half tiles, from a tile to the point midway between two others.
pub(super) fn distance_to_middle(tile: Tile, [first, last]: [Tile; 2]) -> i32 {
    let offset = |at: u8, low: u8, high: u8| 2 * i32::from(at) - i32::from(low) - i32::from(high);
    offset(tile.x, first.x, last.x).pow(2) + offset(tile.y, first.y, last.y).pow(2)
}

fn nearest_middle(tiles: impl Iterator<Item = Tile>, corners: [Tile; 2]) -> Option<Tile> {
    tiles.min_by_key(|&tile| (distance_to_middle(tile, corners), tile.y, tile.x))
}

fn bounds(tiles: &[Tile]) -> [Tile; 2] {
    let inverted = [Tile::new(u8::MAX, u8::MAX), Tile::new(0, 0)];
    tiles.iter().fold(inverted, |[low, high], tile| {
        [
            Tile::new(low.x.min(tile.x), low.y.min(tile.y)),
            Tile::new(high.x.max(tile.x), high.y.max(tile.y)),
        ]
    })
}

impl Maze {
    /// The top left and bottom right tiles.
    pub(super) fn corners(&self) -> [Tile; 2] {
        [
            Tile::new(0, 0),
            Tile::new(self.width() - 1, self.height() - 1),
        ]
    }

    pub(super) fn mark_landmarks(&mut self) {
        let nests = self.house_nests();
        self.mark_homeward(&nests);
        let house = nests.first().map(|&nest| House {
            nest,
            porch: self.way_out(nest).last().unwrap_or(nest),
        });
        let below = house.map_or(Vec::new(), |house| self.crossings_below(house.nest));
        let nearest = |corners| nearest_middle(self.corridors.iter().copied(), corners);
        let fruit_spot = below.first().copied().or_else(|| nearest(self.corners()));
        let lone_start = below.get(1).copied();
        let lone_start = lone_start.or_else(|| nearest([Tile::new(0, 0); 2]));
        let wraps = |dir| self.mouths().any(|at| self.wraps(at, dir));
        self.landmarks = Landmarks {
            house,
            fruit_spot: fruit_spot.unwrap_or_default(),
            lone_start: lone_start.unwrap_or_default(),
            wraps_across: wraps(Dir::Left),
            wraps_down: wraps(Dir::Up),
        };
        if let Some(house) = house {
            self.mark_no_up(house.porch);
        }
    }

    pub(super) fn measure_from_centre(&self) -> Box<[u16]> {
        let mut steps = Distances::from(self, [self.fruit_spot()]);
        let mut seen = Distances::new(self);
        for &tile in self.corridors() {
            if !steps.reaches(tile) {
                let region = seen.spread(self, [tile]);
                steps.spread(self, nearest_middle(region.iter().copied(), bounds(region)));
            }
        }
        self.tiles()
            .map(|tile| steps.get(tile).unwrap_or(0))
            .collect()
    }

    fn way_out(&self, from: Tile) -> impl Iterator<Item = Tile> {
        successors(Some(from), |&tile| {
            self.outward(tile).map(|dir| self.neighbour(tile, dir))
        })
    }

    /// The middle of each house, the largest first.
    fn house_nests(&self) -> Vec<Tile> {
        let mut seen = Distances::new(self);
        let mut nests = Vec::new();
        for tile in self.tiles() {
            if self.is_house(tile) && self.cell(tile) != Cell::Door && !seen.reaches(tile) {
                let room = seen.spread(self, [tile]);
                let nest = nearest_middle(room.iter().copied(), bounds(room));
                nests.extend(nest.map(|nest| (room.len(), nest)));
            }
        }
        nests.sort_by_key(|&(area, _)| std::cmp::Reverse(area));
        nests.into_iter().map(|(_, nest)| nest).collect()
    }

    fn mark_homeward(&mut self, house_nests: &[Tile]) {
        let ways = |tile, _| self.ghost_ways(tile);
        let mut home = Distances::new(self);
        home.spread_by(self, house_nests.iter().copied(), ways);
        let mut seen = Distances::new(self);
        for tile in self.tiles() {
            if self.cell(tile) != Cell::Wall && !home.reaches(tile) {
                let region = seen.spread_by(self, [tile], ways).iter().copied();
                let open = region.filter(|&tile| self.cell(tile) != Cell::Door);
                let nest = nearest_middle(open, self.corners());
                home.spread_by(self, [nest.unwrap_or(tile)], ways);
            }
        }
        for tile in self.tiles() {
            self.info_mut(tile).homeward = home.downhill(self, tile, self.ghost_ways(tile));
        }
    }

    /// The first tile of each stretch of corridor straight below `top`.
    fn crossings_below(&self, top: Tile) -> Vec<Tile> {
        let column = self.corridors.iter().copied();
        let below = column.filter(|tile| tile.x == top.x && tile.y > top.y);
        below
            .filter(|&tile| !self.exits(tile).contains(Dir::Up))
            .collect()
    }

    /// Bars the upward turnings near the porch and the lone start, unless that makes a refuge.
    fn mark_no_up(&mut self, porch: Tile) {
        let near = |tile: Tile, mark: Tile| {
            tile.y == mark.y && tile.x.abs_diff(mark.x) <= NO_UP_REACH_TILES
        };
        let barred = |tile: Tile| {
            (near(tile, porch) || near(tile, self.landmarks.lone_start))
                && !self.is_slow(tile)
                && [Dir::Up, Dir::Left, Dir::Right]
                    .iter()
                    .all(|&dir| self.exits(tile).contains(dir))
        };
        let tiles: Vec<Tile> = self
            .corridors
            .iter()
            .copied()
            .filter(|&at| barred(at))
            .collect();
        let mut hunted = Distances::new(self);
        hunted.spread_by(self, [porch], |tile, _| match tiles.contains(&tile) {
            true => self.exits(tile).without(Dir::Up),
            false => self.exits(tile),
        });
        if tiles
            .iter()
            .all(|&tile| hunted.reaches(self.neighbour(tile, Dir::Up)))
        {
            for tile in tiles {
                self.info_mut(tile).zone = Zone::NoUp;
            }
        }
    }
}
