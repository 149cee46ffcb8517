//! The things of the board, at rest, as the board, the help and the feed show them.

use macroquad::math::Vec2;
use pacarena_shared::game::{GhostKind, PickupKind};

use super::spirit::{Form, Spirit};
use crate::paint::sprites::*;
use crate::paint::{Canvas, Frame};

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Item {
    Seed,
    Starfruit,
    Moth,
    /// By rank, from the Brazil nut to the honeycomb.
    Bonus(usize),
    /// By a ghost's index: the jaguar, owl, bat and viper, and round again.
    Hunter(usize),
    Pickup(PickupKind),
}

impl Item {
    pub fn draw(self, canvas: &mut Canvas, centre: Vec2, radius: f32) {
        let frame = Frame::new(centre, radius);
        match self {
            Item::Seed => canvas.sprite(FOOD_SEED, frame.turned(0.6).scaled(0.8)),
            Item::Starfruit => canvas.sprite(FOOD_STARFRUIT, frame),
            Item::Bonus(rank) => canvas.sprite(FOOD_BONUS[rank % FOOD_BONUS.len()], frame),
            Item::Hunter(index) => Spirit::of(GhostKind::of(index)).draw(canvas, frame),
            Item::Pickup(PickupKind::Chilli) => canvas.sprite(PICKUPS_CHILLI, frame),
            Item::Pickup(PickupKind::Fern) => canvas.sprite(PICKUPS_FERN, frame),
            Item::Pickup(PickupKind::Firefly) => canvas.sprite(PICKUPS_FIREFLY, frame),
            Item::Pickup(PickupKind::Pod) => canvas.sprite(PICKUPS_POD, frame),
            Item::Moth => {
                let form = Form::Moth { returning: 0.0 };
                Spirit {
                    form,
                    ..Spirit::of(GhostKind::Jaguar)
                }
                .draw(canvas, frame);
            }
        }
    }
}
