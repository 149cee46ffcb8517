//! One player on the board: its paca, its gauges, and its way underground when it is caught.

use std::f32::consts::PI;

use macroquad::color::WHITE;
use macroquad::math::{Vec2, vec2};
use pacarena_shared::game::{Halt, Role, WASHED_AWAY_TICKS};
use pacarena_shared::scene::{FLASH_TICKS, PlayerView, ScenePhase};
use pacarena_shared::units::{Seat, TICK_RATE, Tick, seconds};

use super::appearance::{aura_of, costume, game_seconds};
use super::motion::Motion;
use crate::art::{Item, Runner, heading};
use crate::paint::sprites::GROUND_HOLE;
use crate::paint::{Canvas, Frame};
use crate::picture::Picture;
use crate::theme::{self, Tint, ease_out, pulse};

/// Radii of the pictures, in tiles.
const PACA_RADIUS: f32 = 0.98;
const SHINING_RADIUS: f32 = 1.1;
const STRIDES_PER_TILE: f32 = 0.6;
/// A caught paca starts, dives into a hole, and the hole closes.
const START_TICKS: f32 = 9.0;
const DIVE_TICKS: f32 = 22.0;
const CLOSING_TICKS: f32 = 24.0;
/// The ring around a shining paca is full with this much power left.
const FULL_POWER: Tick = seconds(6);

pub struct Figure<'a> {
    pub picture: &'a Picture<'a>,
    pub seat: Seat,
    pub player: &'a PlayerView,
    pub motion: Motion,
    /// A tile's width in points.
    pub tile: f32,
}

impl Figure<'_> {
    pub fn draw(&self, canvas: &mut Canvas, centre: Vec2) {
        match (self.player.caught, self.player.role) {
            (Some(capture), Role::Pac) => {
                let age = self.picture.scene.tick.saturating_sub(capture.tick);
                self.draw_bolting(canvas, centre, age as f32, capture.flooded);
            }
            (Some(_), Role::Ghost) => {}
            (None, role) => {
                self.draw_spotlight(canvas, centre);
                if role == Role::Pac {
                    self.draw_paca(canvas, centre);
                }
                self.draw_kept_turn(canvas, centre);
            }
        }
    }

    fn runner(&self) -> Runner {
        Runner {
            body_angle: self.motion.body_angle,
            head_angle: self.motion.head_angle,
            seconds: game_seconds(self.picture),
            ..Runner::new(costume(self.picture, self.seat))
        }
    }

    fn draw_paca(&self, canvas: &mut Canvas, mut centre: Vec2) {
        let (scene, player) = (self.picture.scene, self.player);
        let shines = player.power_ticks > 0;
        let mut runner = Runner {
            nibble: self.motion.nibble,
            fierce: player.dangerous || shines && !self.picture.has_rivals(),
            aura: aura_of(self.picture, player),
            ..self.runner()
        };
        if player.moving {
            runner.stride = ((player.place.x + player.place.y) * STRIDES_PER_TILE * 2.0 * PI).sin();
        } else if scene.halt == Some(Halt::Cleared) || scene.winners.contains(&self.seat) {
            let twirl = 2.0 * PI * ease_out((runner.seconds * 1.2).fract() as f32);
            runner.body_angle += twirl;
            runner.head_angle += twirl + 0.3;
            centre.y -= self.tile * 0.35 * pulse(runner.seconds, 2.4);
        } else {
            runner.head_angle += 0.25 * (self.picture.beat(0.4) - 0.5);
        }
        runner.draw(
            canvas,
            centre,
            self.tile * if shines { SHINING_RADIUS } else { PACA_RADIUS },
        );
        self.draw_gauges(canvas, centre);
    }

    /// What is left of a starfruit, of a pick-up, and of the time before the water wins.
    fn draw_gauges(&self, canvas: &mut Canvas, centre: Vec2) {
        let player = self.player;
        if let Some(boost) = player.boost {
            let orbit =
                Vec2::from_angle((game_seconds(self.picture) * 0.7).fract() as f32 * 2.0 * PI);
            canvas.faded(boost.ticks as f32 / TICK_RATE as f32, |canvas| {
                Item::Pickup(boost.kind).draw(canvas, centre + orbit * self.tile, self.tile * 0.45);
            });
        }
        if player.wet_ticks > 0 {
            let left = 1.0 - player.wet_ticks as f32 / WASHED_AWAY_TICKS as f32;
            canvas.ring(centre, self.tile * 1.02, self.tile * 0.22, theme::DANGER);
            canvas.dial(centre, self.tile * 1.02, self.tile * 0.24, left, WHITE);
        }
        if player.power_ticks > 0 {
            let is_ending = player.power_ticks < FLASH_TICKS;
            let color = if is_ending {
                WHITE.faded(1.0 - 0.6 * self.picture.flash(3.0, 0.0))
            } else {
                theme::GOLD
            };
            let share = player.power_ticks as f32 / FULL_POWER as f32;
            canvas.dial(centre, self.tile * 1.14, self.tile * 0.14, share, color);
        }
    }

    /// One that is `flooded` whirls away with no hole.
    fn draw_bolting(&self, canvas: &mut Canvas, centre: Vec2, age: f32, flooded: bool) {
        let dive = ((age - START_TICKS) / DIVE_TICKS).clamp(0.0, 1.0);
        let closed = ((age - START_TICKS - DIVE_TICKS) / CLOSING_TICKS).max(0.0);
        let hole = ease_out(age / START_TICKS) * (1.0 - closed * closed);
        if hole > 0.0 && !flooded {
            canvas.sprite(GROUND_HOLE, Frame::new(centre, self.tile * 0.85 * hole));
        }
        if dive < 1.0 {
            let mut runner = self.runner();
            runner.stride = (age * 1.3).sin();
            runner.body_angle += dive * 4.0;
            runner.head_angle += dive * 4.6;
            let start = 0.25 * (age.min(START_TICKS) / START_TICKS * PI).sin();
            runner.draw(
                canvas,
                centre,
                self.tile * PACA_RADIUS * (1.0 + start - dive * dive),
            );
        }
    }

    /// A pool of light on my player, and rings that close in whenever it is put somewhere new.
    fn draw_spotlight(&self, canvas: &mut Canvas, centre: Vec2) {
        const PERIOD: Tick = 50;
        if !self.picture.is_featured(self.seat) {
            return;
        }
        let (scene, color) = (self.picture.scene, costume(self.picture, self.seat).color);
        canvas.glow(centre, self.tile * 3.4, color.mixed(WHITE, 0.3).faded(0.26));
        let placed = scene.phase == ScenePhase::Countdown
            || scene.halt == Some(Halt::Ready)
            || self.player.shield_ticks > 0;
        if placed {
            let progress = (scene.tick % PERIOD) as f32 / PERIOD as f32;
            let radius = self.tile * (3.6 - 2.4 * progress);
            canvas.ring(centre, radius, self.tile * 0.14, color.faded(progress));
        }
    }

    fn draw_kept_turn(&self, canvas: &mut Canvas, centre: Vec2) {
        let player = self.player;
        if self.picture.mine.contains(&self.seat) && player.wanted != player.dir && player.moving {
            let ahead = heading(player.wanted) * self.tile;
            for (size, color) in [(0.34, theme::NIGHT), (0.24, WHITE)] {
                let corners = [vec2(-0.5, -1.2), vec2(1.1, 0.0), vec2(-0.5, 1.2)];
                let arrow =
                    corners.map(|corner| centre + ahead.rotate(vec2(1.08, 0.0) + corner * size));
                canvas.polygon(&arrow, color);
            }
        }
    }
}
