//! Draws sprites. Each is rendered into the atlas once for a colour and a range of sizes, and then
//! costs two triangles however it is moved, turned or squashed.

use macroquad::color::{Color, WHITE};
use macroquad::math::{Affine2, Vec2};

use super::atlas::Stamp;
use super::canvas::{Canvas, corners_of};
use super::sprite::{FILE_COAT, Sprite};

/// The sizes in pixels that are rendered, so that a growing picture cannot flood the atlas.
const RASTER_SIZES: [u16; 11] = [6, 9, 13, 18, 25, 35, 48, 66, 92, 128, 176];
/// Small pictures are rendered this much larger than they are shown, to stay sharp when turned.
const OVERSAMPLING: f32 = 1.25;
const OVERSAMPLED_PIXELS: f32 = 38.0;
/// A tinted sprite's coat: grey enough that its lights still show.
const TINTED_COAT: Color = Color::new(0.86, 0.86, 0.86, 1.0);

/// The size at which to render something that is shown at `pixels`.
pub fn raster_size(pixels: f32) -> u16 {
    let wanted = pixels.max(pixels.min(OVERSAMPLED_PIXELS) * OVERSAMPLING);
    let enough = RASTER_SIZES
        .into_iter()
        .find(|&size| f32::from(size) >= wanted);
    enough.unwrap_or(RASTER_SIZES[RASTER_SIZES.len() - 1])
}

/// Where a sprite goes. Within a frame, the sprite's centre is 0 and its nearer edge is 1.
#[derive(Clone, Copy)]
pub struct Frame(pub Affine2);

impl Frame {
    pub fn new(centre: Vec2, radius: f32) -> Self {
        Self(Affine2::from_translation(centre)).scaled(radius)
    }

    pub fn moved(self, x: f32, y: f32) -> Self {
        Self(self.0 * Affine2::from_translation(Vec2::new(x, y)))
    }

    /// Turned clockwise, in radians.
    pub fn turned(self, angle: f32) -> Self {
        Self(self.0 * Affine2::from_angle(angle))
    }

    pub fn scaled(self, factor: f32) -> Self {
        self.stretched(factor, factor)
    }

    pub fn stretched(self, x: f32, y: f32) -> Self {
        Self(self.0 * Affine2::from_scale(Vec2::new(x, y)))
    }

    pub fn centre(self) -> Vec2 {
        self.0.translation
    }

    pub fn radius(self) -> f32 {
        let axes = self.0.matrix2;
        axes.x_axis.length().max(axes.y_axis.length())
    }
}

impl Canvas {
    /// Draws a sprite in its own colours.
    pub fn sprite(&mut self, sprite: Sprite, frame: Frame) {
        self.place(sprite, frame, FILE_COAT, WHITE);
    }

    /// Draws a sprite with its coat in one of a few colours: each is rendered apart.
    pub fn coated(&mut self, sprite: Sprite, frame: Frame, coat: Color) {
        self.place(sprite, frame, coat, WHITE);
    }

    /// Draws a sprite multiplied by any colour, at no cost in the atlas.
    pub fn tinted(&mut self, sprite: Sprite, frame: Frame, tint: Color) {
        self.place(sprite, frame, TINTED_COAT, tint);
    }

    fn place(&mut self, sprite: Sprite, frame: Frame, coat: Color, tint: Color) {
        let size = raster_size(frame.radius() * self.viewport.scale);
        let stamp = Stamp::Sprite {
            id: sprite.start,
            coat: coat.into(),
            size,
        };
        let radius = f32::from(size);
        let slot = self.atlas.slot(stamp, || sprite.render(radius, coat));
        let corners =
            corners_of(slot.bounds).map(|corner| frame.0.transform_point2(corner / radius));
        self.quad(corners, slot.uv, [tint; 4]);
    }
}
