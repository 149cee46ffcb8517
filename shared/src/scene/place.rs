//! Places in tiles, for drawing.

use serde::{Deserialize, Serialize};

use crate::game::{Mover, TILE_UNITS};
use crate::units::{PlayTime, Size, Tile};

/// A place in tiles. Halfway through a tunnel it is half a tile off the maze.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Place {
    pub x: f32,
    pub y: f32,
}

impl From<Tile> for Place {
    fn from(tile: Tile) -> Place {
        Place {
            x: tile.x.into(),
            y: tile.y.into(),
        }
    }
}

impl Place {
    pub fn of(mover: &Mover, clock: PlayTime) -> Place {
        let point = mover.position(clock);
        Place {
            x: point.x as f32 / TILE_UNITS as f32,
            y: point.y as f32 / TILE_UNITS as f32,
        }
    }

    /// The tile that it lies on, or in a tunnel the mouth that it is nearer to.
    pub fn tile(self, size: Size) -> Tile {
        let nearest = |at: f32, side: u8| (at.round() as u8).min(side - 1);
        Tile::new(nearest(self.x, size.width), nearest(self.y, size.height))
    }

    /// The step to `other` in a maze of `size` tiles, the short way round through a tunnel.
    fn offset_to(self, other: Place, size: Size) -> Place {
        let around = |gap: f32, side: u8| gap - f32::from(side) * (gap / f32::from(side)).round();
        Place {
            x: around(other.x - self.x, size.width),
            y: around(other.y - self.y, size.height),
        }
    }

    pub fn distance(self, other: Place, size: Size) -> f32 {
        let offset = self.offset_to(other, size);
        offset.x.hypot(offset.y)
    }

    /// The place `share` of the way to `other`. It never slides across the maze at a tunnel.
    pub fn toward(self, other: Place, share: f32, size: Size) -> Place {
        let offset = self.offset_to(other, size);
        let wrapped = |value: f32, side: u8| (value + 0.5).rem_euclid(side.into()) - 0.5;
        Place {
            x: wrapped(self.x + offset.x * share, size.width),
            y: wrapped(self.y + offset.y * share, size.height),
        }
    }
}
