//! The symbols on buttons and in lists.

use macroquad::color::Color;
use macroquad::math::{Vec2, vec2};

use super::Pen;
use crate::paint::Canvas;

const LINE: f32 = 0.26;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Icon {
    Bot,
    Close,
    Crown,
    Eye,
    Left,
    Lock,
    Menu,
    Pause,
    Play,
    Right,
    Route,
    Share,
    Step,
}

impl Icon {
    pub fn draw(self, canvas: &mut Canvas, centre: Vec2, radius: f32, color: Color) {
        let pen = &mut Pen::new(canvas, centre, radius);
        for path in self.lines() {
            pen.line(path.iter().copied(), LINE, color);
        }
        for &dot in self.dots() {
            pen.disc(dot, 0.28, color);
        }
        self.draw_solids(pen, color);
    }

    fn lines(self) -> &'static [&'static [(f32, f32)]] {
        match self {
            Icon::Bot => &[
                &[(0.0, -0.95), (0.0, -0.5)],
                &[
                    (0.0, -0.5),
                    (0.9, -0.5),
                    (0.9, 0.8),
                    (-0.9, 0.8),
                    (-0.9, -0.5),
                    (0.0, -0.5),
                ],
                &[(-0.35, 0.05), (-0.35, 0.25)],
                &[(0.35, 0.05), (0.35, 0.25)],
            ],
            Icon::Close => &[&[(-0.6, -0.6), (0.6, 0.6)], &[(-0.6, 0.6), (0.6, -0.6)]],
            Icon::Left => &[&[(0.3, -0.65), (-0.35, 0.0), (0.3, 0.65)]],
            Icon::Right => &[&[(-0.3, -0.65), (0.35, 0.0), (-0.3, 0.65)]],
            Icon::Menu => &[
                &[(-0.8, -0.6), (0.8, -0.6)],
                &[(-0.8, 0.0), (0.8, 0.0)],
                &[(-0.8, 0.6), (0.8, 0.6)],
            ],
            Icon::Pause => &[
                &[(-0.35, -0.65), (-0.35, 0.65)],
                &[(0.35, -0.65), (0.35, 0.65)],
            ],
            Icon::Route => &[&[(-0.7, 0.65), (0.0, 0.65), (0.0, -0.65), (0.7, -0.65)]],
            Icon::Share => &[&[(0.6, -0.65), (-0.6, 0.0), (0.6, 0.65)]],
            Icon::Step => &[&[(0.65, -0.6), (0.65, 0.6)]],
            Icon::Crown | Icon::Eye | Icon::Lock | Icon::Play => &[],
        }
    }

    fn dots(self) -> &'static [(f32, f32)] {
        match self {
            Icon::Eye => &[(0.0, 0.0)],
            Icon::Route => &[(-0.7, 0.65), (0.7, -0.65)],
            Icon::Share => &[(0.6, -0.65), (-0.6, 0.0), (0.6, 0.65)],
            _ => &[],
        }
    }

    fn draw_solids(self, pen: &mut Pen, color: Color) {
        match self {
            Icon::Crown => {
                let peaks = [
                    (-1.0, -0.5),
                    (-0.45, 0.0),
                    (0.0, -0.8),
                    (0.45, 0.0),
                    (1.0, -0.5),
                ];
                let outline = peaks.into_iter().chain([(0.78, 0.7), (-0.78, 0.7)]);
                pen.fan((0.0, 0.6), outline.map(Vec2::from), color);
            }
            Icon::Eye => {
                pen.line(pen.curve((0.0, 0.5), 1.12, 207.0, 333.0), 0.2, color);
                pen.line(pen.curve((0.0, -0.5), 1.12, 27.0, 153.0), 0.2, color);
            }
            Icon::Lock => {
                let shackle = pen.curve((0.0, -0.35), 0.42, 180.0, 360.0);
                let path = [vec2(-0.42, 0.0)]
                    .into_iter()
                    .chain(shackle)
                    .chain([vec2(0.42, 0.0)]);
                pen.line(path, LINE, color);
                pen.polygon(
                    [(-0.75, -0.15), (0.75, -0.15), (0.75, 0.9), (-0.75, 0.9)],
                    color,
                );
            }
            Icon::Play => pen.polygon([(-0.5, -0.8), (0.85, 0.0), (-0.5, 0.8)], color),
            Icon::Step => pen.polygon([(-0.75, -0.72), (0.4, 0.0), (-0.75, 0.72)], color),
            _ => {}
        }
    }
}
