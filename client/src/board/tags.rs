//! Name tags, the marker over one's own player, and the leader's crown.
//!
//! They are drawn under the actors, so none can hide one. A tag also moves to the other side of its
//! player when an actor or a more important tag is in its way, and is left out if both sides are taken.

use macroquad::math::{Rect, Vec2, vec2};
use pacarena_shared::units::Seat;

use super::actors::SPIRIT_RADIUS;
use super::appearance::{costume, spirits};
use super::camera::Projection;
use crate::art::{Icon, draw_crown, draw_team_mark};
use crate::paint::{Canvas, Style, around};
use crate::picture::{Picture, position};
use crate::theme::{self, Tint};
use crate::words;

/// In points.
const HEIGHT: f32 = 16.0;
const PADDING: f32 = 6.0;
const MARK_WIDTH: f32 = 14.0;
const POINTER: f32 = 5.0;
const WIDEST_NAME: f32 = 120.0;
/// From a player's centre to its tag, in tiles.
const DISTANCE: f32 = 0.95;
const SHINING_DISTANCE: f32 = 1.4;
const PACA_HALF_WIDTH: f32 = 0.55;
/// With tiles smaller than this many points, or in a crowd, only people are named.
const NAMED_BOTS_TILE: f32 = 16.0;
const FADE_SECONDS: f32 = 0.15;
/// A tag below its player goes back above only after this long, so that it does not jitter.
const BELOW_SECONDS: f32 = 0.8;
const NAME: Style = Style::new(theme::TINY, theme::NIGHT).within(WIDEST_NAME);

#[derive(Default)]
pub struct Tags {
    /// The player whom the camera chose to follow, who is named even in a crowd.
    pub watched: Option<Seat>,
    states: Vec<State>,
}

#[derive(Clone, Copy, Default)]
struct State {
    /// How much longer it stays below its player.
    below_seconds: f32,
    opacity: f32,
}

pub struct Tag {
    pub area: Rect,
    seat: Seat,
    name: String,
    crowned: bool,
    team: Option<u8>,
    /// Whether the host has given it a handicap.
    is_helped: bool,
    /// The centre of its player.
    owner: Vec2,
    shines: bool,
}

impl Tags {
    /// Finds a free place for each tag that has one, the most important first.
    pub fn place(
        &mut self,
        canvas: &mut Canvas,
        projection: &Projection,
        picture: &Picture,
        elapsed: f32,
    ) -> Vec<Tag> {
        self.states
            .resize(picture.scene.players.len(), State::default());
        let body = |place, radius| {
            around(
                projection.project(position(place)),
                projection.tile * radius,
            )
        };
        let mut taken: Vec<Rect> = spirits(picture)
            .iter()
            .map(|(place, _)| body(*place, SPIRIT_RADIUS))
            .collect();
        let pacas = picture
            .scene
            .players
            .iter()
            .filter(|player| player.caught.is_none());
        let pacas: Vec<Rect> = pacas
            .map(|player| body(player.place, PACA_HALF_WIDTH))
            .collect();
        let (window, mut placed) = (canvas.visible(), Vec::new());
        for mut tag in wanted(canvas, projection, picture, self.watched) {
            let state = &mut self.states[usize::from(tag.seat)];
            state.below_seconds -= elapsed;
            let stays_below = state.below_seconds > 0.0;
            // One's own marker is worth more than a tidy board.
            let pacas = if picture.is_featured(tag.seat) {
                &[]
            } else {
                &pacas[..]
            };
            let is_free = |&(_, area): &(bool, Rect)| {
                area.top() >= window.top()
                    && area.bottom() <= window.bottom()
                    && !taken.iter().chain(pacas).any(|other| other.overlaps(&area))
            };
            let sides = [stays_below, !stays_below]
                .map(|below| (below, tag.beside(below, projection.tile, window)));
            let Some((below, area)) = sides.into_iter().find(is_free) else {
                state.opacity = 0.0;
                continue;
            };
            if below != stays_below {
                state.below_seconds = if below { BELOW_SECONDS } else { 0.0 };
            }
            state.opacity += elapsed / FADE_SECONDS;
            tag.area = area;
            taken.push(area);
            placed.push(tag);
        }
        placed
    }

