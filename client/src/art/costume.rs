//! What tells the players apart. Eight hats and eight faces give each of 64 seats a look of its
//! own, even without colour.

use macroquad::color::{Color, WHITE};
use pacarena_shared::units::Seat;

use super::Pen;
use crate::theme::{self, NIGHT, Tint};

const COLORS: [Color; 8] = [
    theme::GOLD,
    Color::from_hex(0x5cf08c),
    Color::from_hex(0xc49bff),
    Color::from_hex(0xf4f1ff),
    Color::from_hex(0xff9478),
    Color::from_hex(0x74b9ff),
    Color::from_hex(0xc8f542),
    Color::from_hex(0xffa3cf),
];

type Piece = fn(&mut Pen, Color);
const HATS: [Piece; 8] = [cap, sprout, horns, top_hat, bow, antenna, mohawk, ears];
const FACES: [Piece; 8] = [eye, shades, mask, spots, monocle, stripes, wink, patch];

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Costume {
    pub color: Color,
    hat: usize,
    face: usize,
}

impl Costume {
    pub fn of(seat: Seat) -> Self {
        let seat = usize::from(seat);
        let face = seat / HATS.len() % FACES.len();
        Self {
            // Shifted for each face, so that no two seats share both hat and colour either.
            color: COLORS[(seat + face * 3) % COLORS.len()],
            hat: seat % HATS.len(),
            face,
        }
    }

    pub(super) fn draw(&self, pen: &mut Pen) {
        FACES[self.face](pen, self.color);
        self.draw_hat(pen);
    }

    pub(super) fn draw_hat(&self, pen: &mut Pen) {
        HATS[self.hat](pen, self.color);
    }
}

fn cap(pen: &mut Pen, _: Color) {
    let crown = pen.curve((-0.16, -0.68), 0.66, 170.0, 346.0);
    pen.polygon(crown, theme::DANGER);
    pen.line([(-0.8, -0.56), (0.86, -0.92)], 0.17, WHITE);
}

fn sprout(pen: &mut Pen, _: Color) {
    let leaf = Color::from_hex(0xb6ff7a);
    pen.line([(-0.1, -0.95), (-0.12, -1.25)], 0.13, leaf);
    pen.polygon(
        [(-0.1, -1.15), (0.08, -1.52), (0.62, -1.58), (0.4, -1.18)],
        leaf,
    );
    pen.polygon(
        [(-0.1, -1.15), (-0.56, -1.1), (-0.82, -1.46), (-0.32, -1.47)],
        leaf,
    );
}

fn horns(pen: &mut Pen, _: Color) {
    pen.polygon(
        [(0.08, -0.92), (0.55, -1.48), (0.56, -1.0), (0.46, -0.8)],
        WHITE,
    );
    pen.polygon(
        [(-0.3, -0.88), (-0.62, -0.68), (-0.8, -0.88), (-0.84, -1.38)],
        WHITE,
    );
}

fn top_hat(pen: &mut Pen, _: Color) {
    let felt = Color::from_hex(0x7d6bff);
    pen.polygon(
        [(-0.58, -0.8), (-0.74, -1.48), (0.16, -1.62), (0.24, -0.92)],
        felt,
    );
    pen.line([(-0.56, -0.98), (0.16, -1.09)], 0.15, theme::GOLD);
    pen.line([(-0.84, -0.77), (0.5, -0.97)], 0.18, felt);
}

fn bow(pen: &mut Pen, _: Color) {
    let knot = (-0.26, -1.04);
    pen.polygon(
        [knot, (0.12, -1.54), (0.34, -1.3), (0.34, -0.92)],
        theme::CYAN,
    );
    pen.polygon(
        [knot, (-0.66, -0.56), (-0.88, -0.82), (-0.86, -1.2)],
        theme::CYAN,
    );
    pen.disc(knot, 0.17, WHITE);
}

