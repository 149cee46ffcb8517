//! The forest around the menus: the backdrop, and ornaments for cards and results.

use std::f32::consts::{FRAC_PI_2, PI};

use macroquad::color::Color;
use macroquad::math::{Rect, Vec2, vec2};

use super::costume::Costume;
use super::scatter::Scatter;
use crate::paint::{Canvas, Fill, Frame, sprites};
use crate::theme::{self, Tint, pulse, sway};

const MOONLIGHT: Color = Color::from_hex(0x2f8f86);
const MIST: Color = Color::from_hex(0x12332e);
const FIREFLY: Color = Color::from_hex(0xe4ff7a);
const TRUNKS: u8 = 11;
const FIREFLIES: u8 = 26;
const CONFETTI_PIECES: u8 = 48;

/// A row of plants along an edge of the window.
struct Thicket {
    color: Color,
    /// A plant's length, as a share of the window's short side.
    length: f32,
    /// How far below the edge it is rooted, as a share of its length.
    sunk: f32,
}

/// From far to near.
const THICKETS: [Thicket; 3] = [
    Thicket {
        color: Color::from_hex(0x16403a),
        length: 0.42,
        sunk: 0.05,
    },
    Thicket {
        color: Color::from_hex(0x174a36),
        length: 0.34,
        sunk: 0.18,
    },
    Thicket {
        color: Color::from_hex(0x0c2218),
        length: 0.3,
        sunk: 0.38,
    },
];

/// The night forest, over the whole window.
pub fn draw_backdrop(canvas: &mut Canvas, seconds: f64) {
    let window = canvas.viewport.rect();
    canvas.rect(window, Fill(theme::NIGHT, MIST));
    let moon = window.size() * vec2(0.5, 0.3);
    canvas.glow(
        moon,
        window.size().max_element() * 0.7,
        MOONLIGHT.faded(0.24),
    );
    draw_trunks(canvas, window);
    for (seed, thicket) in (0..).zip(&THICKETS) {
        thicket.draw(canvas, window.bottom(), 0.0, seed, seconds);
        if seed > 0 {
            thicket.draw(canvas, -0.06 * window.h, PI, seed + 7, seconds);
        }
    }
    draw_fireflies(canvas, window, seconds);
}

/// The still, dim plants behind a game, which must not draw the eye.
pub fn draw_undergrowth(canvas: &mut Canvas) {
    let window = canvas.viewport.rect();
    canvas.rect(window, Fill(theme::NIGHT, theme::DUSK));
    let thicket = Thicket {
        color: Color::from_hex(0x17382b),
        length: 0.36,
        sunk: 0.15,
    };
    thicket.draw(canvas, window.bottom(), 0.0, 1, 0.0);
}

impl Thicket {
    /// Grows from the line at `y`, upward when `angle` is 0. It is tallest at the window's sides.
    fn draw(&self, canvas: &mut Canvas, y: f32, angle: f32, seed: u64, seconds: f64) {
        let window = canvas.viewport.size;
        let length = self.length * window.min_element().max(window.max_element() * 0.55);
        let count = (window.x / length * 4.5) as u8 + 2;
        let mut scatter = Scatter::new(seed);
        for plant in 0..=count {
            let across = f32::from(plant) / f32::from(count) * 2.0 - 1.0;
            let breeze = 0.025 * sway(seconds + f64::from(plant) * 0.9, 0.13);
            let lean = scatter.within(-0.55..0.55) - 0.3 * across * angle.cos() + breeze;
            let height = scatter.within(-0.12..0.12) + 0.45 * across * across - 0.4 - self.sunk;
            let root = Frame::new(vec2((across + 1.0) * window.x / 2.0, y), length / 2.0);
            let frame = root
                .turned(angle)
                .moved(0.0, -2.0 * height)
                .turned(lean)
                .moved(0.0, -0.8);
            let is_broad = scatter.share() < 0.4;
            let sprite = if is_broad {
                sprites::MENUS_BIG_LEAF
            } else {
                sprites::MENUS_FROND
            };
            let color = self.color.mixed(theme::NIGHT, scatter.within(0.0..0.3));
            canvas.tinted(sprite, frame, color);
        }
    }
}

