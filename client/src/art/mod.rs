//! The pictures: characters, fruit, icons and the logo, all drawn from shapes at any size.

mod costume;
mod fruit;
mod ghost;
mod icon;
mod logo;
mod pac;

pub use costume::Costume;
pub use fruit::draw_fruit;
pub use ghost::{GhostFace, GhostSprite, ghost_color};
pub use icon::Icon;
pub use logo::{LOGO_ASPECT, draw_logo};
pub use pac::PacSprite;

use macroquad::color::Color;
use macroquad::math::{Affine2, Mat2, Vec2, vec2};
use pacarena_shared::units::Dir;

use crate::paint::{Canvas, Fill, arc};

/// The unit vector of a heading, with `y` growing downward.
pub fn heading(dir: Dir) -> Vec2 {
    let (x, y) = dir.step();
    vec2(x as f32, y as f32)
}

/// Draws in a picture's own coordinates, which run from -1 to 1 across it.
struct Pen<'a> {
    canvas: &'a mut Canvas,
    frame: Affine2,
    radius: f32,
}

type Point = (f32, f32);

impl<'a> Pen<'a> {
    fn new(canvas: &'a mut Canvas, centre: Vec2, radius: f32) -> Self {
        Self::facing(canvas, centre, radius, Dir::Right)
    }

    /// A pen whose `x` points along `dir`. Facing left it is mirrored, so nobody is upside down.
    fn facing(canvas: &'a mut Canvas, centre: Vec2, radius: f32, dir: Dir) -> Self {
        let forward = heading(dir);
        let down = if dir == Dir::Left {
            Vec2::Y
        } else {
            forward.perp()
        };
        let axes = Mat2::from_cols(forward, down) * radius;
        Self {
            canvas,
            frame: Affine2::from_mat2_translation(axes, centre),
            radius,
        }
    }

    fn at(&self, point: impl Into<Vec2>) -> Vec2 {
        self.frame.transform_point2(point.into())
    }

    fn placed(&self, points: impl IntoIterator<Item = impl Into<Vec2>>) -> Vec<Vec2> {
        points.into_iter().map(|point| self.at(point)).collect()
    }

    /// Points along a circle, with angles in degrees.
    fn curve(
        &self,
        centre: Point,
        radius: f32,
        from: f32,
        to: f32,
    ) -> impl Iterator<Item = Vec2> + use<> {
        let whole = f32::from(self.canvas.circle_steps(radius * self.radius));
        let steps = (whole * (to - from).abs() / 360.0).ceil().max(2.0) as u16;
        arc(
            centre.into(),
            radius,
            from.to_radians(),
            to.to_radians(),
            steps,
        )
    }

    fn disc(&mut self, centre: impl Into<Vec2>, radius: f32, color: Color) {
        self.canvas
            .disc(self.at(centre), radius * self.radius, color);
    }

    fn ellipse(&mut self, centre: impl Into<Vec2>, radii: Point, fill: impl Into<Fill>) {
        let radii = self.frame.transform_vector2(radii.into()).abs();
        self.canvas.ellipse(self.at(centre), radii, fill);
    }

    fn ring(&mut self, centre: Point, radius: f32, width: f32, color: Color) {
        self.canvas.ring(
            self.at(centre),
            radius * self.radius,
            width * self.radius,
            color,
        );
    }

    fn polygon(
        &mut self,
        outline: impl IntoIterator<Item = impl Into<Vec2>>,
        fill: impl Into<Fill>,
    ) {
        self.canvas.polygon(&self.placed(outline), fill);
    }

    fn fan(&mut self, hub: Point, outline: impl IntoIterator<Item = Vec2>, fill: impl Into<Fill>) {
        self.canvas.fan(self.at(hub), &self.placed(outline), fill);
    }

    fn line(&mut self, path: impl IntoIterator<Item = impl Into<Vec2>>, width: f32, color: Color) {
        self.canvas
            .stroke(&self.placed(path), width * self.radius, color);
    }
}