fn antenna(pen: &mut Pen, color: Color) {
    pen.line([(-0.1, -0.95), (-0.3, -1.35)], 0.12, color);
    pen.disc((-0.33, -1.42), 0.24, theme::GOLD);
}

fn mohawk(pen: &mut Pen, _: Color) {
    let spikes = [
        [(0.32, -0.88), (0.14, -1.52), (-0.14, -0.92)],
        [(-0.08, -0.92), (-0.58, -1.42), (-0.54, -0.76)],
        [(-0.48, -0.8), (-1.16, -1.02), (-0.82, -0.46)],
    ];
    for spike in spikes {
        pen.polygon(spike, theme::PINK);
    }
}

fn ears(pen: &mut Pen, color: Color) {
    for centre in [(0.24, -1.12), (-0.7, -0.92)] {
        pen.disc(centre, 0.36, color);
        pen.disc(centre, 0.18, color.mixed(NIGHT, 0.55));
    }
}

const EYE: (f32, f32) = (0.04, -0.48);

fn eye(pen: &mut Pen, _: Color) {
    pen.disc(EYE, 0.16, NIGHT);
}

fn shades(pen: &mut Pen, _: Color) {
    pen.line([(-0.8, -0.45), (0.2, -0.62)], 0.1, NIGHT);
    pen.polygon(
        [(-0.3, -0.58), (0.46, -0.7), (0.26, -0.34), (-0.16, -0.26)],
        NIGHT,
    );
}

fn mask(pen: &mut Pen, _: Color) {
    pen.line([(-0.74, -0.3), (0.2, -0.54)], 0.44, NIGHT);
    pen.disc(EYE, 0.13, WHITE);
}

fn spots(pen: &mut Pen, color: Color) {
    eye(pen, color);
    for centre in [(-0.6, -0.08), (-0.46, 0.48), (0.04, 0.66)] {
        pen.disc(centre, 0.17, color.mixed(NIGHT, 0.65));
    }
}

fn monocle(pen: &mut Pen, color: Color) {
    pen.disc(EYE, 0.3, WHITE);
    pen.ring(EYE, 0.3, 0.1, NIGHT);
    pen.line([(-0.22, -0.32), (-0.52, 0.1), (-0.48, 0.55)], 0.08, NIGHT);
    eye(pen, color);
}

fn stripes(pen: &mut Pen, color: Color) {
    eye(pen, color);
    for radius in [0.46, 0.78] {
        let stripe = pen.curve((0.0, 0.0), radius, 95.0, 200.0);
        pen.line(stripe, 0.15, color.mixed(NIGHT, 0.65));
    }
}

fn wink(pen: &mut Pen, _: Color) {
    pen.line([(-0.2, -0.66), (0.16, -0.5), (-0.2, -0.3)], 0.13, NIGHT);
}

fn patch(pen: &mut Pen, color: Color) {
    eye(pen, color);
    pen.line([(-0.7, 0.08), (-0.2, 0.58)], 0.17, NIGHT);
    pen.line([(-0.7, 0.58), (-0.2, 0.08)], 0.17, NIGHT);
}

#[cfg(test)]
mod tests {
    use std::collections::HashSet;

    use macroquad::math::{Vec2, vec2};
    use pacarena_shared::units::MAX_SEATS;

    use crate::art::PacSprite;
    use crate::paint::{Canvas, Viewport};

    #[test]
    fn every_seat_is_drawn_with_a_shape_of_its_own() {
        let viewport = Viewport::new(vec2(1280.0, 720.0), 1.0);
        let mut canvas = Canvas::new(viewport);
        let shapes: HashSet<Vec<_>> = (0..MAX_SEATS)
            .map(|seat| {
                canvas.begin(viewport);
                PacSprite::portrait(seat).draw(&mut canvas, Vec2::ZERO, 14.0);
                canvas.corners().map(|corner| corner.as_ivec2()).collect()
            })
            .collect();
        assert_eq!(shapes.len(), usize::from(MAX_SEATS));
    }
}
