//! The game's name, with a paca beside it.

use macroquad::math::{Vec2, vec2};

use super::avatar::{Avatar, Pose};
use crate::paint::sprites::MENUS_LETTERING;
use crate::paint::{Canvas, Frame};

/// The logo's width over its height.
pub const LOGO_ASPECT: f32 = 4.7;
/// The paca stops to nibble for this share of each period.
const NIBBLING_SHARE: f64 = 0.25;
const PERIOD_SECONDS: f64 = 7.0;

pub fn draw_logo(canvas: &mut Canvas, centre: Vec2, width: f32, seconds: f64) {
    let radius = width / LOGO_ASPECT / 2.0;
    let lettering = Frame::new(centre, radius).moved(1.02, 0.1).scaled(0.93);
    canvas.sprite(MENUS_LETTERING, lettering);
    let nibbles = (seconds / PERIOD_SECONDS).fract() > 1.0 - NIBBLING_SHARE;
    let paca = Avatar::of(0).pose(if nibbles { Pose::Nibble } else { Pose::Idle });
    let place = centre + vec2(1.0 - LOGO_ASPECT, 0.0) * radius;
    paca.at(seconds).draw(canvas, place, radius);
}
