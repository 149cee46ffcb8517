//! The game's colours and type sizes: a rainforest at night, with one warm accent for what to press.

use macroquad::color::Color;

/// The darkest ground, and the ink on bright fills.
pub const NIGHT: Color = Color::from_hex(0x0a1512);
pub const DUSK: Color = Color::from_hex(0x0f2420);
/// A card, a control on it, and their outlines.
pub const PANEL: Color = Color::from_hex(0x142a23);
pub const RAISED: Color = Color::from_hex(0x234538);
pub const EDGE: Color = Color::from_hex(0x39634f);
pub const TEXT: Color = Color::from_hex(0xf7f3e3);
pub const MUTED: Color = Color::from_hex(0xa6c2ae);
/// The one thing to press.
pub const GOLD: Color = Color::from_hex(0xffc93c);
pub const AMBER: Color = Color::from_hex(0xff9a3c);
/// Captions, links, focus and what is chosen.
pub const LEAF: Color = Color::from_hex(0x9be06a);
pub const GOOD: Color = Color::from_hex(0x6fe09a);
pub const DANGER: Color = Color::from_hex(0xff6450);
pub const FOOD: Color = Color::from_hex(0xffe6b0);
pub const WOOD: Color = Color::from_hex(0xe2b878);
pub const BARK: Color = Color::from_hex(0x5e3b22);
/// The hunters' pale light, and the colour of whatever can be caught.
pub const SPIRIT: Color = Color::from_hex(0xbdf5e6);
pub const MOTH: Color = Color::from_hex(0xbd94f4);
pub const WATER: Color = Color::from_hex(0x1a5a80);

/// Type sizes in points. They are few, so that the glyph atlas stays small.
pub const TINY: f32 = 11.0;
pub const SMALL: f32 = 13.0;
pub const BODY: f32 = 16.0;
pub const LARGE: f32 = 20.0;
pub const HEADING: f32 = 28.0;
pub const HERO: f32 = 44.0;

/// Ways to derive one colour from another.
pub trait Tint {
    /// This colour with its opacity multiplied by `share`.
    fn faded(self, share: f32) -> Color;
    /// The colour `share` of the way from this one to `other`.
    fn mixed(self, other: Color, share: f32) -> Color;
}

impl Tint for Color {
    fn faded(self, share: f32) -> Color {
        self.with_alpha(self.a * share.clamp(0.0, 1.0))
    }

    fn mixed(self, other: Color, share: f32) -> Color {
        Color::from_vec(self.to_vec().lerp(other.to_vec(), share.clamp(0.0, 1.0)))
    }
}

/// Rises from 0 to 1 as `progress` does, fast at first.
pub fn ease_out(progress: f32) -> f32 {
    1.0 - (1.0 - progress.clamp(0.0, 1.0)).powi(3)
}

/// The share of the remaining way that something easing at `rate` per second covers in `seconds`,
/// which makes easing independent of the frame rate.
pub fn approach(rate: f32, seconds: f32) -> f32 {
    1.0 - (-rate * seconds).exp()
}

/// Swings smoothly between 0 and 1, `hertz` times a second.
pub fn pulse(seconds: f64, hertz: f64) -> f32 {
    0.5 - 0.5 * ((seconds * hertz).fract() as f32 * std::f32::consts::TAU).cos()
}

/// Swings smoothly between -1 and 1, `hertz` times a second.
pub fn sway(seconds: f64, hertz: f64) -> f32 {
    pulse(seconds, hertz) * 2.0 - 1.0
}
