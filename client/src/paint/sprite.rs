//! The form in which the build keeps a vector picture.
//!
//! A sprite is a stretch of one table of numbers, holding layers from back to front. A layer is its
//! fill, its stroke (both counted from 1 in the table of paints, or 0), the stroke's width, the
//! length of its path, and the path. Lengths are in grid steps from the picture's centre.

use macroquad::color::{BLACK, Color, WHITE};
use macroquad::math::{Vec2, Vec4, vec2};

use super::bitmap::premultiplied;
use crate::theme::Tint;

/// Grid steps from a picture's centre to its nearer edge.
pub const GRID_RADIUS: f32 = 100.0;

/// In an SVG file these stand for the coat, its light and its shade, which vary.
const COAT: [u8; 3] = [0xff, 0x9a, 0x3c];
pub const FILE_COAT: Color = Color::from_rgba(COAT[0], COAT[1], COAT[2], u8::MAX);
const COAT_LIGHT: [u8; 3] = [0xff, 0xc7, 0x8a];
const COAT_SHADE: [u8; 3] = [0xc4, 0x5f, 0x1e];

/// A picture from `assets/sprites`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Sprite {
    pub(super) start: u16,
    pub(super) end: u16,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Spread {
    Flat,
    Linear,
    Radial,
}

/// A colour, or a gradient of two.
pub struct Paint {
    spread: Spread,
    colors: [[u8; 4]; 2],
    /// Where the colours lie between `from` and `to`, in hundredths.
    offsets: [u8; 2],
    from: [i16; 2],
    to: [i16; 2],
}

impl Paint {
    pub const fn flat(color: [u8; 4]) -> Self {
        Self::gradient(Spread::Flat, [color; 2], [0; 2], [0; 2], [0; 2])
    }

    pub const fn gradient(
        spread: Spread,
        colors: [[u8; 4]; 2],
        offsets: [u8; 2],
        from: [i16; 2],
        to: [i16; 2],
    ) -> Self {
        Self {
            spread,
            colors,
            offsets,
            from,
            to,
        }
    }

    /// The premultiplied colour at each point of the grid.
    pub fn shader(&self, coat: Color) -> impl Fn(Vec2) -> Vec4 {
        let [first, last] = self.colors.map(|color| premultiplied(coated(color, coat)));
        let [start, end] = self.offsets.map(|offset| f32::from(offset) / 100.0);
        let [from, to] = [self.from, self.to].map(|[x, y]| vec2(x.into(), y.into()));
        let axis = to - from;
        move |point| {
            let along = match self.spread {
                Spread::Flat => return first,
                Spread::Linear => (point - from).dot(axis) / axis.length_squared(),
                Spread::Radial => point.distance(from) / axis.length(),
            };
            first.lerp(last, ((along - start) / (end - start)).clamp(0.0, 1.0))
        }
    }
}

fn coated([red, green, blue, alpha]: [u8; 4], coat: Color) -> Color {
    let color = match [red, green, blue] {
        COAT => coat,
        COAT_LIGHT => lightened(coat),
        COAT_SHADE => coat.mixed(BLACK, 0.36),
        _ => Color::from_rgba(red, green, blue, u8::MAX),
    };
    color.with_alpha(f32::from(alpha) / 255.0)
}

/// Brighter, and paler only as far as it is bright already, so that dark leaves stay rich.
fn lightened(color: Color) -> Color {
    let brighter = Color::from_vec((color.to_vec() * 1.22).min(Vec4::ONE));
    brighter.mixed(WHITE, 0.2 * color.to_vec().truncate().max_element().powi(3))
}
