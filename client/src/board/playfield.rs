//! Draws a game's board, layer by layer, and keeps what must last from frame to frame.

use std::sync::Arc;

use macroquad::math::{Rect, Vec2};
use pacarena_shared::game::{Halt, PrizeKind};
use pacarena_shared::maze::Maze;
use pacarena_shared::units::Seat;

use super::appearance::{costume, game_seconds};
use super::camera::{Camera, Projection};
use super::director::Director;
use super::events::{Event, PlayerEvent, Watcher};
use super::motion::Motion;
use super::particles::{Particles, Shape};
use super::tags::Tags;
use super::walls::Walls;
use super::{actors, food, intents, minimap, water};
use crate::art::draw_confetti;
use crate::paint::Canvas;
use crate::paint::sprites::{GROUND_BLOSSOM, GROUND_LEAF, SPIRITS_SPARK};
use crate::picture::{Picture, centre_of, position};
use crate::theme;
use crate::words;

/// How far in from the stage's edge a larger maze fades, in points.
const FADE: f32 = 20.0;

/// What is kept for as long as one board is played.
pub(super) struct Scenery {
    pub maze: Arc<Maze>,
    pub walls: Walls,
    camera: Camera,
    director: Director,
    particles: Particles,
    watcher: Watcher,
    motions: Vec<Motion>,
    tags: Tags,
}

#[derive(Default)]
pub struct BoardView {
    pub(super) scenery: Option<Scenery>,
}

/// What drawing a frame found out.
pub struct Shown {
    pub projection: Projection,
    pub events: Vec<Event>,
    stage: Rect,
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
        let scenery = self
            .scenery
            .get_or_insert_with(|| Scenery::new(picture.maze));
        let events = scenery.advance(picture, elapsed);
        let (subjects, size) = (scenery.subjects(picture), picture.maze_size());
        let projection = scenery
            .camera
            .aim(canvas.viewport, stage, size, &subjects, elapsed);
        scenery.draw(canvas, &projection, picture, elapsed);
        if !projection.whole {
            draw_frame(canvas, stage);
        }
        if picture.scene.halt == Some(Halt::Cleared) {
            draw_confetti(canvas, stage, game_seconds(picture) * 2.0);
        }
        Shown {
            projection,
            events,
            stage,
        }
    }

    /// Draws the whole maze small, on a card in `area`, after [`draw`](Self::draw) gave `shown`.
    pub fn draw_minimap(&self, canvas: &mut Canvas, area: Rect, picture: &Picture, shown: &Shown) {
        minimap::draw(canvas, area, shown.stage, picture, &shown.projection);
    }
}

/// Softens the edges at which a maze runs on beyond the stage.
fn draw_frame(canvas: &mut Canvas, stage: Rect) {
    let inside = Rect::new(
        stage.x + FADE,
        stage.y + FADE,
        stage.w - 2.0 * FADE,
        stage.h - 2.0 * FADE,
    );
    canvas.vignette(inside, FADE, theme::NIGHT);
}

impl Scenery {
    fn new(maze: &Arc<Maze>) -> Self {
        Self {
            maze: Arc::clone(maze),
            walls: Walls::new(maze),
            camera: Camera::default(),
            director: Director::default(),
            particles: Particles::default(),
            watcher: Watcher::default(),
            motions: Vec::new(),
            tags: Tags::default(),
        }
    }

    fn advance(&mut self, picture: &Picture, elapsed: f32) -> Vec<Event> {
        let players = &picture.scene.players;
        if self.motions.len() != players.len() {
            self.motions = players.iter().map(Motion::new).collect();
        }
        for (motion, player) in self.motions.iter_mut().zip(players) {
            motion.advance(player, elapsed);
        }
        self.particles.advance(picture.scene.tick);
        let events = self.watcher.observe(picture);
        for &event in &events {
            if let Event::Player(seat, event) = event {
                self.decorate(picture, seat, event);
            }
        }
        events
    }

    /// The places that must stay in view: everyone at this machine, or else whoever is followed.
    fn subjects(&mut self, picture: &Picture) -> Vec<Vec2> {
        let mut seats = picture.mine.clone();
        self.tags.watched = None;
        if seats.is_empty() {
            self.tags.watched = picture.followed.or_else(|| self.director.choose(picture));
            seats.extend(self.tags.watched);
        }
        let players = seats.into_iter().filter_map(|seat| picture.player(seat));
        players.map(|player| position(player.place)).collect()
    }

    fn draw(
        &mut self,
        canvas: &mut Canvas,
        projection: &Projection,
        picture: &Picture,
        elapsed: f32,
    ) {
        let level = if picture.has_rivals() {
            1
        } else {
            picture.scene.level
        };
        let biome = self.walls.biome(level.saturating_sub(1));
        self.walls.draw_ground(canvas, projection, biome);
        water::draw(canvas, projection, picture);
        self.walls.draw_hedges(canvas, projection, biome);
        food::draw(canvas, projection, picture);
        intents::draw(canvas, projection, picture);
        self.tags.draw(canvas, projection, picture, elapsed);
        self.particles.draw(canvas, projection);
        actors::draw(canvas, projection, picture, &self.motions);
    }

    fn decorate(&mut self, picture: &Picture, seat: Seat, event: PlayerEvent) {
        let Some(player) = picture.player(seat) else {
            return;
        };
        let (place, coat) = (position(player.place), costume(picture, seat).color);
        let particles = &mut self.particles;
        match event {
            PlayerEvent::Dot => self.motions[usize::from(seat)].nibble = 1.0,
            PlayerEvent::Pellet => {
                particles.add(Shape::Ring(3.5), place, theme::GOLD);
                particles.add(Shape::Burst(SPIRITS_SPARK), place, theme::GOLD);
            }
            PlayerEvent::Joined | PlayerEvent::Comeback => {
                particles.add(Shape::Ring(2.0), place, coat)
            }
            PlayerEvent::Caught(lost) => {
                if player.caught.is_some_and(|capture| capture.flooded) {
                    particles.add(Shape::Ring(2.0), place, theme::SPIRIT);
                } else {
                    particles.add(Shape::Burst(GROUND_LEAF), place, theme::LEAF);
                }
                if lost > 0 && picture.is_featured(seat) {
                    let label = Shape::Label(format!("−{}", words::number(lost)));
                    particles.add(label, place, theme::DANGER);
                }
            }
            PlayerEvent::ExtraLife => {
                particles.add(
                    Shape::Label(words::extra_life().to_string()),
                    place,
                    theme::GOOD,
                );
            }
            PlayerEvent::Prize(prize) => {
                let (sprite, color) = match prize.kind {
                    PrizeKind::Ghost => (SPIRITS_SPARK, theme::MOTH),
                    PrizeKind::Rival(_) => (SPIRITS_SPARK, coat),
                    PrizeKind::Fruit | PrizeKind::Pickup(_) => (GROUND_BLOSSOM, theme::FOOD),
                };
                particles.add(Shape::Burst(sprite), centre_of(prize.tile), color);
                if prize.points > 0 {
                    let label = Shape::Label(format!("+{}", words::number(prize.points)));
                    particles.add(label, centre_of(prize.tile), coat);
                }
            }
            PlayerEvent::TookLead | PlayerEvent::Left => {}
        }
    }
}
