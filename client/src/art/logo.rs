//! The game's name in neon tubes, with a Pac-Man for its C.

use macroquad::color::{Color, WHITE};
use macroquad::math::{Vec2, vec2};

use super::{PacSprite, Pen};
use crate::paint::Canvas;
use crate::theme::{self, Tint};

/// Letters are two units tall. These are the middles of the eight, from the middle of the word.
const PLACES: [f32; 8] = [-7.7, -5.7, -3.2, -0.75, 1.45, 3.45, 5.5, 7.7];
const HALF_WIDTH: f32 = 8.8;
const TUBE: f32 = 0.36;

/// The logo's width over its height.
pub const LOGO_ASPECT: f32 = HALF_WIDTH / 1.2;

type Tubes = Vec<Vec<Vec2>>;

/// `gape` is how far the C's mouth is open, from 0 to 1.
pub fn draw_logo(canvas: &mut Canvas, centre: Vec2, width: f32, gape: f32) {
    let unit = width / 2.0 / HALF_WIDTH;
    for (letter, place) in "PACARENA".chars().zip(PLACES) {
        let middle = centre + vec2(place * unit, 0.0);
        let color = match place {
            ..-2.0 => theme::GOLD,
            _ => theme::CYAN.mixed(theme::PINK, place / PLACES[7]),
        };
        canvas.glow(middle, unit * 3.4, color.faded(0.2));
        if letter == 'C' {
            let sprite = PacSprite {
                gape,
                ..PacSprite::portrait(0)
            };
            sprite.draw(canvas, middle, unit * 1.24);
        } else {
            draw_tubes(&mut Pen::new(canvas, middle, unit), letter, color);
        }
    }
}

fn draw_tubes(pen: &mut Pen, letter: char, color: Color) {
    let tubes = tubes(pen, letter);
    for (width, shade) in [(TUBE, color), (TUBE * 0.36, color.mixed(WHITE, 0.8))] {
        for tube in &tubes {
            pen.line(tube.iter().copied(), width, shade);
        }
    }
}

fn tubes(pen: &Pen, letter: char) -> Tubes {
    let path = |points: &[(f32, f32)]| points.iter().copied().map(Vec2::from).collect::<Vec<_>>();
    let bend = |centre, radius, from, to| pen.curve(centre, radius, from, to).collect::<Vec<_>>();
    let foot = path(&[(-0.7, 1.0)]);
    let shoulder = bend((-0.4, -0.7), 0.3, 180.0, 270.0);
    let bowl = [
        bend((0.08, -0.38), 0.62, -90.0, 90.0),
        path(&[(-0.7, 0.24)]),
    ]
    .concat();
    let arch = [
        foot.clone(),
        bend((0.0, -0.3), 0.7, 180.0, 360.0),
        path(&[(0.7, 1.0)]),
    ]
    .concat();
    match letter {
        'P' => vec![[foot, shoulder, bowl].concat()],
        'R' => vec![
            [foot, shoulder, bowl].concat(),
            path(&[(0.1, 0.24), (0.68, 1.0)]),
        ],
        'A' => vec![arch, path(&[(-0.7, 0.3), (0.7, 0.3)])],
        'E' => {
            let (lower, upper) = (
                bend((-0.2, 0.55), 0.45, 90.0, 180.0),
                bend((-0.2, -0.55), 0.45, 180.0, 270.0),
            );
            let spine = [path(&[(0.6, 1.0)]), lower, upper, path(&[(0.6, -1.0)])].concat();
            vec![spine, path(&[(-0.65, 0.0), (0.35, 0.0)])]
        }
        _ => vec![
            path(&[(-0.7, 1.0), (-0.7, -1.0)]),
            path(&[(-0.7, -1.0), (0.7, 1.0)]),
            path(&[(0.7, 1.0), (0.7, -1.0)]),
        ],
    }
}
