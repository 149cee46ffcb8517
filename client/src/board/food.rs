//! What lies on the trails to be eaten.

use macroquad::math::Vec2;
use pacarena_shared::maze::Cell;
use pacarena_shared::scene::FLASH_TICKS;
use pacarena_shared::units::Tile;

use super::camera::Projection;
use crate::art::{Item, Scatter};
use crate::paint::sprites::{FOOD_SEED, FOOD_STARFRUIT};
use crate::paint::{Canvas, Frame};
use crate::picture::{Picture, centre_of};
use crate::theme::{self, Tint};

/// Radii in tiles.
const SEED_RADIUS: f32 = 0.2;
const STARFRUIT_RADIUS: f32 = 0.6;
const BONUS_RADIUS: f32 = 0.76;
/// On the smallest tiles a seed keeps this radius in points.
const LEAST_SEED_RADIUS: f32 = 2.6;

pub fn draw(canvas: &mut Canvas, projection: &Projection, picture: &Picture) {
    let in_view = projection.tiles_in(canvas.visible(), picture.maze_size());
    let in_view = in_view.map(|at| Tile::new(at.x as u8, at.y as u8));
    let seed_radius =
        (projection.tile * SEED_RADIUS).max(LEAST_SEED_RADIUS.min(projection.tile * 0.3));
    let (gleam, rocking) = (picture.flash(1.2, 0.6), picture.beat(0.6) - 0.5);
    for tile in in_view.filter(|&tile| picture.scene.food.contains(tile)) {
        let centre = projection.project(centre_of(tile));
        if picture.maze.cell(tile) == Cell::Power {
            canvas.glow(
                centre,
                projection.tile * 1.35,
                theme::GOLD.faded(0.25 + 0.25 * gleam),
            );
            let radius = projection.tile * STARFRUIT_RADIUS * (0.92 + 0.12 * gleam);
            canvas.sprite(
                FOOD_STARFRUIT,
                Frame::new(centre, radius).turned(0.5 * rocking),
            );
        } else {
            let angle = Scatter::new(u16::from_le_bytes([tile.x, tile.y]).into()).angle();
            canvas.sprite(FOOD_SEED, Frame::new(centre, seed_radius).turned(angle));
        }
    }
    for pickup in &picture.scene.pickups {
        let leaving = picture.scene.pickup_ticks < FLASH_TICKS;
        draw_prize(
            canvas,
            projection,
            picture,
            Item::Pickup(pickup.kind),
            pickup.tile,
            leaving,
        );
    }
    if let Some(bonus) = picture.scene.fruit {
        let item = Item::Bonus(bonus.fruit.kind.into());
        draw_prize(
            canvas,
            projection,
            picture,
            item,
            bonus.tile,
            bonus.ticks < FLASH_TICKS,
        );
    }
}

/// Something that bobs in a pool of light, and flickers if it is `leaving`.
fn draw_prize(
    canvas: &mut Canvas,
    projection: &Projection,
    picture: &Picture,
    item: Item,
    tile: Tile,
    leaving: bool,
) {
    let centre = projection.project(centre_of(tile) - Vec2::Y * 0.14 * picture.beat(1.2));
    let dimming = if leaving {
        0.6 * picture.flash(2.5, 0.5)
    } else {
        0.0
    };
    canvas.faded(1.0 - dimming, |canvas| {
        canvas.glow(centre, projection.tile * 1.9, theme::FOOD.faded(0.4));
        let mut radius = projection.tile * BONUS_RADIUS;
        // A bubble tells what acts at once from what only scores.
        if matches!(item, Item::Pickup(_)) {
            canvas.disc(centre, radius, theme::NIGHT.faded(0.7));
            canvas.ring(centre, radius, radius * 0.1, theme::TEXT);
            radius *= 0.82;
        }
        item.draw(canvas, centre, radius);
    });
}
