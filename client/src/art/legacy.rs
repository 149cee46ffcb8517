//! The avatar under the names that the screens still use.

use macroquad::color::Color;
use macroquad::math::Vec2;
use pacarena_shared::units::Seat;

use super::avatar::{Avatar, Pose};
use super::costume::Costume;
use crate::paint::Canvas;

pub struct PacSprite {
    pub seat: Seat,
    pub gape: f32,
    pub costume: Costume,
}

impl PacSprite {
    pub fn portrait(seat: Seat) -> Self {
        Self {
            seat,
            gape: 0.0,
            costume: Costume::of(seat),
        }
    }

    pub fn draw(&self, canvas: &mut Canvas, centre: Vec2, radius: f32) {
        Avatar::of(self.seat).draw(canvas, centre, radius * 1.2);
    }

    pub fn draw_token(&self, canvas: &mut Canvas, centre: Vec2, radius: f32) {
        self.draw(canvas, centre, radius);
    }
}

pub struct GhostSprite {
    pub costume: Option<Costume>,
    pub color: Color,
}

impl GhostSprite {
    pub fn portrait(color: Color) -> Self {
        Self {
            costume: None,
            color,
        }
    }

    pub fn draw(&self, canvas: &mut Canvas, centre: Vec2, radius: f32) {
        Avatar::of(0)
            .pose(Pose::Spirit)
            .draw(canvas, centre, radius);
    }
}
