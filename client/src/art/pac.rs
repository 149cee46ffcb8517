//! A Pac-Man in its costume.

use macroquad::color::WHITE;
use macroquad::math::{Vec2, vec2};
use pacarena_shared::units::{Dir, Seat};

use super::{Costume, Pen};
use crate::paint::{Canvas, Fill};
use crate::theme::{self, Tint};

/// Half the mouth's angle in degrees, shut and wide open.
const SHUT: f32 = 3.0;
const WIDE: f32 = 46.0;
/// The mouth's corner lies behind the centre, which gives a fuller bite.
const HINGE: f32 = -0.18;

#[derive(Clone, Copy)]
pub struct PacSprite {
    pub costume: Costume,
    pub dir: Dir,
    /// From 0, shut, to 1, wide open.
    pub gape: f32,
    /// Shows the teeth of one who can eat others.
    pub fanged: bool,
}

impl PacSprite {
    /// A seat's Pac-Man as it poses in lists.
    pub fn portrait(seat: Seat) -> Self {
        Self {
            costume: Costume::of(seat),
            dir: Dir::Right,
            gape: 0.65,
            fanged: false,
        }
    }

    pub fn draw(&self, canvas: &mut Canvas, centre: Vec2, radius: f32) {
        let mut pen = Pen::facing(canvas, centre, radius, self.dir);
        let jaw = SHUT + (WIDE - SHUT) * self.gape;
        if self.fanged {
            for side in [-1.0, 1.0] {
                let lip = Vec2::from_angle(jaw.to_radians() * side);
                let along = |share: f32| vec2(HINGE, 0.0).lerp(lip, share);
                for start in [0.36, 0.66] {
                    let tip = along(start + 0.17) - vec2(0.0, 0.34 * side);
                    pen.polygon([along(start), along(start + 0.3), tip], WHITE);
                }
            }
        }
        self.draw_body(&mut pen, jaw, HINGE);
        self.costume.draw(&mut pen);
    }

    /// The bare body, for counting lives.
    pub fn draw_token(&self, canvas: &mut Canvas, centre: Vec2, radius: f32) {
        self.draw_body(&mut Pen::new(canvas, centre, radius), WIDE, HINGE);
    }

    /// The body folding away, as `progress` goes from 0 to 1.
    pub fn draw_dying(&self, canvas: &mut Canvas, centre: Vec2, radius: f32, progress: f32) {
        if progress < 1.0 {
            let mut pen = Pen::facing(canvas, centre, radius, Dir::Up);
            self.draw_body(&mut pen, WIDE + (178.0 - WIDE) * progress.max(0.0), 0.0);
        }
    }

    fn draw_body(&self, pen: &mut Pen, jaw: f32, hinge: f32) {
        let color = self.costume.color;
        let fill = Fill(color.mixed(WHITE, 0.25), color.mixed(theme::DUSK, 0.14));
        let outline = pen
            .curve((0.0, 0.0), 1.0, jaw, 360.0 - jaw)
            .chain([vec2(hinge, 0.0)]);
        pen.fan((hinge - 0.1, 0.0), outline, fill);
    }
}
