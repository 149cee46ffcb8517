//! The flood of `royale`: water over the trails, and a warning on those that go under next.

use macroquad::color::Color;
use macroquad::math::{IVec2, Vec2};
use pacarena_shared::game::Flood;
use pacarena_shared::maze::{Cell, Maze};
use pacarena_shared::units::Tile;

use super::appearance::game_seconds;
use super::camera::Projection;
use super::pieces::CORNERS;
use super::stump::tile_at;
use crate::art::{Icon, heading};
use crate::paint::sprites::GROUND_RIPPLE;
use crate::paint::{Canvas, Frame, around};
use crate::picture::{Picture, centre_of};
use crate::theme::{self, Tint, pulse};

const FOAM: Color = Color::from_hex(0xa8dcf0);

/// Draws between the ground and the hedges.
pub fn draw(canvas: &mut Canvas, projection: &Projection, picture: &Picture) {
    let Some(flood) = picture.scene.flood else {
        return;
    };
    let (maze, seconds) = (&**picture.maze, game_seconds(picture));
    let trail = |at| tile_at(maze, at).filter(|&tile| maze.cell(tile) != Cell::Wall);
    let seeping = 0.3 + 0.25 * picture.flash(1.0, 0.6);
    let depth = |tile| match tile {
        _ if flood.covers(maze, tile) => 1.0,
        _ if flood.threatens(maze, tile) => seeping,
        _ => 0.0,
    };
    // Each square lies between four tile centres, so the water shades off along a trail.
    for at in projection.tiles_in(canvas.visible(), picture.maze_size() - 1.0) {
        let depths = CORNERS.map(|corner| trail(at + corner).map(depth));
        let deepest = depths.into_iter().flatten().fold(0.0, f32::max);
        if deepest > 0.0 {
            let area = around(
                projection.project(at.as_vec2() + 0.5),
                projection.tile / 2.0,
            );
            let water = |depth: Option<f32>| theme::WATER.faded(0.9 * depth.unwrap_or(deepest));
            canvas.gradient(area, depths.map(water));
        }
    }
    for at in projection.tiles_in(canvas.visible(), picture.maze_size()) {
        let Some(tile) = trail(at).filter(|&tile| !maze.is_house(tile)) else {
            continue;
        };
        let frame = Frame::new(projection.project(centre_of(tile)), projection.tile);
        if flood.covers(maze, tile) {
            let swell = pulse(seconds + f64::from(at.dot(IVec2::new(7, 13))) * 0.37, 0.45);
            let ripple = frame.moved(0.2 * swell - 0.1, 0.3 - 0.6 * (at.x % 2) as f32);
            canvas.tinted(GROUND_RIPPLE, ripple.scaled(0.26), FOAM.faded(0.5 * swell));
        } else if let Some(way) =
            way_to_safety(maze, flood, tile).filter(|_| (at.x + at.y) % 2 == 0)
        {
            let arrow = frame.turned(way.to_angle()).moved(0.5, 0.0).scaled(0.6);
            canvas.tinted(
                Icon::Right.sprite(),
                arrow,
                theme::TEXT.faded(0.45 + seeping),
            );
        }
    }
}

/// The first step from a threatened tile towards ground that stays dry.
fn way_to_safety(maze: &Maze, flood: Flood, tile: Tile) -> Option<Vec2> {
    let steps = flood.steps_to_safety(maze, tile);
    let mut exits = maze.exits(tile);
    let nearer = exits.find(|&dir| flood.steps_to_safety(maze, maze.neighbour(tile, dir)) < steps);
    nearer.map(heading)
}