    pub fn draw(
        &mut self,
        canvas: &mut Canvas,
        projection: &Projection,
        picture: &Picture,
        elapsed: f32,
    ) {
        for tag in self.place(canvas, projection, picture, elapsed) {
            let opacity = self.states[usize::from(tag.seat)].opacity;
            canvas.faded(opacity, |canvas| tag.draw(canvas, picture));
        }
    }
}

/// The tags of the players in view: mine, then people's, then bots'.
fn wanted(
    canvas: &mut Canvas,
    projection: &Projection,
    picture: &Picture,
    watched: Option<Seat>,
) -> Vec<Tag> {
    let names_bots = projection.tile >= NAMED_BOTS_TILE && !picture.is_crowd();
    let leader = picture.leader();
    let mut by_importance: [Vec<Tag>; 3] = Default::default();
    for (seat, player) in picture.players() {
        let (member, owner) = (
            picture.member(seat),
            projection.project(position(player.place)),
        );
        if player.caught.is_some() || !canvas.visible().contains(owner) {
            continue;
        }
        let (importance, name) = match seat {
            _ if picture.mine == [seat] => (0, words::you().to_uppercase()),
            _ if picture.is_featured(seat) => (0, member.name.to_owned()),
            _ if !member.bot || watched == Some(seat) && !projection.whole => {
                (1, member.name.to_owned())
            }
            _ if names_bots => (2, member.name.to_owned()),
            _ => (2, String::new()),
        };
        let (crowned, team) = (
            leader == Some(seat),
            picture.scene.team(seat).filter(|_| !name.is_empty()),
        );
        let is_helped = player.handicap > 0;
        let marks = f32::from(u8::from(crowned) + u8::from(team.is_some()) + u8::from(is_helped))
            * MARK_WIDTH;
        let width = match name.as_str() {
            "" => marks,
            name => marks + canvas.text_width(name, NAME).min(WIDEST_NAME) + 2.0 * PADDING,
        };
        if width > 0.0 {
            let area = Rect::new(0.0, 0.0, width, HEIGHT);
            by_importance[importance].push(Tag {
                area,
                seat,
                name,
                crowned,
                team,
                is_helped,
                owner,
                shines: player.power_ticks > 0,
            });
        }
    }
    by_importance.into_iter().flatten().collect()
}

impl Tag {
    fn beside(&self, below: bool, tile: f32, window: Rect) -> Rect {
        let distance = if self.shines {
            SHINING_DISTANCE
        } else {
            DISTANCE
        };
        let gap = tile * distance + POINTER;
        let x = (self.owner.x - self.area.w / 2.0)
            .min(window.right() - self.area.w)
            .max(window.left());
        let y = self.owner.y + if below { gap } else { -gap - HEIGHT };
        Rect { x, y, ..self.area }
    }

    fn draw(&self, canvas: &mut Canvas, picture: &Picture) {
        let (area, coat) = (self.area, costume(picture, self.seat).color);
        let is_featured = picture.is_featured(self.seat);
        let mut pen = vec2(area.x, area.center().y);
        if is_featured {
            let toward = (self.owner.y - pen.y).signum();
            let base = vec2(self.owner.x, pen.y + toward * (HEIGHT / 2.0 - 1.0));
            let pointer = [vec2(-1.0, 0.0), vec2(1.0, 0.0), vec2(0.0, toward * 1.2)];
            canvas.polygon(&pointer.map(|corner| base + corner * POINTER), coat);
        }
        if !self.name.is_empty() {
            canvas.rounded(
                area,
                HEIGHT,
                if is_featured {
                    coat
                } else {
                    theme::NIGHT.faded(0.72)
                },
            );
            pen.x += PADDING;
        }
        if self.crowned {
            draw_crown(canvas, pen + vec2(5.5, 0.0), 7.0);
            pen.x += MARK_WIDTH;
        }
        if let Some(team) = self.team {
            draw_team_mark(canvas, pen + vec2(5.5, 0.0), 6.5, team);
            pen.x += MARK_WIDTH;
        }
        let mut style = NAME;
        style.color = if is_featured { theme::NIGHT } else { coat };
        if self.is_helped {
            Icon::Leaf.draw(canvas, pen + vec2(5.5, 0.0), 5.0, style.color);
            pen.x += MARK_WIDTH;
        }
        canvas.text(&self.name, pen, style);
    }
}
