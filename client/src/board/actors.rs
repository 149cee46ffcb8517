//! The Pac-Men and ghosts on the board, with their auras and name tags.

use std::f32::consts::PI;

use macroquad::color::WHITE;
use macroquad::math::{Rect, Vec2, vec2};
use pacarena_shared::game::{Halt, Role};
use pacarena_shared::scene::{FLASH_TICKS, GhostMode, Place, PlayerView, ScenePhase};
use pacarena_shared::units::{Seat, Tick, seconds};

use super::camera::Projection;
use crate::art::{Costume, GhostFace, GhostSprite, Icon, PacSprite, ghost_color, heading};
use crate::paint::{Canvas, Style};
use crate::picture::{Picture, position};
use crate::theme::{self, Tint};
use crate::ui::Cut;

/// Sizes in tiles.
const RADIUS: f32 = 0.66;
const POWERED_RADIUS: f32 = 0.8;
const TAG_HEIGHT: f32 = 1.1;
/// How far beyond the window an actor's glow and tag can reach.
const REACH: f32 = 4.0;

const CHOMPS_PER_TILE: f32 = 0.55;
/// A mouth with teeth closes no further than this, so that they always show.
const FANGED_GAPE: f32 = 0.5;
const RIPPLE_TICKS: Tick = 20;
/// A caught Pac-Man stands stunned, then folds away.
const STUN_TICKS: f32 = 10.0;
const FOLD_TICKS: f32 = 44.0;
/// The ring around a powered Pac-Man is full with this much power left.
const FULL_POWER: Tick = seconds(6);
/// With tiles smaller than this many points, or in a crowd, only people are named.
const NAMED_BOTS_TILE: f32 = 16.0;

