//! The playfield: sky, walls, food, actors and the sparks that fly from them.

use std::sync::Arc;

use macroquad::color::WHITE;
use macroquad::math::{IVec2, Rect, Vec2};
use pacarena_shared::game::{Halt, PrizeKind};
use pacarena_shared::maze::{Cell, Maze};
use pacarena_shared::scene::FLASH_TICKS;
use pacarena_shared::units::Tile;

use super::camera::{Camera, Projection};
use super::events::{Event, PlayerEvent, Watcher};
use super::sparks::{Spark, Sparks};
use super::walls::Walls;
use super::{actors, intents};
use crate::art::{Costume, draw_fruit};
use crate::paint::{Canvas, Fill};
use crate::picture::{Picture, centre_of, position};
use crate::theme::{self, Tint};
use crate::words;

/// Radii in tiles.
const DOT_RADIUS: f32 = 0.125;
const PELLET_RADIUS: f32 = 0.36;
const FRUIT_RADIUS: f32 = 0.66;

/// The backdrop of every screen.
pub fn draw_sky(canvas: &mut Canvas) {
    canvas.rect(canvas.viewport.rect(), Fill(theme::NIGHT, theme::DUSK));
}

/// What is kept for as long as one board is played.
pub struct Scenery {
    pub maze: Arc<Maze>,
    pub walls: Walls,
    camera: Camera,
    sparks: Sparks,
    watcher: Watcher,
}

#[derive(Default)]
pub struct BoardView {
    pub scenery: Option<Scenery>,
}

/// What drawing a frame found out.
pub struct Shown {
    pub projection: Projection,
    pub events: Vec<Event>,
    pub palette: usize,
}

impl BoardView {
    /// Draws the game on `stage`, `elapsed` seconds after the last frame.
    pub fn draw(
        &mut self,
        canvas: &mut Canvas,
        picture: &Picture,
        stage: Rect,
        elapsed: f32,
    ) -> Shown {
        self.scenery
            .take_if(|old| !Arc::ptr_eq(&old.maze, picture.maze));
        let scenery = self.scenery.get_or_insert_with(|| Scenery {
            maze: Arc::clone(picture.maze),
            walls: Walls::new(picture.maze),
            camera: Camera::default(),
            sparks: Sparks::default(),
            watcher: Watcher::default(),
        });
        let level = if picture.has_rivals() {
            0
        } else {
            picture.scene.level.saturating_sub(1)
        };
        let palette = scenery.walls.palette(level);
        let projection = scenery.camera.aim(
            canvas.viewport,
            stage,
            picture.maze_size(),
            &subjects(picture),
            elapsed,
        );
        let events = scenery.watcher.observe(picture);
        scenery.sparks.advance(picture.scene.tick);
        for &event in &events {
            celebrate(&mut scenery.sparks, picture, event);
        }

        scenery
            .walls
            .draw(canvas, &projection, palette, shine(picture));
        draw_food(canvas, &projection, picture);
        draw_prize(canvas, &projection, picture);
        intents::draw(canvas, &projection, picture);
        actors::draw(canvas, &projection, picture);
        scenery.sparks.draw(canvas, &projection);
        Shown {
            projection,
            events,
            palette,
        }
    }
}

/// The places that must stay in view: everyone at this machine, or else whoever is followed.
fn subjects(picture: &Picture) -> Vec<Vec2> {
    let guests = picture
        .mine
        .iter()
        .skip(1)
        .filter_map(|&seat| picture.player(seat));
    picture
        .subject()
        .into_iter()
        .chain(guests)
        .map(|player| position(player.place))
        .collect()
}

fn shine(picture: &Picture) -> f32 {
    if picture.scene.halt == Some(Halt::Cleared) {
        picture.flash(2.5, 0.4)
    } else {
        0.0
    }
}

fn draw_food(canvas: &mut Canvas, projection: &Projection, picture: &Picture) {
    let (first, last) = projection.visible_tiles(canvas.viewport.rect());
    let (first, last) = (
        first.max(IVec2::ZERO),
        last.min(picture.maze_size().as_ivec2() - 1),
    );
    let in_view = (first.y..=last.y)
        .flat_map(|y| (first.x..=last.x).map(move |x| Tile::new(x as u8, y as u8)));
    let blink = picture.flash(2.0, 0.7);
    for tile in in_view.filter(|&tile| picture.scene.food.contains(tile)) {
        let centre = projection.project(centre_of(tile));
        if picture.maze.cell(tile) == Cell::Power {
            canvas.glow(
                centre,
                projection.tile * 1.5,
                theme::AMBER.faded(0.2 + 0.4 * blink),
            );
            let radius = projection.tile * PELLET_RADIUS * (0.8 + 0.2 * blink);
            canvas.disc(centre, radius, theme::GOLD.mixed(WHITE, 0.4 + 0.6 * blink));
        } else {
            canvas.disc(centre, projection.tile * DOT_RADIUS, theme::FOOD);
        }
    }
}

fn draw_prize(canvas: &mut Canvas, projection: &Projection, picture: &Picture) {
    let Some(prize) = picture.scene.fruit else {
        return;
    };
    let centre = projection.project(centre_of(prize.tile) - Vec2::Y * 0.14 * picture.beat(1.2));
    let leaving = if prize.ticks < FLASH_TICKS {
        picture.flash(2.5, 0.5)
    } else {
        0.0
    };
    canvas.faded(1.0 - 0.6 * leaving, |canvas| {
        canvas.glow(centre, projection.tile * 2.0, theme::PINK.faded(0.35));
        draw_fruit(
            canvas,
            centre,
            projection.tile * FRUIT_RADIUS,
            prize.fruit.kind.into(),
        );
    });
}

fn celebrate(sparks: &mut Sparks, picture: &Picture, event: Event) {
    let Event::Player(seat, what) = event else {
        return;
    };
    let Some(player) = picture.player(seat) else {
        return;
    };
    let (place, color) = (position(player.place), Costume::of(seat).color);
    match what {
        PlayerEvent::Pellet => sparks.add(Spark::Ring(3.5), place, color),
        PlayerEvent::Joined | PlayerEvent::Comeback => sparks.add(Spark::Ring(2.0), place, color),
        PlayerEvent::Caught(lost) => {
            sparks.add(Spark::Burst, place, color);
            if lost > 0 && picture.is_featured(seat) {
                sparks.add(
                    Spark::Points(format!("−{}", words::grouped(lost))),
                    place,
                    theme::DANGER,
                );
            }
        }
        PlayerEvent::ExtraLife => {
            sparks.add(Spark::Points("Extra life".into()), place, theme::GOOD)
        }
        PlayerEvent::Prize(prize) => {
            let crumbs = match prize.kind {
                PrizeKind::Ghost => theme::FRIGHT.mixed(WHITE, 0.4),
                PrizeKind::Fruit => theme::PINK,
                PrizeKind::Rival(_) | PrizeKind::Pickup(_) => WHITE,
            };
            sparks.add(Spark::Burst, centre_of(prize.tile), crumbs);
            sparks.add(
                Spark::Points(format!("+{}", words::grouped(prize.points))),
                centre_of(prize.tile),
                color,
            );
        }
        PlayerEvent::Dot | PlayerEvent::TookLead | PlayerEvent::Left => {}
    }
}
