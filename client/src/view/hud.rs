//! A whole game on the screen: the board, with the clock, ranking, feed and minimap around it.

use macroquad::math::{Rect, vec2};
use pacarena_shared::scene::ScenePhase;
use pacarena_shared::units::{Seat, Tick, seconds};

use super::feed::Feed;
use super::ranking::{self, Ranking};
use super::{Layout, banners, results};
use crate::art::Icon;
use crate::board::{BoardView, Shown};
use crate::board::{minimap, sounds};
use crate::paint::{Canvas, Fill, Style};
use crate::picture::Picture;
use crate::theme::{self, Tint};
use crate::ui::{Cut, GAP, Ui};
use crate::words;

/// The clock turns red with this much left.
const LAST_TICKS: Tick = seconds(10);
const MINIMAP_SIDE: std::ops::RangeInclusive<f32> = 96.0..=220.0;

#[derive(Default)]
pub struct GameView {
    board: BoardView,
    ranking: Ranking,
    feed: Feed,
}

impl GameView {
    /// Draws everything but the results, and returns the seat whose row was clicked.
    pub fn draw(&mut self, ui: &mut Ui, picture: &Picture, layout: &Layout) -> Option<Seat> {
        let shown = self
            .board
            .draw(ui.canvas, picture, layout.stage, ui.elapsed);
        if picture.scene.phase == ScenePhase::Countdown {
            self.feed = Feed::default();
        }
        for &event in &shown.events {
            ui.sounds.extend(sounds::effect(event, picture));
            self.feed.tell(event, picture);
        }
        if !shown.projection.whole {
            veil_margins(ui.canvas, layout);
        }
        draw_clock(ui.canvas, picture, layout.clock);
        self.draw_aside(ui, picture, layout, &shown);
        if !layout.stacked {
            draw_reminder(ui.canvas, picture, ranking::spare(picture, layout));
        } else if self.feed.is_empty() && shown.projection.whole {
            draw_reminder(ui.canvas, picture, layout.aside);
        }
        banners::draw(ui.canvas, layout, &shown.projection, picture);
        self.ranking.draw(ui, picture, layout)
    }

    /// Draws the results if it is time for them, and returns the row that they leave for buttons.
    pub fn draw_results(&self, canvas: &mut Canvas, picture: &Picture) -> Option<Rect> {
        results::shows_results(picture.scene).then(|| results::draw(canvas, picture))
    }

    fn draw_aside(&mut self, ui: &mut Ui, picture: &Picture, layout: &Layout, shown: &Shown) {
        let mut aside = layout.aside;
        if let Some(scenery) = self
            .board
            .scenery
            .as_ref()
            .filter(|_| !shown.projection.whole)
        {
            let side = aside
                .w
                .min(aside.h)
                .clamp(*MINIMAP_SIDE.start(), *MINIMAP_SIDE.end());
            let area = Rect::new(aside.right() - side, aside.bottom() - side, side, side);
            minimap::draw(
                ui.canvas,
                area,
                layout.stage,
                picture,
                &scenery.walls,
                shown,
            );
            if layout.stacked {
                aside.cut_right(side)
            } else {
                aside.cut_bottom(side)
            };
        }
        self.feed.draw(ui.canvas, aside, ui.elapsed);
    }
}

/// The rules at the foot of `area`, if they fit.
fn draw_reminder(canvas: &mut Canvas, picture: &Picture, area: Rect) {
    const CAPTION_HEIGHT: f32 = 12.0;
    let mut area = area.inset(GAP / 2.0, 0.0);
    let height = banners::rules_height(canvas, picture, area.w);
    if area.h >= CAPTION_HEIGHT + GAP + height && picture.scene.phase != ScenePhase::Countdown {
        banners::draw_rules(canvas, picture, area.cut_bottom(height), theme::MUTED);
        canvas.text(
            "HOW TO PLAY",
            area.cut_bottom(CAPTION_HEIGHT).left_middle(),
            Style::caption(theme::CYAN),
        );
    }
}

/// Darkens a maze that runs on under the display, so that both can be read.
fn veil_margins(canvas: &mut Canvas, layout: &Layout) {
    const FADE: f32 = 36.0;
    let (window, stage) = (canvas.viewport.rect(), layout.stage);
    let (dark, clear) = (theme::NIGHT.faded(0.86), theme::NIGHT.faded(0.0));
    let (start, end, far) = if layout.stacked {
        (stage.top(), stage.bottom(), window.h)
    } else {
        (stage.left(), stage.right(), window.w)
    };
    let stops = [
        (0.0, dark),
        (start, dark),
        (start + FADE, clear),
        (end - FADE, clear),
        (end, dark),
        (far, dark),
    ];
    for (&(from, near), &(to, further)) in stops.iter().zip(&stops[1..]) {
        if near == clear && further == clear {
            continue;
        }
        if layout.stacked {
            canvas.rect(
                Rect::new(0.0, from, window.w, to - from),
                Fill(near, further),
            );
        } else {
            canvas.gradient(
                Rect::new(from, 0.0, to - from, window.h),
                [near, further, further, near],
            );
        }
    }
}

fn draw_clock(canvas: &mut Canvas, picture: &Picture, area: Rect) {
    let scene = picture.scene;
    let (text, color) = match (scene.phase, scene.round_ticks) {
        (ScenePhase::Warmup, _) => ("Warm-up".to_owned(), theme::TEXT),
        (_, Some(left)) if left <= LAST_TICKS => (words::clock(left), theme::DANGER),
        (_, Some(left)) => (words::clock(left), theme::TEXT),
        (_, None) if picture.rules.rules().levels.len() > 1 => {
            (format!("Level {}", scene.level), theme::TEXT)
        }
        (_, None) => (format!("{} left", scene.food.len()), theme::TEXT),
    };
    let size = if area.h > 60.0 {
        theme::HERO
    } else {
        theme::HEADING
    };
    let corner = area.point() + vec2(4.0, 7.0);
    let width = canvas.text(
        &picture.rules.to_string().to_uppercase(),
        corner,
        Style::caption(theme::CYAN),
    );
    if picture.spectators > 0 {
        let eye = corner + vec2(width + 20.0, 0.0);
        Icon::Eye.draw(canvas, eye, 7.0, theme::MUTED);
        canvas.text(
            &words::grouped(picture.spectators),
            eye + vec2(11.0, 0.0),
            Style::new(theme::TINY, theme::MUTED),
        );
    }
    canvas.text(
        &text,
        corner + vec2(0.0, 11.0 + size * 0.48),
        Style::new(size, color).counter(),
    );
}