pub fn draw(canvas: &mut Canvas, projection: &Projection, picture: &Picture) {
    let mut each_showing = |place: Place, draw: &dyn Fn(&mut Canvas, Vec2)| {
        let window = canvas
            .viewport
            .rect()
            .inset(-REACH * projection.tile, -REACH * projection.tile);
        for (position, opacity) in showings(position(place), picture.maze_size()) {
            if window.contains(projection.project(position)) {
                canvas.faded(opacity, |canvas| draw(canvas, projection.project(position)));
            }
        }
    };
    // Mine come last, so that nothing hides them.
    let mut players: Vec<_> = picture.players().collect();
    players.sort_unstable_by_key(|&(seat, _)| (picture.is_featured(seat), seat));
    if picture.scene.halt != Some(Halt::Cleared) {
        for (index, ghost) in picture.scene.ghosts.iter().enumerate() {
            each_showing(ghost.place, &|canvas, centre| {
                draw_ghost(canvas, centre, projection.tile, picture, index)
            });
        }
    }
    for &(seat, player) in &players {
        let figure = Figure {
            picture,
            seat,
            player,
            tile: projection.tile,
        };
        each_showing(player.place, &|canvas, centre| figure.draw(canvas, centre));
    }
    let leader = picture.leader();
    for &(seat, player) in players.iter().filter(|(_, player)| player.caught.is_none()) {
        let figure = Figure {
            picture,
            seat,
            player,
            tile: projection.tile,
        };
        each_showing(player.place, &|canvas, centre| {
            figure.draw_tag(canvas, centre, leader == Some(seat))
        });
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

fn draw_ghost(canvas: &mut Canvas, centre: Vec2, tile: f32, picture: &Picture, index: usize) {
    let ghost = &picture.scene.ghosts[index];
    let sprite = GhostSprite {
        face: ghost_face(picture, ghost.mode, ghost.fright_ticks),
        dir: ghost.dir,
        ripple: ripple(picture),
        ..GhostSprite::portrait(ghost_color(index))
    };
    let resting = ghost.mode == GhostMode::Home;
    let bob = if resting {
        (picture.beat(1.5) - 0.5) * 0.3 * tile
    } else {
        0.0
    };
    draw_lit_ghost(canvas, &sprite, centre + vec2(0.0, bob), tile, resting);
}

/// A ghost that cannot catch anyone just now is dimmed.
fn draw_lit_ghost(
    canvas: &mut Canvas,
    sprite: &GhostSprite,
    centre: Vec2,
    tile: f32,
    dimmed: bool,
) {
    if !dimmed {
        canvas.glow(centre, tile * 1.9, sprite.shade().faded(0.42));
    }
    canvas.faded(if dimmed { 0.72 } else { 1.0 }, |canvas| {
        sprite.draw(canvas, centre, tile * RADIUS)
    });
}

pub fn ghost_face(picture: &Picture, mode: GhostMode, fright_ticks: Tick) -> GhostFace {
    match mode {
        GhostMode::Eaten => GhostFace::Eyes,
        GhostMode::Home | GhostMode::Scatter | GhostMode::Chase => GhostFace::Hunting,
        GhostMode::Frightened if fright_ticks > FLASH_TICKS => {
            GhostFace::Frightened { paleness: 0.0 }
        }
        GhostMode::Frightened => GhostFace::Frightened {
            paleness: (picture.flash(2.5, 0.55) * 3.0 - 1.0).clamp(0.0, 1.0),
        },
    }
}

/// The nearest middle for a label of this width at which none of it is cut off.
fn inside_window(canvas: &Canvas, middle: Vec2, width: f32) -> Vec2 {
    let margin = vec2(width / 2.0, 8.0);
    middle.min(canvas.viewport.size - margin).max(margin)
}

fn ripple(picture: &Picture) -> f32 {
    (picture.scene.tick % RIPPLE_TICKS) as f32 / RIPPLE_TICKS as f32
}

/// One player, at a scale.
struct Figure<'a> {
    picture: &'a Picture<'a>,
    seat: Seat,
    player: &'a PlayerView,
    tile: f32,
}

impl Figure<'_> {
    fn draw(&self, canvas: &mut Canvas, centre: Vec2) {
        match (self.player.caught, self.player.role) {
            (Some(capture), Role::Pac) if self.picture.scene.tick >= capture.tick => {
                let age = (self.picture.scene.tick - capture.tick) as f32;
                let progress = (age - STUN_TICKS) / FOLD_TICKS;
                PacSprite::portrait(self.seat).draw_dying(
                    canvas,
                    centre,
                    self.tile * RADIUS,
                    progress,
                );
            }
            (Some(_), _) => {}
            (None, role) => {
                self.draw_spotlight(canvas, centre);
                match role {
                    Role::Pac => self.draw_pac(canvas, centre),
                    Role::Ghost => self.draw_haunting(canvas, centre),
                }
                self.draw_rings(canvas, centre);
            }
        }
    }

    /// The lone Pac-Man at this machine, if this is its rival: the two can eat each other.
    fn viewer(&self) -> Option<&PlayerView> {
        let [seat] = self.picture.mine[..] else {
            return None;
        };
        let me = self.picture.player(seat)?;
        (seat != self.seat && me.role == Role::Pac && self.picture.has_rivals()).then_some(me)
    }

    fn draw_pac(&self, canvas: &mut Canvas, centre: Vec2) {
        let (player, powered) = (self.player, self.player.power_ticks > 0);
        let mut sprite = PacSprite {
            dir: player.dir,
            fanged: player.dangerous || powered && !self.picture.has_rivals(),
            ..PacSprite::portrait(self.seat)
        };
        if player.moving {
            sprite.gape = ((player.place.x + player.place.y) * CHOMPS_PER_TILE * PI)
                .sin()
                .abs();
        }
        if sprite.fanged {
            sprite.gape = FANGED_GAPE + (1.0 - FANGED_GAPE) * sprite.gape;
        }
        let (reach, strength) = if powered { (2.8, 0.6) } else { (1.8, 0.3) };
        let threat = powered && self.viewer().is_some_and(|me| me.power_ticks == 0);
        let aura = if threat {
            theme::DANGER
        } else {
            sprite.costume.color.faded(strength)
        };
        canvas.glow(centre, self.tile * reach, aura);
        if !powered
            && player.shield_ticks == 0
            && self.viewer().is_some_and(|me| me.power_ticks > 0)
        {
            canvas.glow(centre, self.tile * 2.2, theme::FRIGHT);
            canvas.ring(
                centre,
                self.tile * 0.98,
                self.tile * 0.14,
                theme::FRIGHT.mixed(WHITE, 0.25),
            );
        }
        sprite.draw(
            canvas,
            centre,
            self.tile * if powered { POWERED_RADIUS } else { RADIUS },
        );
    }

    fn draw_haunting(&self, canvas: &mut Canvas, centre: Vec2) {
        let (player, costume) = (self.player, Costume::of(self.seat));
        let mode = if player.fright_ticks > 0 {
            GhostMode::Frightened
        } else {
            GhostMode::Chase
        };
        let sprite = GhostSprite {
            color: costume.color,
            face: ghost_face(self.picture, mode, player.fright_ticks),
            dir: player.dir,
            ripple: ripple(self.picture),
            costume: Some(costume),
        };
        draw_lit_ghost(
            canvas,
            &sprite,
            centre,
            self.tile,
            mode == GhostMode::Chase && !player.dangerous,
        );
    }

    /// Rings that close in on my player whenever it has just been put somewhere new.
    fn draw_spotlight(&self, canvas: &mut Canvas, centre: Vec2) {
        const PERIOD: Tick = 50;
        let scene = self.picture.scene;
        let placed = scene.phase == ScenePhase::Countdown
            || scene.halt == Some(Halt::Ready)
            || self.player.shield_ticks > 0;
        if placed && self.picture.mine.contains(&self.seat) {
            let color = Costume::of(self.seat).color;
            let progress = (scene.tick % PERIOD) as f32 / PERIOD as f32;
            canvas.glow(centre, self.tile * 4.0, color.faded(0.35));
            canvas.ring(
                centre,
                self.tile * (3.6 - 2.6 * progress),
                self.tile * 0.14,
                color.faded(progress),
            );
        }
    }

    fn draw_rings(&self, canvas: &mut Canvas, centre: Vec2) {
        let (player, tile) = (self.player, self.tile);
        if player.shield_ticks > 0 {
            canvas.disc(centre, tile * 1.05, theme::CYAN.faded(0.16));
            canvas.ring(
                centre,
                tile * 1.05,
                tile * 0.08,
                theme::CYAN.mixed(WHITE, 0.5).faded(0.85),
            );
        }
        if player.power_ticks > 0 {
            let color = if player.power_ticks < FLASH_TICKS {
                theme::DANGER
            } else {
                WHITE
            };
            canvas.dial(
                centre,
                tile * 1.16,
                tile * 0.12,
                player.power_ticks as f32 / FULL_POWER as f32,
                color,
            );
        }
        if self.picture.mine.contains(&self.seat) && player.wanted != player.dir && player.moving {
            let (ahead, aside) = (
                heading(player.wanted) * tile,
                heading(player.wanted).perp() * tile * 0.26,
            );
            let arrow = [
                centre + ahead * 0.98 - aside,
                centre + ahead * 1.3,
                centre + ahead * 0.98 + aside,
            ];
            canvas.polygon(&arrow, WHITE);
        }
    }

    fn draw_tag(&self, canvas: &mut Canvas, centre: Vec2, leads: bool) {
        let (member, color) = (self.picture.member(self.seat), Costume::of(self.seat).color);
        let mut anchor = centre - vec2(0.0, self.tile * TAG_HEIGHT + 7.0);
        if self.picture.is_featured(self.seat) {
            let label = if self.picture.mine == [self.seat] {
                "YOU"
            } else {
                member.name
            };
            let style = Style::new(theme::TINY, theme::NIGHT).centred().spaced(0.05);
            let width = canvas.text_width(label, style) + 12.0;
            anchor.y -= 5.0;
            let middle = inside_window(canvas, anchor, width);
            let pill = Rect::new(middle.x - width / 2.0, middle.y - 8.0, width, 16.0);
            canvas.polygon(
                &[vec2(-5.0, 7.0), vec2(5.0, 7.0), vec2(0.0, 13.0)].map(|corner| anchor + corner),
                color,
            );
            canvas.rounded(pill, pill.h, color);
            canvas.text(label, middle, style);
            anchor.y -= 16.0;
        } else if !member.name.is_empty()
            && (!member.bot || self.tile >= NAMED_BOTS_TILE && !self.picture.is_crowd())
        {
            let style = Style::new(theme::TINY, color).centred().outlined();
            if canvas.viewport.rect().contains(centre) {
                let width = canvas.text_width(member.name, style);
                canvas.text(member.name, inside_window(canvas, anchor, width), style);
            }
            anchor.y -= 13.0;
        }
        if leads {
            Icon::Crown.draw(canvas, anchor, 7.0, theme::GOLD);
        }
    }
}
