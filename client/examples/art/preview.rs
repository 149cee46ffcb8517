//! The picture that chat apps show beside a link. It has no words but the name, so it suits any
//! language.

use macroquad::math::{Vec2, vec2};
use pacarena::art::{Avatar, Item, Pose, Spirit, draw_backdrop, draw_logo};
use pacarena::paint::{Canvas, Frame};
use pacarena::theme::{self, Tint};
use pacarena_shared::game::GhostKind;

pub const SIZE: Vec2 = vec2(1200.0, 630.0);
const TRAIL_Y: f32 = 450.0;

pub fn draw(canvas: &mut Canvas) {
    draw_backdrop(canvas, 2.0);
    draw_logo(canvas, vec2(600.0, 200.0), 820.0, 0.0);
    let hunters = [
        (0, 330.0, 0.0, 76.0),
        (1, 215.0, -72.0, 60.0),
        (2, 85.0, -110.0, 50.0),
        (3, 165.0, 55.0, 58.0),
    ];
    for (index, x, rise, radius) in hunters {
        let spirit = Spirit {
            heading: Vec2::X,
            ..Spirit::of(GhostKind::of(index))
        };
        let frame = Frame::new(vec2(x, TRAIL_Y + rise), radius);
        spirit.draw_light(canvas, frame);
        spirit.draw(canvas, frame);
    }
    for (seat, x, pose) in [
        (3, 520.0, Pose::Sad),
        (2, 670.0, Pose::Run),
        (1, 825.0, Pose::Cheer),
    ] {
        Avatar::of(seat)
            .pose(pose)
            .at(0.1)
            .draw(canvas, vec2(x, TRAIL_Y + 10.0), 72.0);
    }
    for x in [935.0, 980.0] {
        Item::Seed.draw(canvas, vec2(x, TRAIL_Y + 35.0), 18.0);
    }
    let starfruit = vec2(1070.0, TRAIL_Y + 20.0);
    canvas.glow(starfruit, 150.0, theme::GOLD.faded(0.45));
    Item::Starfruit.draw(canvas, starfruit, 56.0);
}
