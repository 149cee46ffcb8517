//! The latest news, a line each.

use std::collections::VecDeque;

use macroquad::color::Color;
use macroquad::math::Rect;
use pacarena_shared::game::PrizeKind;
use pacarena_shared::units::Seat;

use crate::art::{Avatar, player_color};
use crate::board::events::{Event, PlayerEvent};
use crate::picture::Picture;
use crate::theme::{self, Tint, ease_out};
use crate::ui::{Cut, GAP, Ui};
use crate::words::{self, Text};

const MAX_LINES: usize = 6;
const LIFE_SECONDS: f32 = 15.0;
const PORTRAIT_WIDTH: f32 = 18.0;
/// A moth worth less is too common to be news.
const NOTABLE_MOTH_POINTS: u32 = 800;

struct Line {
    avatar: Avatar,
    ink: Color,
    news: Text,
    age: f32,
}

#[derive(Default)]
pub struct Feed(VecDeque<Line>);

impl Feed {
    pub fn tell(&mut self, event: Event, picture: &Picture) {
        let Event::Player(seat, what) = event else {
            return;
        };
        let is_wanted = match what {
            PlayerEvent::TookLead | PlayerEvent::Joined => true,
            PlayerEvent::Prize(prize) => {
                matches!(prize.kind, PrizeKind::Rival(victim) if picture.is_featured(victim))
            }
            _ => false,
        };
        if (is_wanted || picture.is_featured(seat) || !picture.is_crowd())
            && let Some(news) = news(picture, seat, what)
        {
            self.0.truncate(MAX_LINES - 1);
            self.0.push_front(Line {
                avatar: Avatar::of(seat).team(picture.team(seat)),
                ink: player_color(seat, picture.team(seat)).mixed(theme::TEXT, 0.45),
                news,
                age: 0.0,
            });
        }
    }

    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    pub fn draw(&mut self, ui: &mut Ui, area: Rect) {
        self.0.retain(|line| line.age < LIFE_SECONDS);
        let text_width = area.w - PORTRAIT_WIDTH - 3.0 * GAP;
        let mut top = area.y;
        for line in &mut self.0 {
            line.age += ui.elapsed;
            let style = ui.style(theme::SMALL, line.ink);
            let arrived = ease_out(line.age * 4.0);
            let height = ui.text_height(&line.news, text_width, style) + 12.0;
            let row = Rect::new(area.x, top, area.w, height);
            if area.encloses(row) {
                let opacity = arrived.min(LIFE_SECONDS - line.age);
                ui.canvas.faded(opacity, |canvas| {
                    canvas.rounded(row, 10.0, theme::PANEL.faded(0.85));
                    let mut room = row.inset(GAP, 0.0);
                    (line.avatar).draw(canvas, room.cut_left(PORTRAIT_WIDTH).center(), 9.0);
                    canvas.paragraph(&line.news, room, style);
                });
            }
            top += (height + GAP / 2.0) * arrived;
        }
    }
}

fn news(picture: &Picture, seat: Seat, what: PlayerEvent) -> Option<Text> {
    let name = picture.member(seat).name;
    let caught = picture.player(seat)?.caught;
    let by_rival = caught.is_some_and(|capture| capture.by.is_some());
    Some(match what {
        PlayerEvent::Prize(prize) => match prize.kind {
            PrizeKind::Rival(victim) => words::news_caught_rival(name, picture.member(victim).name),
            PrizeKind::Fruit => words::news_fruit(name, prize.points),
            PrizeKind::Ghost if prize.points >= NOTABLE_MOTH_POINTS => {
                words::news_moths(name, prize.points)
            }
            PrizeKind::Ghost => return None,
            PrizeKind::Pickup(kind) => words::news_pickup(name, &words::named("item", &kind)),
        },
        PlayerEvent::Caught(_) if caught.is_some_and(|capture| capture.flooded) => {
            words::news_washed_away(name)
        }
        PlayerEvent::Caught(_) if !by_rival => words::news_was_caught(name),
        PlayerEvent::TookLead => words::news_takes_lead(name),
        PlayerEvent::ExtraLife => words::news_extra_life(name),
        PlayerEvent::Comeback => words::news_comeback(name),
        PlayerEvent::Joined => words::news_joined(name),
        PlayerEvent::Left => words::news_fills_in(name),
        PlayerEvent::Dot | PlayerEvent::Pellet | PlayerEvent::Caught(_) => return None,
    })
}
