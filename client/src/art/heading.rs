//! Directions on the screen.

use macroquad::math::{Vec2, vec2};
use pacarena_shared::units::Dir;

/// The unit vector of a heading, with `y` growing downward.
pub fn heading(dir: Dir) -> Vec2 {
    let (x, y) = dir.step();
    vec2(x as f32, y as f32)
}