fn draw_trunks(canvas: &mut Canvas, window: Rect) {
    let mut scatter = Scatter::new(5);
    for trunk in 0..TRUNKS {
        let x = window.w * (f32::from(trunk) + scatter.share()) / f32::from(TRUNKS);
        let nearness = scatter.share();
        let half = window.w.max(700.0) * (0.005 + 0.016 * nearness);
        let top = x + scatter.within(-0.05..0.05) * window.h;
        let outline = [
            vec2(top - half * 0.7, 0.0),
            vec2(top + half * 0.7, 0.0),
            vec2(x + half, window.h),
            vec2(x - half, window.h),
        ];
        let shade = theme::NIGHT.faded(0.2 + 0.4 * nearness);
        canvas.polygon(&outline, Fill(shade, shade.faded(0.3)));
    }
}

fn draw_fireflies(canvas: &mut Canvas, window: Rect, seconds: f64) {
    let mut scatter = Scatter::new(3);
    for _ in 0..FIREFLIES {
        let home = window.size() * vec2(scatter.share(), scatter.within(0.2..1.0));
        let own = seconds * f64::from(scatter.within(0.6..1.4)) + f64::from(scatter.share()) * 90.0;
        let place = home + vec2(40.0 * sway(own, 0.047), 24.0 * sway(own, 0.071));
        let light = FIREFLY.faded(pulse(own, 0.21));
        canvas.glow(place, 15.0, light.faded(0.35));
        canvas.disc(place, 1.5, light);
    }
}

/// Leaves that peep from behind two corners of a card. Draw them before the card.
pub fn draw_sprigs(canvas: &mut Canvas, card: Rect) {
    let corners = [
        (card.point(), -PI / 4.0),
        (card.point() + card.size(), PI * 0.75),
    ];
    for (corner, outward) in corners {
        let root = Frame::new(corner, 30.0).turned(outward).moved(0.0, 0.9);
        let leaves = [
            (sprites::MENUS_FROND, -0.95, 0x2f7d48),
            (sprites::MENUS_FROND, 0.9, 0x2f7d48),
            (sprites::MENUS_BIG_LEAF, 0.0, 0x3f9a52),
        ];
        for (sprite, angle, color) in leaves {
            let frame = root.turned(angle).moved(0.0, -0.9 - 0.5 * f32::abs(angle));
            canvas.tinted(sprite, frame, Color::from_hex(color));
        }
    }
}

/// A tree stump that fills `area`, with the middle of its cut top on the area's top edge.
pub fn draw_podium(canvas: &mut Canvas, area: Rect) {
    let trunk = Frame::new(area.center(), 1.0).stretched(area.w / 2.0, area.h / 2.0);
    canvas.sprite(sprites::MENUS_PODIUM_TRUNK, trunk);
    let top = Frame::new(vec2(area.center().x, area.y), area.w / 2.0);
    canvas.sprite(sprites::MENUS_PODIUM_TOP, top);
}

/// Leaves and petals in the players' colours, falling through `area`.
pub fn draw_confetti(canvas: &mut Canvas, area: Rect, seconds: f64) {
    let mut scatter = Scatter::new(9);
    for piece in 0..CONFETTI_PIECES {
        let own = seconds * f64::from(scatter.within(0.7..1.3)) + f64::from(scatter.share()) * 60.0;
        let fallen = (own * 0.16).fract() as f32;
        let swing = sway(own, 0.45);
        let place =
            area.point() + area.size() * vec2(scatter.share(), fallen) + Vec2::X * swing * 14.0;
        let frame = Frame::new(place, scatter.within(6.0..10.0))
            .turned(FRAC_PI_2 - swing * 0.9)
            .stretched(0.45 + 0.55 * pulse(own, 0.8), 1.0);
        let sprite = if piece % 3 == 0 {
            sprites::GROUND_BLOSSOM
        } else {
            sprites::GROUND_LEAF
        };
        let opacity = (fallen.min(1.0 - fallen) * 8.0).min(1.0);
        canvas.tinted(sprite, frame, Costume::of(piece % 8).color.faded(opacity));
    }
}
