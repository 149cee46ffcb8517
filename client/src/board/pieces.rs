//! The pictures that hedges are built from.
//!
//! The square between four neighbouring tile centres has the same outline wherever the same ones of
//! those four are walls. So any maze is a grid of sixteen kinds of piece. Each has a base, which
//! meets its neighbours exactly, and foliage, which hangs over them and hides the joins.

use std::f32::consts::PI;

use macroquad::color::{BLACK, Color};
use macroquad::math::{IVec2, Vec2, ivec2, vec2};

use super::biome::{Biome, Layer};
use crate::art::Scatter;
use crate::paint::{Bitmap, Frame};
use crate::theme::Tint;

/// In tiles: from a wall's centre line to its outline, and the radius of a trail's outer bend.
const HALF_THICKNESS: f32 = 0.29;
const BEND_RADIUS: f32 = 0.55;
/// How far a shadow reaches in tiles: all round, and further below a wall.
const SHADOW_REACH: f32 = 0.26;
const SHADOW_DROP: f32 = 0.24;
/// How far foliage may hang over a piece's edge, in tiles.
pub const OVERHANG: f32 = 0.4;

/// A piece's corners; corner `i` is bit `i`.
pub const CORNERS: [IVec2; 4] = [ivec2(0, 0), ivec2(1, 0), ivec2(1, 1), ivec2(0, 1)];

/// The dark mass of a hedge and its shadow, `size` pixels across.
pub fn render_base(biome: &Biome, corners: u8, size: u16) -> Bitmap {
    Bitmap::square(size, |point| {
        let distance = outline_distance(corners, point);
        let reach = SHADOW_REACH + SHADOW_DROP * downwardness(corners, point).max(0.0);
        let shadow = BLACK.faded(0.62 * (1.0 - distance / reach).clamp(0.0, 1.0).powf(1.4));
        shadow.mixed(biome.depths, 0.5 - distance * f32::from(size))
    })
}

/// A piece's foliage with its overhang, at `tile` pixels to the tile.
pub fn render_foliage(biome: &Biome, corners: u8, seed: u64, tile: u16) -> Bitmap {
    let side = (f32::from(tile) * (1.0 + 2.0 * OVERHANG)).round() as u16;
    let mut bitmap = Bitmap::clear(side, side);
    let piece = Frame::new(Vec2::ZERO, f32::from(side) / (1.0 + 2.0 * OVERHANG));
    let mut scatter = Scatter::new(seed);
    for layer in biome.layers {
        for place in scatter_layer(layer, corners, &mut scatter) {
            let frame = piece
                .moved(place.x + OVERHANG, place.y + OVERHANG)
                .turned(scatter.within(-PI..PI) * layer.disorder.powf(1.5))
                .scaled(layer.radius * (1.0 - 0.3 * layer.disorder * scatter.share()));
            let color = lit(layer, corners, place, scatter.share());
            layer.sprite.paint(&mut bitmap, frame.0, color);
        }
    }
    bitmap
}

/// Where a layer's things lie in a piece, in the order in which they overlap.
fn scatter_layer(layer: &Layer, corners: u8, scatter: &mut Scatter) -> Vec<Vec2> {
    let grid =
        (0..layer.cells).flat_map(|y| (0..layer.cells).map(move |x| vec2(x.into(), y.into())));
    let mut places = Vec::new();
    for point in grid {
        let stray = (vec2(scatter.share(), scatter.share()) - 0.5) * layer.disorder;
        let uncut = Vec2::splat(layer.radius - OVERHANG);
        let place = ((point + stray) / f32::from(layer.cells)).max(uncut);
        let depth = -outline_distance(corners, place);
        if scatter.share() < layer.share && (layer.depth.0..layer.depth.1).contains(&depth) {
            // In the grid's order, leaves would overlap like roof tiles.
            places.insert(
                (scatter.share() * (places.len() + 1) as f32) as usize,
                place,
            );
        }
    }
    places
}

/// The moon stands above the board's top edge, so a hedge's lower side is in shade.
fn lit(layer: &Layer, corners: u8, place: Vec2, chance: f32) -> Color {
    let near_edge = (1.0 + outline_distance(corners, place) / 0.25).clamp(0.0, 1.0);
    let light = 0.18 + 0.7 * chance - 0.55 * near_edge * downwardness(corners, place);
    Color::from_hex(layer.colors.0).mixed(Color::from_hex(layer.colors.1), light)
}

/// 1 where the nearest outline faces down the screen, and -1 where it faces up.
fn downwardness(corners: u8, point: Vec2) -> f32 {
    const STEP: Vec2 = vec2(0.0, 0.01);
    (outline_distance(corners, point + STEP) - outline_distance(corners, point)) / STEP.y
}

/// How far a point of a piece is outside the walls, in tiles; inside them it is negative.
pub fn outline_distance(corners: u8, point: Vec2) -> f32 {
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
    use super::*;

    #[test]
    fn pieces_that_can_be_neighbours_meet_without_a_seam() {
        let reach = SHADOW_REACH + SHADOW_DROP;
        let felt = |corners, point| outline_distance(corners, point).clamp(-HALF_THICKNESS, reach);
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
}
