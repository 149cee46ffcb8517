//! A whole maze drawn small: with everyone on it while the stage shows only a part, or as a preview.

use macroquad::color::{Color, WHITE};
use macroquad::math::{Rect, Vec2, vec2};
use pacarena_shared::maze::{Cell, Maze};
use pacarena_shared::units::Tile;

use super::appearance::{costume, spirits};
use super::camera::Projection;
use super::walls::fingerprint;
use crate::art::{Form, Item, draw_crown};
use crate::paint::{Bitmap, Canvas, Stamp};
use crate::picture::{Picture, centre_of, position};
use crate::theme::{self, Tint};

const PADDING: f32 = 7.0;
const CORNER_RADIUS: f32 = 12.0;
const HEDGE: Color = Color::from_hex(0x348c4a);
const TRAIL: Color = Color::from_hex(0x22170f);
/// Walls stay behind the actors on a minimap.
const DIMMED: Color = Color::new(0.56, 0.56, 0.62, 1.0);

/// A maze fitted into an area.
struct Map {
    area: Rect,
    tile: f32,
}

impl Map {
    fn new(room: Rect, maze: &Maze) -> Self {
        let tiles = vec2(maze.width().into(), maze.height().into());
        let tile = (room.size() / tiles).min_element();
        let (corner, size) = (room.center() - tiles * tile / 2.0, tiles * tile);
        Self {
            area: Rect::new(corner.x, corner.y, size.x, size.y),
            tile,
        }
    }

    fn draw_walls(&self, canvas: &mut Canvas, maze: &Maze, tint: Color) {
        let (width, height) = (u16::from(maze.width()), u16::from(maze.height()));
        // Several pixels a tile keep a small maze from blurring.
        let zoom = (2 * u16::from(Maze::MAX_SIDE) / width.max(height)).min(16);
        let color_at = |x: u16, y: u16| match Tile::new((x / zoom) as u8, (y / zoom) as u8) {
            tile if maze.cell(tile) == Cell::Wall => HEDGE,
            tile if maze.is_house(tile) => theme::BARK,
            _ => TRAIL,
        };
        let stamp = Stamp::Map {
            fingerprint: fingerprint(maze),
        };
        canvas.stamp(stamp, self.area, tint, || {
            Bitmap::new(width * zoom, height * zoom, color_at)
        });
    }

    fn project(&self, position: Vec2) -> Vec2 {
        self.area.point() + (position + 0.5) * self.tile
    }
}

/// `stage` is where `projection` shows its part of the maze.
pub fn draw(
    canvas: &mut Canvas,
    area: Rect,
    stage: Rect,
    picture: &Picture,
    projection: &Projection,
) {
    canvas.rounded(area, CORNER_RADIUS, theme::PANEL);
    canvas.border(area, CORNER_RADIUS, 1.0, theme::EDGE);
    let room = Rect::new(
        area.x + PADDING,
        area.y + PADDING,
        area.w - 2.0 * PADDING,
        area.h - 2.0 * PADDING,
    );
    let map = Map::new(room, picture.maze);
    map.draw_walls(canvas, picture.maze, DIMMED);
    draw_flood(canvas, &map, picture);
    let corner = map.project(projection.unproject(stage.point()));
    let size = stage.size() / projection.tile * map.tile;
    if let Some(in_view) = Rect::new(corner.x, corner.y, size.x, size.y).intersect(map.area) {
        canvas.border(in_view, 3.0, 1.0, WHITE.faded(0.6));
    }
    draw_actors(canvas, &map, picture);
}

fn draw_flood(canvas: &mut Canvas, map: &Map, picture: &Picture) {
    let Some(flood) = picture.scene.flood else {
        return;
    };
    // One rectangle for each stretch of a row, since a large maze has thousands of tiles.
    let maze = picture.maze;
    let is_doomed = |tile| flood.steps_to_safety(maze, tile) > 0;
    let is_stretch = |&left: &Tile, &right: &Tile| {
        (left.x + 1, left.y) == (right.x, right.y) && is_doomed(left) == is_doomed(right)
    };
    for stretch in maze
        .corridors()
        .chunk_by(is_stretch)
        .filter(|stretch| is_doomed(stretch[0]))
    {
        let corner = map.project(centre_of(stretch[0]) - 0.5);
        let area = Rect::new(
            corner.x,
            corner.y,
            map.tile * stretch.len() as f32,
            map.tile,
        );
        canvas.rect(area, theme::WATER);
    }
}

fn draw_actors(canvas: &mut Canvas, map: &Map, picture: &Picture) {
    for &tile in picture.maze.power_pellets() {
        if picture.scene.food.contains(tile) {
            canvas.disc(map.project(centre_of(tile)), 1.2, theme::GOLD.faded(0.7));
        }
    }
    for (place, spirit) in spirits(picture) {
        if spirit.form == Form::Hunter {
            canvas.disc(map.project(position(place)), 1.4, theme::SPIRIT);
        }
    }
    let leader = picture.leader();
    for (seat, player) in picture
        .players()
        .filter(|(_, player)| player.caught.is_none())
    {
        let centre = map.project(position(player.place));
        canvas.disc(centre, 2.0, costume(picture, seat).color);
        if picture.is_featured(seat) {
            canvas.ring(centre, 5.0, 2.0, WHITE);
        } else if leader == Some(seat) {
            draw_crown(canvas, centre, 6.0);
        }
    }
}

/// Draws a maze with its food, as large as fits in `area`.
pub fn draw_preview(canvas: &mut Canvas, area: Rect, maze: &Maze) {
    /// On smaller tiles than this many points, seeds would only be noise.
    const SEEDED_TILE: f32 = 7.0;
    let map = Map::new(area, maze);
    map.draw_walls(canvas, maze, WHITE);
    for tile in maze.tiles() {
        let centre = map.project(centre_of(tile));
        match maze.cell(tile) {
            Cell::Dot if map.tile >= SEEDED_TILE => {
                canvas.disc(centre, map.tile * 0.14, theme::FOOD)
            }
            Cell::Power => Item::Starfruit.draw(canvas, centre, map.tile.clamp(2.0, 7.0)),
            _ => {}
        }
    }
}
