//! The pacas and the spirits on the board. Spirits come last, so that nothing ever hides one.

use std::f32::consts::PI;

use macroquad::color::WHITE;
use macroquad::math::{Vec2, vec2};
use pacarena_shared::game::{GhostKind, Halt, Role, WASHED_AWAY_TICKS};
use pacarena_shared::scene::{FLASH_TICKS, GhostMode, Place, PlayerView, ScenePhase};
use pacarena_shared::units::{Seat, TICK_RATE, Tick, seconds};

use super::camera::Projection;
use super::motion::Motion;
use crate::art::{Aura, Costume, Form, Item, Runner, Spirit, heading};
use crate::paint::sprites::GROUND_HOLE;
use crate::paint::{Canvas, Frame, around};
use crate::picture::{Picture, position};
use crate::theme::{self, Tint, ease_out, pulse};

/// Radii of the pictures, in tiles.
const PACA_RADIUS: f32 = 0.98;
const SHINING_RADIUS: f32 = 1.1;
pub const SPIRIT_RADIUS: f32 = 0.94;
/// How far an actor's light can reach, in tiles.
const REACH: f32 = 4.0;

const STRIDES_PER_TILE: f32 = 0.6;
/// A caught paca starts, dives into a hole, and the hole closes.
const START_TICKS: f32 = 9.0;
const DIVE_TICKS: f32 = 22.0;
const CLOSING_TICKS: f32 = 24.0;
/// The ring around a shining paca is full with this much power left.
const FULL_POWER: Tick = seconds(6);

pub fn draw(canvas: &mut Canvas, projection: &Projection, picture: &Picture, motions: &[Motion]) {
    let mut each_showing = |place: Place, draw: &dyn Fn(&mut Canvas, Vec2)| {
        for (position, opacity) in showings(position(place), picture.maze_size()) {
            let centre = projection.project(position);
            if around(centre, REACH * projection.tile).overlaps(&canvas.visible()) {
                canvas.faded(opacity, |canvas| draw(canvas, centre));
            }
        }
    };
    let spirits = spirits(picture);
    let frame = |centre| Frame::new(centre, projection.tile * SPIRIT_RADIUS);
    for (place, spirit) in &spirits {
        each_showing(*place, &|canvas, centre| {
            spirit.draw_light(canvas, frame(centre))
        });
    }
    // Mine come after the others, so that no rival hides them.
    for featured in [false, true] {
        for ((seat, player), &motion) in picture.players().zip(motions) {
            if picture.is_featured(seat) == featured {
                let tile = projection.tile;
                let figure = Figure {
                    picture,
                    seat,
                    player,
                    motion,
                    tile,
                };
                each_showing(player.place, &|canvas, centre| figure.draw(canvas, centre));
            }
        }
    }
    for (place, spirit) in &spirits {
        each_showing(*place, &|canvas, centre| spirit.draw(canvas, frame(centre)));
    }
}

/// Where an actor shows, and how strongly. In a tunnel it fades out of one mouth and into the other.
pub fn showings(position: Vec2, maze_size: Vec2) -> impl Iterator<Item = (Vec2, f32)> {
    let beyond = position - position.clamp(Vec2::ZERO, maze_size - 1.0);
    let gone = beyond.abs().max_element();
    let outward = Vec2::select(beyond.cmpeq(Vec2::ZERO), Vec2::ZERO, beyond.signum());
    let showings = [
        (position, 1.0 - gone),
        (position - outward * maze_size, gone),
    ];
    showings.into_iter().filter(|&(_, opacity)| opacity > 0.0)
}

pub fn costume(picture: &Picture, seat: Seat) -> Costume {
    Costume::of(seat).in_team(picture.scene.team(seat))
}

/// Every spirit on the board: the game's own, and the players who are out.
pub fn spirits(picture: &Picture) -> Vec<(Place, Spirit)> {
    let mut spirits = Vec::new();
    if picture.scene.halt == Some(Halt::Cleared) {
        return spirits;
    }
    let spirit = |index: usize, dir, form| Spirit {
        form,
        heading: heading(dir),
        seconds: game_seconds(picture) + index as f64 * 0.31,
        ..Spirit::of(GhostKind::of(index))
    };
    for (index, ghost) in picture.scene.ghosts.iter().enumerate() {
        let form = form_of(ghost.mode, ghost.fright_ticks);
        spirits.push((ghost.place, spirit(index, ghost.dir, form)));
    }
    for (seat, player) in picture.players() {
        if player.role == Role::Ghost && player.caught.is_none() {
            let form = match player.fright_ticks {
                0 if player.dangerous => Form::Hunter,
                0 => Form::Resting,
                left => form_of(GhostMode::Frightened, left),
            };
            let costume = Some(costume(picture, seat));
            spirits.push((
                player.place,
                Spirit {
                    costume,
                    ..spirit(seat.into(), player.dir, form)
                },
            ));
        }
    }
    spirits
}

pub fn form_of(mode: GhostMode, fright_ticks: Tick) -> Form {
    match mode {
        GhostMode::Eaten => Form::Spark,
        GhostMode::Home => Form::Resting,
        GhostMode::Scatter | GhostMode::Chase => Form::Hunter,
        GhostMode::Frightened => Form::Moth {
            returning: FLASH_TICKS.saturating_sub(fright_ticks) as f32 / FLASH_TICKS as f32,
        },
    }
}

/// What a paca means to the one player at this machine, or else to anyone.
pub fn aura_of(picture: &Picture, player: &PlayerView) -> Aura {
    let viewer = match picture.mine[..] {
        [seat] if picture.has_rivals() => picture.player(seat).map(PlayerView::stance),
        _ => None,
    };
    let stance = player.stance();
    if player.power_ticks > 0 {
        let threatens = viewer.is_some_and(|me| stance.catches(me));
        if threatens {
            Aura::Threat
        } else {
            Aura::Shining
        }
    } else if player.shield_ticks > 0 {
        Aura::Shielded
    } else if viewer.is_some_and(|me| me.role == Role::Pac && me.catches(stance)) {
        Aura::Prey
    } else {
        Aura::None
    }
}

/// The game's clock, so that what moves by it stops when the game does.
pub fn game_seconds(picture: &Picture) -> f64 {
    f64::from(picture.scene.tick) / f64::from(TICK_RATE)
}

/// One player, at a scale.
struct Figure<'a> {
    picture: &'a Picture<'a>,
    seat: Seat,
    player: &'a PlayerView,
    motion: Motion,
    tile: f32,
}

impl Figure<'_> {
    fn draw(&self, canvas: &mut Canvas, centre: Vec2) {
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
