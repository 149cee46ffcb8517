//! The eight bonus prizes, from the cheapest to the dearest.

use macroquad::color::{Color, WHITE};
use macroquad::math::{Vec2, vec2};

use super::Pen;
use crate::paint::{Canvas, Fill};
use crate::theme::{self, Tint};

const RED: Color = Color::from_hex(0xff3355);
const LEAF: Color = Color::from_hex(0x58e06a);
const STEM: Color = Color::from_hex(0xd9a066);

const PRIZES: [fn(&mut Pen); 8] = [cherries, strawberry, orange, apple, melon, star, bell, key];

pub fn draw_fruit(canvas: &mut Canvas, centre: Vec2, radius: f32, rank: usize) {
    PRIZES[rank % PRIZES.len()](&mut Pen::new(canvas, centre, radius));
}

fn shiny(color: Color) -> Fill {
    Fill(color.mixed(WHITE, 0.25), color.mixed(theme::DUSK, 0.15))
}

fn ball(pen: &mut Pen, centre: Vec2, radius: f32, color: Color) {
    pen.ellipse(centre, (radius, radius), shiny(color));
    pen.disc(centre - radius * 0.38, radius * 0.2, WHITE.faded(0.75));
}

fn leaf(pen: &mut Pen) {
    pen.polygon(
        [(0.0, -0.62), (0.22, -0.98), (0.74, -0.98), (0.5, -0.62)],
        LEAF,
    );
}

fn cherries(pen: &mut Pen) {
    pen.line(
        [
            (-0.45, 0.1),
            (-0.2, -0.45),
            (0.3, -0.85),
            (0.3, -0.3),
            (0.45, 0.2),
        ],
        0.12,
        LEAF,
    );
    ball(pen, vec2(-0.48, 0.35), 0.46, RED);
    ball(pen, vec2(0.45, 0.5), 0.46, RED);
}

fn strawberry(pen: &mut Pen) {
    let shoulders = pen.curve((0.0, -0.05), 0.76, 160.0, 380.0);
    pen.polygon(
        shoulders.chain([vec2(0.2, 0.92), vec2(-0.2, 0.92)]),
        shiny(RED),
    );
    for seed in [
        (-0.38, -0.05),
        (0.0, 0.05),
        (0.38, -0.05),
        (-0.18, 0.42),
        (0.18, 0.42),
    ] {
        pen.disc(seed, 0.08, theme::FOOD);
    }
    pen.polygon(
        [(-0.6, -0.72), (0.0, -0.95), (0.6, -0.72), (0.0, -0.38)],
        LEAF,
    );
}

fn orange(pen: &mut Pen) {
    ball(pen, vec2(0.0, 0.12), 0.8, theme::AMBER);
    leaf(pen);
}

fn apple(pen: &mut Pen) {
    pen.line([(0.0, -0.4), (-0.12, -0.9)], 0.13, STEM);
    pen.ellipse((0.26, 0.16), (0.58, 0.74), shiny(RED));
    pen.ellipse((-0.26, 0.16), (0.58, 0.74), shiny(RED));
    pen.disc((-0.42, -0.14), 0.14, WHITE.faded(0.75));
    leaf(pen);
}

fn melon(pen: &mut Pen) {
    for (radius, color) in [(1.0, LEAF), (0.84, theme::FOOD), (0.74, RED)] {
        let slice = pen.curve((0.0, -0.35), radius, 0.0, 180.0);
        pen.polygon(slice, color);
    }
    for seed in [(-0.36, -0.08), (0.0, 0.1), (0.36, -0.08)] {
        pen.disc(seed, 0.08, theme::NIGHT);
    }
}

fn star(pen: &mut Pen) {
    let points = (0..10_u8).map(|index| {
        let angle = (f32::from(index) * 36.0 - 90.0).to_radians();
        Vec2::from_angle(angle) * if index % 2 == 0 { 1.0 } else { 0.48 }
    });
    pen.fan((0.0, 0.0), points, shiny(theme::CYAN));
}

fn bell(pen: &mut Pen) {
    pen.disc((0.0, 0.72), 0.22, WHITE);
    let dome = pen.curve((0.0, -0.25), 0.58, 180.0, 350.0);
    pen.polygon(
        dome.chain([vec2(0.74, 0.55), vec2(-0.74, 0.55)]),
        shiny(theme::GOLD),
    );
    pen.line([(-0.78, 0.55), (0.78, 0.55)], 0.2, theme::AMBER);
}

fn key(pen: &mut Pen) {
    pen.line([(0.0, -0.1), (0.0, 0.88), (0.38, 0.88)], 0.2, WHITE);
    pen.line([(0.0, 0.48), (0.32, 0.48)], 0.2, WHITE);
    pen.ring((0.0, -0.5), 0.36, 0.24, theme::CYAN);
}
