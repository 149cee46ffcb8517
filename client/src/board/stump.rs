//! The ghosts' house as a hollow stump, and the doors and burrows that lead through the hedges.

use std::f32::consts::FRAC_PI_2;

use macroquad::math::{IVec2, Vec2, ivec2};
use pacarena_shared::maze::{Cell, Maze};
use pacarena_shared::units::{Dir, Tile};

use super::camera::Projection;
use crate::art::heading;
use crate::paint::sprites::{GROUND_BURROW, GROUND_DOOR, GROUND_STUMP};
use crate::paint::{Canvas, Frame};
use crate::picture::centre_of;

/// Where the middle of the stump's rim lies in its picture, whose radius is 1.
const RIM: Vec2 = Vec2::new(1.37, 0.76);

/// A house with a plain wall all round: the tiles at that wall's top left and bottom right.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Stump {
    first: IVec2,
    last: IVec2,
}

/// A house of any other shape keeps its hedges, and shows only its doors.
pub struct Landmarks {
    pub stumps: Vec<Stump>,
    /// Each one's place, and its angle.
    doors: Vec<(Vec2, f32)>,
    burrows: Vec<(Vec2, f32)>,
}

/// The tile at a place that may lie off the maze.
pub fn tile_at(maze: &Maze, at: IVec2) -> Option<Tile> {
    let tile = Tile::new(at.x.try_into().ok()?, at.y.try_into().ok()?);
    maze.contains(tile).then_some(tile)
}

impl Stump {
    pub fn contains(&self, at: IVec2) -> bool {
        at.cmpge(self.first).all() && at.cmple(self.last).all()
    }

    /// The stump whose hollow has `corner` at its top left, if there is one.
    fn at(maze: &Maze, corner: IVec2) -> Option<Stump> {
        let is_hollow = |at| {
            tile_at(maze, at)
                .is_some_and(|tile| maze.is_house(tile) && maze.cell(tile) != Cell::Door)
        };
        if !is_hollow(corner) || is_hollow(corner - IVec2::X) || is_hollow(corner - IVec2::Y) {
            return None;
        }
        let span = |step: IVec2| {
            (0..)
                .take_while(|&count| is_hollow(corner + step * count))
                .count()
        };
        let first = corner - 1;
        let last = corner + ivec2(span(IVec2::X) as i32, span(IVec2::Y) as i32);
        let fits = |at: IVec2| {
            if at.cmpeq(first).any() || at.cmpeq(last).any() {
                tile_at(maze, at)
                    .is_some_and(|tile| matches!(maze.cell(tile), Cell::Wall | Cell::Door))
            } else {
                is_hollow(at)
            }
        };
        let is_plain = (first.y..=last.y).all(|y| (first.x..=last.x).all(|x| fits(ivec2(x, y))));
        is_plain.then_some(Stump { first, last })
    }
}

impl Landmarks {
    pub fn new(maze: &Maze) -> Self {
        let mut found = Self {
            stumps: Vec::new(),
            doors: Vec::new(),
            burrows: Vec::new(),
        };
        let is_wall = |at| tile_at(maze, at).is_some_and(|tile| maze.cell(tile) == Cell::Wall);
        for tile in maze.tiles() {
            let (place, at) = (centre_of(tile), centre_of(tile).as_ivec2());
            found.stumps.extend(Stump::at(maze, at));
            if maze.cell(tile) == Cell::Door {
                let upright = is_wall(at - IVec2::Y) || is_wall(at + IVec2::Y);
                found
                    .doors
                    .push((place, if upright { FRAC_PI_2 } else { 0.0 }));
            }
            for dir in Dir::ALL {
                if maze.wraps(tile, dir) {
                    found.burrows.push((place, (-heading(dir)).to_angle()));
                }
            }
        }
        found
    }

    pub fn draw(&self, canvas: &mut Canvas, projection: &Projection) {
        let frame = |place| Frame::new(projection.project(place), projection.tile);
        for Stump { first, last } in &self.stumps {
            let stretch = (*last - *first).as_vec2() / 2.0 / RIM;
            let middle = frame((*first + *last).as_vec2() / 2.0);
            canvas.sprite(GROUND_STUMP, middle.stretched(stretch.x, stretch.y));
        }
        for &(place, angle) in &self.doors {
            canvas.sprite(GROUND_DOOR, frame(place).turned(angle).scaled(0.5));
        }
        for &(place, angle) in &self.burrows {
            canvas.sprite(GROUND_BURROW, frame(place).turned(angle).moved(0.3, 0.0));
        }
    }
}
