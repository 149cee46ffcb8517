//! A paca on the board, seen from above: feet, body, markings, head and what it wears, each moving
//! by itself.

use std::f32::consts::{FRAC_PI_2, TAU};

use macroquad::color::{BLACK, WHITE};
use macroquad::math::Vec2;

use super::costume::Costume;
use crate::paint::{Canvas, Frame, sprites};
use crate::theme::{self, Tint, pulse};

/// Where the head turns, in radii from the centre.
const NECK: f32 = 0.16;
/// Below this radius in points, what a paca wears is drawn larger, so that it can still be made out.
const SMALL_RADIUS: f32 = 16.0;
/// Each foot's place at rest, and which way it swings. Diagonal feet step together.
const FEET: [(f32, f32, f32); 4] = [
    (-0.46, -0.52, 1.0),
    (-0.46, 0.52, -1.0),
    (0.02, -0.44, -1.0),
    (0.02, 0.44, 1.0),
];

/// What a paca means to the viewer. Each differs in shape as well as in colour.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub enum Aura {
    #[default]
    None,
    /// It has eaten a starfruit: golden light.
    Shining,
    /// It shines, and can catch the viewer: red spikes.
    Threat,
    /// The viewer can catch it: a moth's wings.
    Prey,
    /// Nothing can catch it: a ring of leaves.
    Shielded,
}

#[derive(Clone, Copy)]
pub struct Runner {
    pub costume: Costume,
    /// Where the body and the head point, in radians clockwise from the right.
    pub body_angle: f32,
    pub head_angle: f32,
    /// Where the feet are in their stride, from -1 to 1.
    pub stride: f32,
    /// How far the head has darted at a seed, from 0 to 1.
    pub nibble: f32,
    /// Shows the hot eyes and teeth of one who can catch others now.
    pub fierce: bool,
    pub aura: Aura,
    pub seconds: f64,
}

impl Runner {
    /// Standing, and facing right.
    pub fn new(costume: Costume) -> Self {
        Self {
            costume,
            body_angle: 0.0,
            head_angle: 0.0,
            stride: 0.0,
            nibble: 0.0,
            fierce: false,
            aura: Aura::None,
            seconds: 0.0,
        }
    }

    pub fn draw(&self, canvas: &mut Canvas, centre: Vec2, radius: f32) {
        let upright = Frame::new(centre, radius);
        let body = upright.turned(self.body_angle);
        // The rump swings about the neck.
        let rump = body
            .moved(NECK, 0.0)
            .turned(0.11 * self.stride)
            .moved(-NECK, 0.0);
        let shadow = upright
            .moved(0.0, 0.13)
            .turned(self.body_angle)
            .moved(0.2, 0.0);
        canvas.tinted(
            sprites::PACA_RUNNER_BODY,
            shadow.stretched(1.2, 1.0),
            BLACK.faded(0.3),
        );
        self.draw_aura(canvas, upright);
        for (x, y, swing) in FEET {
            canvas.sprite(
                sprites::PACA_RUNNER_FOOT,
                rump.moved(x + 0.2 * swing * self.stride, y),
            );
        }
        let coat = self.costume.color;
        canvas.coated(sprites::PACA_RUNNER_BODY, rump, coat);
        canvas.sprite(self.costume.markings, rump);

        let head = body
            .moved(NECK + 0.07 * self.nibble, 0.0)
            .turned(self.head_angle - self.body_angle - 0.05 * self.stride)
            .stretched(1.0, 1.0 + 0.14 * self.nibble)
            .moved(-NECK, 0.0);
        canvas.coated(sprites::PACA_RUNNER_HEAD, head, coat);
        if self.fierce {
            canvas.sprite(sprites::PACA_FIERCE, head);
        }
        let is_small = radius < SMALL_RADIUS;
        let worn_size = if is_small { 0.46 } else { 0.38 };
        let worn = head.moved(0.06, 0.0).turned(-FRAC_PI_2).scaled(worn_size);
        canvas.sprite(self.costume.worn, worn);
    }

    fn draw_aura(&self, canvas: &mut Canvas, frame: Frame) {
        let (centre, radius) = (frame.centre(), frame.radius());
        let spin = (self.seconds * 0.3).fract() as f32 * TAU;
        match self.aura {
            Aura::None => {}
            Aura::Shining => {
                canvas.glow(centre, radius * 2.2, theme::GOLD.faded(0.5));
                canvas.glow(centre, radius * 1.6, WHITE.faded(0.4));
            }
            Aura::Threat => {
                canvas.glow(centre, radius * 2.2, theme::DANGER.faded(0.6));
                canvas.sprite(sprites::PACA_RAYS, frame.turned(spin).scaled(1.45));
            }
            Aura::Prey => {
                canvas.glow(centre, radius * 2.0, theme::MOTH.faded(0.45));
                let spread = 1.3 - 0.3 * pulse(self.seconds, 3.0);
                let wings = frame.turned(self.body_angle + FRAC_PI_2).moved(0.0, 0.1);
                canvas.sprite(sprites::SPIRITS_MOTH_WINGS, wings.stretched(spread, 1.3));
            }
            Aura::Shielded => {
                canvas.disc(centre, radius * 1.1, theme::LEAF.faded(0.16));
                for leaf in 0..8_u8 {
                    let spoke = frame.turned(spin * 2.0 + f32::from(leaf) * TAU / 8.0);
                    canvas.tinted(
                        sprites::GROUND_LEAF,
                        spoke.moved(-1.1, 0.0).scaled(0.27),
                        theme::LEAF,
                    );
                }
            }
        }
    }
}
