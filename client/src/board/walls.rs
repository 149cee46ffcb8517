//! Glowing, rounded walls for any maze.
//!
//! The square between four neighbouring tile centres looks the same wherever the same ones of those
//! four are walls. So a board is a grid of sixteen pieces, worked out once, and each piece is
//! rendered once for the size at which it is shown.

use macroquad::color::Color;
use macroquad::math::{IVec2, Rect, Vec2, ivec2};
use pacarena_shared::dice::digest;
use pacarena_shared::maze::{Cell, Maze};
use pacarena_shared::units::Tile;

use super::camera::Projection;
use crate::paint::{Bitmap, Canvas, Stamp, Texel};
use crate::theme::{self, Tint};

/// In tiles: from a wall's centre line to its outline, the radius of a corridor's outer bend, the
/// outline's half width, and how far its light reaches into a corridor.
const HALF_THICKNESS: f32 = 0.26;
const BEND_RADIUS: f32 = 0.62;
const HALF_LINE: f32 = 0.056;
const GLOW_REACH: f32 = 0.7;

/// A piece's corners; corner `i` is bit `i`.
const CORNERS: [IVec2; 4] = [ivec2(0, 0), ivec2(1, 0), ivec2(1, 1), ivec2(0, 1)];

/// The colours at a board's top and bottom. None is a ghost's red, a player's gold or fright's blue.
const PALETTES: [[u32; 2]; 5] = [
    [0x1fc8ff, 0xa04dff],
    [0x8d5cff, 0xff47b8],
    [0x19e6b4, 0x2a86ff],
    [0xff5cc0, 0x4d7dff],
    [0x3d9bff, 0x1fe0c8],
];

pub struct Walls {
    /// The maze's width and height in tiles. There is one more piece than tiles each way.
    size: IVec2,
    pieces: Vec<u8>,
    doors: Vec<(Vec2, Vec2)>,
    fingerprint: u64,
}

impl Walls {
    pub fn new(maze: &Maze) -> Self {
        let size = ivec2(maze.width().into(), maze.height().into());
        let is_wall = |at: IVec2| {
            let inside = at.cmpge(IVec2::ZERO).all() && at.cmplt(size).all();
            inside && maze.cell(Tile::new(at.x as u8, at.y as u8)) == Cell::Wall
        };
        let piece = |at: IVec2| {
            (0..4)
                .map(|bit| u8::from(is_wall(at - 1 + CORNERS[bit])) << bit)
                .sum()
        };
        let pieces: Vec<u8> = (0..=size.y)
            .flat_map(|y| (0..=size.x).map(move |x| ivec2(x, y)))
            .map(piece)
            .collect();
        let doors = maze
            .tiles()
            .filter(|&tile| maze.cell(tile) == Cell::Door)
            .map(|tile| {
                let at = ivec2(tile.x.into(), tile.y.into());
                let upright = is_wall(at - IVec2::Y) || is_wall(at + IVec2::Y);
                let reach = if upright { Vec2::Y } else { Vec2::X } * 0.55;
                (at.as_vec2() - reach, at.as_vec2() + reach)
            });

        Self {
            size,
            doors: doors.collect(),
            fingerprint: digest(&pieces),
            pieces,
        }
    }

    /// The walls choose their own colours, so that everyone in a room sees the same.
    pub fn palette(&self, level: u8) -> usize {
        (self.fingerprint % PALETTES.len() as u64) as usize + usize::from(level)
    }

    /// `shine` goes from 0 to 1 as the walls turn white, when a board is cleared.
    pub fn draw(&self, canvas: &mut Canvas, projection: &Projection, palette: usize, shine: f32) {
        let size = (projection.tile * canvas.viewport.scale).round() as u16;
        let (first, last) = projection.visible_tiles(canvas.viewport.rect());
        let (first, last) = (first.max(IVec2::ZERO), last.min(self.size));
        let tint = |y: i32| self.color(palette, y as f32).mixed(theme::TEXT, shine);
        for y in first.y..=last.y {
            let (upper, lower) = (tint(y), tint(y + 1));
            for x in first.x..=last.x {
                let corners = self.piece(ivec2(x, y));
                if corners != 0 {
                    let corner = projection.project(ivec2(x - 1, y - 1).as_vec2());
                    let area = Rect::new(corner.x, corner.y, projection.tile, projection.tile);
                    let render = || render_piece(corners, size);
                    canvas.stamp(
                        Stamp::Wall { corners, size },
                        area,
                        [upper, upper, lower, lower],
                        render,
                    );
                }
            }
        }
        for &(from, to) in &self.doors {
            let ends = [from, to].map(|end| projection.project(end));
            canvas.stroke(
                &ends,
                projection.tile * 0.13,
                theme::FOOD.mixed(theme::PINK, 0.5),
            );
        }
    }

