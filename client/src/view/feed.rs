//! The latest news, a line each.

use std::collections::VecDeque;

use macroquad::math::{Rect, vec2};
use pacarena_shared::game::PrizeKind;
use pacarena_shared::units::Seat;

use crate::art::PacSprite;
use crate::board::events::{Event, PlayerEvent};
use crate::paint::{Canvas, Style};
use crate::picture::Picture;
use crate::theme::{self, Tint, ease_out};
use crate::ui::Cut;
use crate::words;

const MAX_LINES: usize = 6;
const LINE_HEIGHT: f32 = 30.0;
const LINE_PITCH: f32 = 34.0;
const LIFE_SECONDS: f32 = 15.0;
/// A ghost worth less is too common to be news.
const NOTABLE_GHOST_POINTS: u32 = 800;

struct Line {
    seat: Seat,
    name: String,
    news: String,
    age: f32,
}

#[derive(Default)]
pub struct Feed(VecDeque<Line>);

impl Feed {
    pub fn tell(&mut self, event: Event, picture: &Picture) {
        let Event::Player(seat, what) = event else {
            return;
        };
        let concerns_me = picture.is_featured(seat)
            || matches!(what, PlayerEvent::Prize(prize) if matches!(prize.kind, PrizeKind::Rival(victim) if picture.is_featured(victim)));
        let wanted = concerns_me
            || !picture.is_crowd()
            || matches!(what, PlayerEvent::TookLead | PlayerEvent::Joined);
        if let Some(news) = news(picture, seat, what).filter(|_| wanted) {
            let name = picture.member(seat).name.to_owned();
            self.0.truncate(MAX_LINES - 1);
            self.0.push_front(Line {
                seat,
                name,
                news,
                age: 0.0,
            });
        }
    }

    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    pub fn draw(&mut self, canvas: &mut Canvas, area: Rect, elapsed: f32) {
        self.0.retain(|line| line.age < LIFE_SECONDS);
        let mut top = area.y;
        for line in &mut self.0 {
            line.age += elapsed;
            let arrived = ease_out(line.age * 4.0);
            let row = Rect::new(area.x, top, area.w, LINE_HEIGHT);
            if row.bottom() <= area.bottom() {
                canvas.faded(arrived.min(LIFE_SECONDS - line.age), |canvas| {
                    line.draw(canvas, row)
                });
            }
            top += LINE_PITCH * arrived;
        }
    }
}

impl Line {
    fn draw(&self, canvas: &mut Canvas, row: Rect) {
        canvas.rounded(row, 10.0, theme::PANEL.faded(0.85));
        let mut rest = row.inset(8.0, 0.0);
        let sprite = PacSprite::portrait(self.seat);
        sprite.draw(canvas, rest.cut_left(16.0).center() + vec2(0.0, 1.0), 7.5);
        let whole = [&self.name, &self.news]
            .map(|text| canvas.text_width(text, Style::new(theme::SMALL, theme::MUTED)));
        let size = if whole[0] + whole[1] + 4.0 <= rest.w {
            theme::SMALL
        } else {
            theme::TINY
        };
        let plain = Style::new(size, theme::MUTED);
        let name = Style::new(size, sprite.costume.color);
        let indent = canvas.text_width(&self.name, name) + 4.0;
        let (first, second) = if indent + canvas.text_width(&self.news, plain) <= rest.w {
            (vec2(0.0, 0.0), vec2(indent, 0.0))
        } else {
            (vec2(0.0, -6.5), vec2(0.0, 6.0))
        };
        canvas.text(&self.name, rest.left_middle() + first, name.within(rest.w));
        canvas.text(
            &self.news,
            rest.left_middle() + second,
            plain.within(rest.w),
        );
    }
}

fn news(picture: &Picture, seat: Seat, what: PlayerEvent) -> Option<String> {
    let by_rival = picture
        .player(seat)?
        .caught
        .is_some_and(|capture| capture.by.is_some());
    Some(match what {
        PlayerEvent::Prize(prize) => match prize.kind {
            PrizeKind::Pickup(kind) => format!("took a {kind}"),
            PrizeKind::Rival(victim) => format!("ate {}", picture.member(victim).name),
            PrizeKind::Fruit => format!("got fruit +{}", words::grouped(prize.points)),
            PrizeKind::Ghost if prize.points >= NOTABLE_GHOST_POINTS => {
                format!("chain +{}", words::grouped(prize.points))
            }
            PrizeKind::Ghost => return None,
        },
        PlayerEvent::Caught(_) if !by_rival => "was caught".into(),
        PlayerEvent::TookLead => "takes the lead".into(),
        PlayerEvent::ExtraLife => "gains a life".into(),
        PlayerEvent::Comeback => "is back in".into(),
        PlayerEvent::Joined => "joined".into(),
        PlayerEvent::Left => "fills in".into(),
        PlayerEvent::Dot | PlayerEvent::Pellet | PlayerEvent::Caught(_) => return None,
    })
}
