//! Short-lived decorations on the board: score pop-ups, bursts and rings. They age by the game's
//! clock, so they stop and speed up with it.

use std::collections::VecDeque;

use macroquad::color::Color;
use macroquad::math::{Vec2, vec2};
use pacarena_shared::units::{TICK_RATE, Tick};

use super::camera::Projection;
use crate::paint::{Canvas, Style};
use crate::theme::{self, Tint, ease_out};

const MAX_SPARKS: usize = 96;
const LIFE_SECONDS: f32 = 1.2;
const BURST_SECONDS: f32 = 0.55;
/// A pop-up starts a tile lower for each fresh one this near, so that all can be read.
const CROWDING_TILES: f32 = 2.5;
const BURST_PIECES: u8 = 12;
/// Turning by this spreads any number of pieces evenly.
const GOLDEN_ANGLE: f32 = 2.399_963;

pub enum Spark {
    Points(String),
    Burst,
    /// A ring that grows to this many tiles.
    Ring(f32),
}

struct Lit {
    spark: Spark,
    position: Vec2,
    color: Color,
    age: f32,
}

#[derive(Default)]
pub struct Sparks {
    lit: VecDeque<Lit>,
    now: Tick,
}

impl Sparks {
    pub fn advance(&mut self, now: Tick) {
        let ticks = now.abs_diff(std::mem::replace(&mut self.now, now));
        self.lit.retain_mut(|lit| {
            lit.age += ticks as f32 / TICK_RATE as f32;
            lit.age < LIFE_SECONDS
        });
    }

    pub fn add(&mut self, spark: Spark, mut position: Vec2, color: Color) {
        if matches!(spark, Spark::Points(_)) {
            let crowds = |lit: &&Lit| {
                matches!(lit.spark, Spark::Points(_))
                    && lit.age < BURST_SECONDS
                    && lit.position.distance(position) < CROWDING_TILES
            };
            position.y += self.lit.iter().filter(crowds).count() as f32;
        }
        if self.lit.len() == MAX_SPARKS {
            self.lit.pop_front();
        }
        self.lit.push_back(Lit {
            spark,
            position,
            color,
            age: 0.0,
        });
    }

    pub fn draw(&self, canvas: &mut Canvas, projection: &Projection) {
        for lit in &self.lit {
            let centre = projection.project(lit.position);
            if canvas.viewport.rect().contains(centre) {
                lit.draw(canvas, centre, projection.tile);
            }
        }
    }
}

impl Lit {
    fn draw(&self, canvas: &mut Canvas, centre: Vec2, tile: f32) {
        let progress = self.age / BURST_SECONDS;
        match &self.spark {
            Spark::Points(text) => {
                let size = if tile < 18.0 {
                    theme::SMALL
                } else {
                    theme::LARGE
                };
                let color = self.color.faded((LIFE_SECONDS - self.age) * 4.0);
                let rise = tile * (1.0 + 1.6 * ease_out(self.age / LIFE_SECONDS));
                canvas.text(
                    text,
                    centre - vec2(0.0, rise),
                    Style::new(size, color).centred().outlined(),
                );
            }
            Spark::Burst if progress < 1.0 => {
                for piece in 0..BURST_PIECES {
                    let reach = tile * (1.2 + f32::from(piece % 3) * 0.5) * ease_out(progress);
                    let offset = Vec2::from_angle(f32::from(piece) * GOLDEN_ANGLE) * reach;
                    canvas.disc(centre + offset, tile * 0.18 * (1.0 - progress), self.color);
                }
            }
            Spark::Ring(tiles) if progress < 1.0 => {
                let radius = tile * (0.5 + tiles * ease_out(progress));
                canvas.ring(
                    centre,
                    radius,
                    tile * 0.16,
                    self.color.faded(0.8 * (1.0 - progress)),
                );
            }
            Spark::Burst | Spark::Ring(_) => {}
        }
    }
}
