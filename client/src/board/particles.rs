//! Short-lived decorations on the board: points, puffs of leaves, glints and rings. They age by the
//! game's clock, so they stop and speed up with it.

use std::collections::VecDeque;

use macroquad::color::Color;
use macroquad::math::{Vec2, vec2};
use pacarena_shared::units::{TICK_RATE, Tick};

use super::camera::Projection;
use crate::art::Scatter;
use crate::paint::{Canvas, Frame, Sprite, Style};
use crate::theme::{self, Tint, ease_out};

const MAX_PARTICLES: usize = 96;
const LIFE_SECONDS: f32 = 1.2;
const BURST_SECONDS: f32 = 0.7;
/// A label starts a tile lower for each fresh one this near, so that all can be read.
const CROWDING_TILES: f32 = 2.5;
const BURST_PIECES: u8 = 12;
/// Turning by this spreads any number of pieces evenly.
const GOLDEN_ANGLE: f32 = 2.399_963;

pub enum Shape {
    Label(String),
    /// Copies of a sprite that fly apart.
    Burst(Sprite),
    /// A ring that grows to this many tiles.
    Ring(f32),
}

struct Particle {
    shape: Shape,
    position: Vec2,
    color: Color,
    age: f32,
}

#[derive(Default)]
pub struct Particles {
    alive: VecDeque<Particle>,
    now: Tick,
}

impl Particles {
    pub fn advance(&mut self, now: Tick) {
        let ticks = now.abs_diff(std::mem::replace(&mut self.now, now));
        self.alive.retain_mut(|particle| {
            particle.age += ticks as f32 / TICK_RATE as f32;
            particle.age < LIFE_SECONDS
        });
    }

    pub fn add(&mut self, shape: Shape, mut position: Vec2, color: Color) {
        if matches!(shape, Shape::Label(_)) {
            let crowds = |other: &&Particle| {
                matches!(other.shape, Shape::Label(_))
                    && other.age < BURST_SECONDS
                    && other.position.distance(position) < CROWDING_TILES
            };
            position.y += self.alive.iter().filter(crowds).count() as f32;
        }
        if self.alive.len() == MAX_PARTICLES {
            self.alive.pop_front();
        }
        self.alive.push_back(Particle {
            shape,
            position,
            color,
            age: 0.0,
        });
    }

    pub fn draw(&self, canvas: &mut Canvas, projection: &Projection) {
        for particle in &self.alive {
            let centre = projection.project(particle.position);
            if canvas.visible().contains(centre) {
                particle.draw(canvas, centre, projection.tile);
            }
        }
    }
}

impl Particle {
    fn draw(&self, canvas: &mut Canvas, centre: Vec2, tile: f32) {
        let progress = self.age / BURST_SECONDS;
        match &self.shape {
            Shape::Label(text) => {
                let size = if tile < 18.0 {
                    theme::SMALL
                } else {
                    theme::LARGE
                };
                let color = self.color.faded((LIFE_SECONDS - self.age) * 4.0);
                let rise = tile * (1.6 + 1.4 * ease_out(self.age / LIFE_SECONDS));
                let style = Style::new(size, color).centred().outlined();
                canvas.text(text, centre - vec2(0.0, rise), style);
            }
            Shape::Burst(sprite) if progress < 1.0 => {
                let mut scatter = Scatter::new(self.position.x.to_bits().into());
                let color = self.color.faded(3.0 * (1.0 - progress));
                for piece in 0..BURST_PIECES {
                    let reach = scatter.within(1.0..2.4) * ease_out(progress);
                    let frame = Frame::new(centre, tile)
                        .moved(0.0, 0.5 * progress * progress)
                        .turned(f32::from(piece) * GOLDEN_ANGLE)
                        .moved(0.0, -reach)
                        .turned(scatter.within(-4.0..4.0) * progress)
                        .scaled(scatter.within(0.2..0.36));
                    canvas.tinted(*sprite, frame, color);
                }
            }
            Shape::Ring(tiles) if progress < 1.0 => {
                let radius = tile * (0.5 + tiles * ease_out(progress));
                canvas.ring(
                    centre,
                    radius,
                    tile * 0.16,
                    self.color.faded(0.8 * (1.0 - progress)),
                );
            }
            Shape::Burst(_) | Shape::Ring(_) => {}
        }
    }
}
