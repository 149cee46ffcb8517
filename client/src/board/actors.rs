//! The pacas and the spirits on the board. Spirits come last, so that nothing ever hides one.

use macroquad::math::Vec2;
use pacarena_shared::scene::Place;

use super::appearance::spirits;
use super::camera::Projection;
use super::figure::Figure;
use super::motion::Motion;
use crate::paint::{Canvas, Frame, around};
use crate::picture::{Picture, position};

/// In tiles.
pub const SPIRIT_RADIUS: f32 = 0.94;
/// How far an actor's light can reach, in tiles.
const REACH: f32 = 4.0;

pub fn draw(canvas: &mut Canvas, projection: &Projection, picture: &Picture, motions: &[Motion]) {
    let mut each_showing = |place: Place, draw: &dyn Fn(&mut Canvas, Vec2)| {
        for (position, opacity) in showings(position(place), picture.maze_size()) {
            let centre = projection.project(position);
            if around(centre, REACH * projection.tile).overlaps(&canvas.visible()) {
                canvas.faded(opacity, |canvas| draw(canvas, centre));
            }
        }
    };
    let spirits = spirits(picture);
    let frame = |centre| Frame::new(centre, projection.tile * SPIRIT_RADIUS);
    for (place, spirit) in &spirits {
        each_showing(*place, &|canvas, centre| {
            spirit.draw_light(canvas, frame(centre))
        });
    }
    // Mine come after the others, so that no rival hides them.
    for featured in [false, true] {
        for ((seat, player), &motion) in picture.players().zip(motions) {
            if picture.is_featured(seat) == featured {
                let tile = projection.tile;
                let figure = Figure {
                    picture,
                    seat,
                    player,
                    motion,
                    tile,
                };
                each_showing(player.place, &|canvas, centre| figure.draw(canvas, centre));
            }
        }
    }
    for (place, spirit) in &spirits {
        each_showing(*place, &|canvas, centre| spirit.draw(canvas, frame(centre)));
    }
}

/// Where an actor shows, and how strongly. In a tunnel it fades out of one mouth and into the other.
pub fn showings(position: Vec2, maze_size: Vec2) -> impl Iterator<Item = (Vec2, f32)> {
    let beyond = position - position.clamp(Vec2::ZERO, maze_size - 1.0);
    let gone = beyond.abs().max_element();
    let outward = Vec2::select(beyond.cmpeq(Vec2::ZERO), Vec2::ZERO, beyond.signum());
    let showings = [
        (position, 1.0 - gone),
        (position - outward * maze_size, gone),
    ];
    showings.into_iter().filter(|&(_, opacity)| opacity > 0.0)
}
