//! The ground and the hedges of one maze, worked out once and drawn as a grid of pieces.

use macroquad::color::{Color, WHITE};
use macroquad::math::{IVec2, Rect, Vec2, ivec2};
use pacarena_shared::dice::{digest, scramble};
use pacarena_shared::maze::{Cell, Maze};

use super::biome::BIOMES;
use super::camera::Projection;
use super::pieces::{CORNERS, OVERHANG, render_base, render_foliage};
use super::stump::{Landmarks, tile_at};
use crate::paint::{Canvas, Stamp, around, raster_size};
use crate::picture::centre_of;
use crate::theme::Tint;

/// How many ways the foliage of each kind of piece is drawn.
const VARIANTS: u64 = 4;
/// Foliage on larger tiles than this many pixels is enlarged, to leave room in the atlas.
const LARGEST_FOLIAGE_PIXELS: f32 = 66.0;
/// Patches of moonlight drift between these over the hedges.
const SHADE: Color = Color::new(0.76, 0.86, 0.94, 1.0);
const MOONLIGHT: Color = Color::new(1.0, 1.0, 0.92, 1.0);

#[derive(Clone, Copy)]
struct Piece {
    corners: u8,
    variant: u8,
    light: f32,
}

pub struct Walls {
    /// The maze's width and height in tiles. There is one more piece than tiles each way.
    size: IVec2,
    pieces: Vec<Piece>,
    landmarks: Landmarks,
    /// Trails on the maze's border, where no hedge hides the edge of the ground.
    open_edges: Vec<Vec2>,
    fingerprint: u64,
}

impl Walls {
    pub fn new(maze: &Maze) -> Self {
        let size = ivec2(maze.width().into(), maze.height().into());
        let landmarks = Landmarks::new(maze);
        let is_wall = |at| tile_at(maze, at).is_some_and(|tile| maze.cell(tile) == Cell::Wall);
        let is_hedge = |at| is_wall(at) && !landmarks.stumps.iter().any(|stump| stump.contains(at));
        let mut pieces = Vec::new();
        for at in (0..=size.y).flat_map(|y| (0..=size.x).map(move |x| ivec2(x, y))) {
            let tiles = CORNERS.map(|corner| at - 1 + corner);
            let walls = (0..4).map(|bit| u8::from(is_wall(tiles[bit])) << bit).sum();
            let Vec2 { x, y } = at.as_vec2();
            pieces.push(Piece {
                corners: if tiles.into_iter().any(is_hedge) {
                    walls
                } else {
                    0
                },
                variant: (scramble(at.x as u64, at.y as u64) % VARIANTS) as u8,
                light: 0.6 + 0.3 * (x * 0.41 + y * 0.23).sin() + 0.25 * (y * 0.47 - x * 0.19).sin(),
            });
        }
        let is_open_edge =
            |&at: &IVec2| (at.min_element() == 0 || at.cmpeq(size - 1).any()) && !is_wall(at);
        let tiles = maze.tiles().map(|tile| centre_of(tile).as_ivec2());
        Self {
            open_edges: tiles.filter(is_open_edge).map(|at| at.as_vec2()).collect(),
            size,
            pieces,
            landmarks,
            fingerprint: fingerprint(maze),
        }
    }

    /// The walls choose their own kind of board, so that everyone in a room sees the same.
    pub fn biome(&self, level: u8) -> usize {
        (usize::from(self.fingerprint as u8) + usize::from(level)) % BIOMES.len()
    }

    /// The earth, on which water and then the hedges are drawn.
    pub fn draw_ground(&self, canvas: &mut Canvas, projection: &Projection, biome: usize) {
        let (corner, size) = (
            projection.project(Vec2::ZERO),
            (self.size - 1).as_vec2() * projection.tile,
        );
        let earth = BIOMES[biome].earth;
        canvas.rect(Rect::new(corner.x, corner.y, size.x, size.y), earth);
        for &place in &self.open_edges {
            let area = around(projection.project(place), projection.tile * 0.75);
            canvas.rounded(area, projection.tile * 0.3, earth);
        }
    }

    pub fn draw_hedges(&self, canvas: &mut Canvas, projection: &Projection, biome: usize) {
        let pixels = projection.tile * canvas.viewport.scale;
        let name =
            |corners: u8, variant: u8| (biome as u16) << 8 | u16::from(variant << 4 | corners);
        let (visible, look) = (canvas.visible(), &BIOMES[biome]);

        let size = pixels.round() as u16;
        self.each_piece(projection, visible, |Piece { corners, .. }, centre| {
            let stamp = Stamp::Hedge {
                piece: name(corners, 0),
                size,
            };
            let area = around(centre, projection.tile / 2.0);
            canvas.stamp(stamp, area, WHITE, || render_base(look, corners, size));
        });

        let size = raster_size(pixels.min(LARGEST_FOLIAGE_PIXELS));
        self.each_piece(
            projection,
            visible,
            |Piece {
                 corners,
                 variant,
                 light,
             },
             centre| {
                let piece = name(corners, variant);
                let area = around(centre, projection.tile * (0.5 + OVERHANG));
                let render = || render_foliage(look, corners, piece.into(), size);
                canvas.stamp(
                    Stamp::Foliage { piece, size },
                    area,
                    SHADE.mixed(MOONLIGHT, light),
                    render,
                );
            },
        );
        self.landmarks.draw(canvas, projection);
    }

    /// Visits each piece with a hedge in it that shows in `area`, with its centre in points.
    fn each_piece(&self, projection: &Projection, area: Rect, mut visit: impl FnMut(Piece, Vec2)) {
        for at in projection.tiles_in(area, (self.size + 1).as_vec2()) {
            let piece = self.piece(at);
            if piece.corners != 0 {
                visit(piece, projection.project(at.as_vec2() - 0.5));
            }
        }
    }

    fn piece(&self, at: IVec2) -> Piece {
        self.pieces[(at.y * (self.size.x + 1) + at.x) as usize]
    }
}

/// One word that stands for a maze's walls.
pub fn fingerprint(maze: &Maze) -> u64 {
    let walls = maze
        .tiles()
        .map(|tile| u8::from(maze.cell(tile) == Cell::Wall));
    digest(&walls.chain([maze.width()]).collect::<Vec<u8>>())
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::board::pieces::outline_distance;

    #[test]
    fn a_tile_is_drawn_as_hedge_or_stump_exactly_when_nobody_can_stand_on_it() {
        let maze = Maze::standard();
        let walls = Walls::new(&maze);
        let [stump] = walls.landmarks.stumps[..] else {
            panic!("the standard maze has one house");
        };
        for tile in maze.tiles() {
            let at = centre_of(tile).as_ivec2();
            let is_hedge = outline_distance(walls.piece(at).corners, Vec2::ONE) < 0.0;
            let is_closed =
                matches!(maze.cell(tile), Cell::Wall | Cell::Door) || maze.is_house(tile);
            assert_eq!(is_hedge || stump.contains(at), is_closed, "{tile:?}");
        }
    }
}