    /// The whole maze at one pixel a tile, stretched over `area`.
    pub fn draw_map(&self, canvas: &mut Canvas, area: Rect, palette: usize) {
        let [top, bottom] = [0, self.size.y].map(|y| self.color(palette, y as f32).faded(0.45));
        let stamp = Stamp::Map {
            fingerprint: self.fingerprint,
        };
        canvas.stamp(stamp, area, [top, top, bottom, bottom], || {
            Bitmap::new(self.size.x as u16, self.size.y as u16, |x, y| {
                let own_corner = self.piece(ivec2(x.into(), y.into()) + 1) & 1;
                Texel::paint(own_corner.into())
            })
        });
    }

    /// The walls' colour at a row.
    pub fn color(&self, palette: usize, row: f32) -> Color {
        let [top, bottom] = PALETTES[palette % PALETTES.len()].map(Color::from_hex);
        top.mixed(bottom, row / self.size.y as f32)
    }

    fn piece(&self, at: IVec2) -> u8 {
        self.pieces[(at.y * (self.size.x + 1) + at.x) as usize]
    }
}

fn render_piece(corners: u8, size: u16) -> Bitmap {
    let pixel = 1.0 / f32::from(size);
    let half_line = HALF_LINE.max(pixel * 0.7);
    Bitmap::square(size, |point| {
        let distance = outline_distance(corners, point);
        let band = |half_width: f32| ((half_width - distance.abs()) / pixel + 0.5).clamp(0.0, 1.0);
        let inside = (0.5 - distance / pixel).clamp(0.0, 1.0);
        let outer_glow = 0.4 * (1.0 - distance / GLOW_REACH).clamp(0.0, 1.0).powi(3);
        let inner_glow = 0.19 + 0.24 * (1.0 + distance / HALF_THICKNESS).clamp(0.0, 1.0).powi(2);
        let light = outer_glow + (inner_glow - outer_glow) * inside;
        Texel {
            tint: light.max(band(half_line)),
            white: 0.26 * band(half_line * 0.45),
            cover: (inside * 0.5).max(band(half_line)),
        }
    })
}

/// How far a point of a piece is outside the walls, in tiles; inside them it is negative.
fn outline_distance(corners: u8, point: Vec2) -> f32 {
    let corner = |bit: usize| CORNERS[bit % 4].as_vec2();
    let is_wall = |bit: usize| corners >> (bit % 4) & 1 == 1;
    match corners.count_ones() {
        4 => -1.0,
        3 => {
            let open = corner(corners.trailing_ones() as usize);
            let beyond = (point - open).abs() - (1.0 - HALF_THICKNESS - BEND_RADIUS);
            BEND_RADIUS - beyond.max(Vec2::ZERO).length() - beyond.max_element().min(0.0)
        }
        _ => {
            let to_walls = (0..4).filter(|&bit| is_wall(bit)).map(|bit| {
                let end = corner(if is_wall(bit + 1) { bit + 1 } else { bit });
                point.distance(point.clamp(corner(bit).min(end), corner(bit).max(end)))
            });
            to_walls.fold(f32::MAX, f32::min) - HALF_THICKNESS
        }
    }
}

#[cfg(test)]
mod tests {
    use macroquad::math::vec2;

    use super::*;

    #[test]
    fn pieces_that_can_be_neighbours_meet_without_a_seam() {
        let felt =
            |corners, point| outline_distance(corners, point).clamp(-HALF_THICKNESS, GLOW_REACH);
        let pairs = (0..16_u8).flat_map(|left| (0..16_u8).map(move |right| (left, right)));
        let share_a_side =
            |&(left, right): &(u8, u8)| (left >> 1 & 1, left >> 2 & 1) == (right & 1, right >> 3);
        for (left, right) in pairs.filter(share_a_side) {
            for y in (0..=20_u8).map(|step| f32::from(step) / 20.0) {
                let gap = felt(left, vec2(1.0, y)) - felt(right, vec2(0.0, y));
                assert!(gap.abs() < 0.001, "{left:04b} beside {right:04b} at {y}");
            }
        }
    }

    #[test]
    fn a_tile_is_drawn_as_wall_exactly_when_it_is_one() {
        let maze = Maze::standard();
        let walls = Walls::new(&maze);
        for tile in maze.tiles() {
            let piece = walls.piece(ivec2(tile.x.into(), tile.y.into()));
            let drawn = outline_distance(piece, Vec2::ONE) < 0.0;
            assert_eq!(drawn, maze.cell(tile) == Cell::Wall, "{tile:?}");
        }
    }
}
