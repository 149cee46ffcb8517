//! The game's colours and type sizes: neon on a night sky, with one warm accent for what to press.

use macroquad::color::Color;

pub const NIGHT: Color = Color::from_hex(0x07061a);
pub const DUSK: Color = Color::from_hex(0x140d33);
pub const PANEL: Color = Color::from_hex(0x141232);
pub const RAISED: Color = Color::from_hex(0x25224f);
pub const EDGE: Color = Color::from_hex(0x3c3880);
pub const TEXT: Color = Color::from_hex(0xf6f4ff);
pub const MUTED: Color = Color::from_hex(0xa5a1d4);
pub const GOLD: Color = Color::from_hex(0xffd633);
pub const AMBER: Color = Color::from_hex(0xffa826);
pub const CYAN: Color = Color::from_hex(0x2ee0ff);
pub const VIOLET: Color = Color::from_hex(0x8a5cff);
pub const PINK: Color = Color::from_hex(0xff5ccb);
pub const GOOD: Color = Color::from_hex(0x52f0a0);
pub const DANGER: Color = Color::from_hex(0xff5470);
pub const FOOD: Color = Color::from_hex(0xffe6c4);
pub const FRIGHT: Color = Color::from_hex(0x3450ff);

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
