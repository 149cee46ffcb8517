//! A ghost: hunting, frightened, or only its eyes.

use std::f32::consts::TAU;

use macroquad::color::{Color, WHITE};
use macroquad::math::{Vec2, vec2};
use pacarena_shared::units::Dir;

use super::{Costume, Pen, heading};
use crate::paint::{Canvas, Fill};
use crate::theme::{self, Tint};

const COLORS: [u32; 4] = [0xff3b55, 0xff7ad9, 0x22d8f5, 0xff9b2e];
const HEM_POINTS: u8 = 24;
const HEM_WAVES: f32 = 3.0;

/// Red, pink, cyan and orange, and round again.
pub fn ghost_color(index: usize) -> Color {
    Color::from_hex(COLORS[index % COLORS.len()])
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum GhostFace {
    Hunting,
    /// `paleness` goes from 0, blue, to 1, the white that warns of recovery.
    Frightened {
        paleness: f32,
    },
    Eyes,
}

#[derive(Clone, Copy)]
pub struct GhostSprite {
    pub color: Color,
    pub face: GhostFace,
    pub dir: Dir,
    /// Where the hem is in its ripple, from 0 to 1.
    pub ripple: f32,
    /// A player's ghost keeps that player's hat.
    pub costume: Option<Costume>,
}

impl GhostSprite {
    /// A hunting ghost as it poses in lists.
    pub fn portrait(color: Color) -> Self {
        Self {
            color,
            face: GhostFace::Hunting,
            dir: Dir::Right,
            ripple: 0.0,
            costume: None,
        }
    }

    /// The colour of its sheet, and of the light that it casts.
    pub fn shade(&self) -> Color {
        match self.face {
            GhostFace::Hunting => self.color,
            GhostFace::Frightened { paleness } => theme::FRIGHT.mixed(WHITE, paleness),
            GhostFace::Eyes => self.color.faded(0.16),
        }
    }

    pub fn draw(&self, canvas: &mut Canvas, centre: Vec2, radius: f32) {
        let mut pen = Pen::new(canvas, centre, radius);
        let hem = (0..=HEM_POINTS).map(|index| {
            let along = f32::from(index) / f32::from(HEM_POINTS);
            let wave = ((along * HEM_WAVES + self.ripple) * TAU).cos();
            vec2(0.94 - along * 1.88, 0.84 + 0.15 * wave)
        });
        let outline = pen.curve((0.0, -0.06), 0.94, 180.0, 360.0).chain(hem);
        let shade = self.shade();
        let light = shade.mixed(WHITE.faded(shade.a), 0.22);
        pen.fan((0.0, -0.8), outline, Fill(light, shade));
        match self.face {
            GhostFace::Frightened { paleness } => draw_fear(&mut pen, paleness),
            GhostFace::Hunting | GhostFace::Eyes => draw_eyes(&mut pen, heading(self.dir)),
        }
        if let Some(costume) = self.costume {
            costume.draw_hat(&mut pen);
        }
    }
}

fn draw_eyes(pen: &mut Pen, gaze: Vec2) {
    for side in [-0.37, 0.37] {
        let socket = vec2(side, -0.16) + gaze * 0.13;
        pen.ellipse(socket, (0.29, 0.36), WHITE);
        pen.disc(socket + gaze * vec2(0.13, 0.18), 0.17, theme::DUSK);
    }
}

fn draw_fear(pen: &mut Pen, paleness: f32) {
    let ink = theme::FOOD.mixed(theme::DANGER, paleness);
    pen.disc((-0.32, -0.22), 0.16, ink);
    pen.disc((0.32, -0.22), 0.16, ink);
    let mouth =
        (-3..=3_i8).map(|step| vec2(f32::from(step) * 0.19, 0.4 - f32::from(step & 1) * 0.17));
    pen.line(mouth, 0.11, ink);
}
