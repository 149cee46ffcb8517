//! Every sprite and state, at tiles of 12, 24 and 48 pixels, on the colour of a trail.

use macroquad::color::Color;
use macroquad::math::{Vec2, vec2};
use pacarena::art::{Aura, Avatar, Costume, Form, Item, Pose, Runner, Spirit};
use pacarena::paint::{Canvas, Frame};
use pacarena_shared::game::{GhostKind, PickupKind};
use pacarena_shared::units::MAX_SEATS;

pub const SIZE: Vec2 = vec2(1760.0, 1070.0);
const TILES: [f32; 3] = [12.0, 24.0, 48.0];
const TRAIL: Color = Color::from_hex(0x2d1f17);
/// In tiles: a picture's radius, as on the board, and the room that it is given.
const RADIUS: f32 = 0.9;
const CELL: f32 = 2.25;

type Drawing = Box<dyn Fn(&mut Canvas, Vec2, f32)>;

pub fn draw(canvas: &mut Canvas) {
    canvas.rect(canvas.viewport.rect(), TRAIL);
    let drawings: Vec<Drawing> = pacas()
        .chain(spirits())
        .chain(items())
        .chain(avatars())
        .collect();
    let mut top = 10.0;
    for tile in TILES {
        let cell = tile * CELL;
        let columns = (SIZE.x / cell) as usize / 8 * 8;
        for row in drawings.chunks(columns) {
            for (column, drawing) in row.iter().enumerate() {
                let centre = vec2(10.0 + (column as f32 + 0.5) * cell, top + cell / 2.0);
                drawing(canvas, centre, tile * RADIUS);
            }
            top += cell;
        }
        top += 10.0;
    }
}

fn pacas() -> impl Iterator<Item = Drawing> {
    let seats = (0..MAX_SEATS).map(|seat| Runner::new(Costume::of(seat)));
    let states = [
        (Aura::Shining, false),
        (Aura::Shining, true),
        (Aura::Threat, true),
        (Aura::Prey, false),
        (Aura::Shielded, false),
    ];
    let states = states.map(|(aura, fierce)| Runner {
        aura,
        fierce,
        ..Runner::new(Costume::of(1))
    });
    let runners = seats.chain(states);
    runners.map(|runner| -> Drawing {
        Box::new(move |canvas, centre, radius| runner.draw(canvas, centre, radius))
    })
}

fn spirits() -> impl Iterator<Item = Drawing> {
    let forms = [Form::Hunter, Form::Resting, Form::Moth { returning: 0.7 }];
    let hunters = forms
        .into_iter()
        .flat_map(|form| (0..4).map(move |index| (index, form, None)));
    let others = [
        (0, Form::Moth { returning: 0.0 }, None),
        (0, Form::Spark, None),
        (1, Form::Hunter, Some(Costume::of(1))),
    ];
    hunters
        .chain(others)
        .map(|(index, form, costume)| -> Drawing {
            let spirit = Spirit {
                form,
                costume,
                ..Spirit::of(GhostKind::of(index))
            };
            Box::new(move |canvas, centre, radius| {
                spirit.draw_light(canvas, Frame::new(centre, radius));
                spirit.draw(canvas, Frame::new(centre, radius));
            })
        })
}

fn items() -> impl Iterator<Item = Drawing> {
    let food = [(Item::Seed, 0.28), (Item::Starfruit, 0.67)].into_iter();
    let items = food.chain((0..8).map(|rank| (Item::Bonus(rank), 0.85)));
    let items = items.chain(
        PickupKind::ALL
            .iter()
            .map(|&kind| (Item::Pickup(kind), 0.7)),
    );
    items.map(|(item, size)| -> Drawing {
        Box::new(move |canvas, centre, radius| item.draw(canvas, centre, radius * size))
    })
}

fn avatars() -> impl Iterator<Item = Drawing> {
    let poses = [
        Pose::Idle,
        Pose::Run,
        Pose::Nibble,
        Pose::Cheer,
        Pose::Sad,
        Pose::Spirit,
    ];
    let posed = (0..)
        .zip(poses)
        .map(|(seat, pose)| Avatar::of(seat).pose(pose).at(0.1));
    let teams = (0..4).map(|team| Avatar::of(4 + team).team(Some(team)));
    let avatars = posed.chain(teams);
    avatars.map(|avatar| -> Drawing {
        Box::new(move |canvas, centre, radius| avatar.draw(canvas, centre, radius))
    })
}
