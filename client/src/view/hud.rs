//! A whole game on the screen: the board, with the clock, ranking, feed and minimap around it.

use macroquad::math::{Rect, Vec2};
use pacarena_shared::scene::ScenePhase;
use pacarena_shared::story::Story;
use pacarena_shared::units::{Seat, TICK_RATE, Tick, seconds};

use super::banners::{self, briefing, bullets_height, show_bullets};
use super::feed::Feed;
use super::layout::Layout;
use super::ranking::RankingView;
use super::results;
use crate::art::Icon;
use crate::board::{BoardView, Shown, sounds};
use crate::description::Role;
use crate::picture::{Picture, position};
use crate::theme;
use crate::ui::{Cut, GAP, Ui};
use crate::words::{self, Text};

/// The clock turns red with this much left.
const LAST_TICKS: Tick = seconds(10);
/// With less room than this, there is no minimap.
const MINIMAP_SIDE: std::ops::RangeInclusive<f32> = 72.0..=220.0;
/// A clock this tall has room for the largest type.
const TALL_CLOCK: f32 = 72.0;
const WATCHERS_WIDTH: f32 = 40.0;

#[derive(Default)]
pub struct GameView {
    /// As much of the round as this machine has seen.
    pub story: Story,
    /// The tick at which that round's time runs out, which tells one round from the next.
    round_end: Tick,
    board: BoardView,
    ranking: RankingView,
    feed: Feed,
}

impl GameView {
    /// Shows all but the results, and returns the seat whose row a spectator pressed. Once the
    /// results are due, it shows only the board for them to stand on.
    pub fn show(&mut self, ui: &mut Ui, picture: &Picture, layout: &Layout) -> Option<Seat> {
        ui.canvas.set_clip(Some(layout.stage));
        let shown = (self.board).draw(ui.canvas, picture, layout.stage, ui.elapsed);
        ui.canvas.set_clip(None);
        self.take_note(ui, picture, &shown);
        if results::are_due(picture.scene) {
            return None;
        }
        ui.describe(Role::Image, &words::board(), layout.stage);
        show_clock(ui, picture, layout.clock);
        let ranking = self.ranking.show(ui, picture, layout);
        self.draw_aside(ui, picture, layout, &shown);
        if !layout.stacked {
            show_reminder(ui, picture, ranking.spare);
        } else if self.feed.is_empty() && shown.projection.whole {
            show_reminder(ui, picture, layout.aside);
        }
        let me = picture.subject().map(|player| position(player.place));
        let my_height = shown.projection.project(me.unwrap_or_default()).y;
        banners::show(ui, layout, picture, my_height);
        ranking.pressed
    }

    fn take_note(&mut self, ui: &mut Ui, picture: &Picture, shown: &Shown) {
        let scene = picture.scene;
        if let (ScenePhase::Playing, Some(left)) = (scene.phase, scene.round_ticks) {
            let end = scene.tick.saturating_add(left);
            if end.abs_diff(std::mem::replace(&mut self.round_end, end)) > seconds(1) {
                self.story = Story::default();
            }
        }
        if picture.has_rivals() {
            self.story.note(scene);
        }
        if scene.phase == ScenePhase::Countdown {
            (self.feed, self.story) = (Feed::default(), Story::default());
        }
        for &event in &shown.events {
            ui.output.sounds.extend(sounds::effect(event, picture));
            self.feed.tell(event, picture);
        }
        let news = match scene.phase {
            ScenePhase::Warmup => words::warm_up(),
            ScenePhase::Countdown => {
                Text::plain(scene.phase_ticks.div_ceil(TICK_RATE).max(1).to_string())
            }
            ScenePhase::Playing => words::go(),
            ScenePhase::Over if results::are_due(scene) => results::summary(picture),
            ScenePhase::Over => return,
        };
        ui.announce_once(&news);
    }

    fn draw_aside(&mut self, ui: &mut Ui, picture: &Picture, layout: &Layout, shown: &Shown) {
        let mut aside = layout.aside;
        let side = aside.w.min(aside.h).min(*MINIMAP_SIDE.end());
        if !shown.projection.whole && MINIMAP_SIDE.contains(&side) {
            let area = Rect::new(aside.right() - side, aside.bottom() - side, side, side);
            (self.board).draw_minimap(ui.canvas, area, picture, shown);
            if layout.stacked {
                aside.cut_right(side)
            } else {
                aside.cut_bottom(side)
            };
        }
        self.feed.draw(ui, aside);
    }
}

/// The rules at the foot of `area`, if they fit.
fn show_reminder(ui: &mut Ui, picture: &Picture, area: Rect) {
    let mut area = area.inset(GAP / 2.0, 0.0);
    let style = ui.style(theme::SMALL, theme::LEAF);
    let rules = briefing(picture.rules).map(|rule| (rule, theme::MUTED));
    let height = bullets_height(ui, &rules, area.w) + style.line_height();
    if area.h >= height && picture.scene.phase != ScenePhase::Countdown {
        let mut block = area.cut_bottom(height);
        ui.text(
            &words::reminder(),
            block.cut_top(style.line_height()),
            style,
        );
        show_bullets(ui, &rules, block);
    }
}

fn show_clock(ui: &mut Ui, picture: &Picture, area: Rect) {
    let scene = picture.scene;
    let (text, ink) = match (scene.phase, scene.round_ticks) {
        (ScenePhase::Warmup, _) => (words::warm_up(), theme::TEXT),
        (_, Some(left)) if left <= LAST_TICKS => (Text::plain(words::clock(left)), theme::DANGER),
        (_, Some(left)) => (Text::plain(words::clock(left)), theme::TEXT),
        (_, None) if picture.rules.rules().levels.len() > 1 => {
            (words::level(scene.level), theme::TEXT)
        }
        (_, None) => (words::seeds_left(scene.food.len()), theme::TEXT),
    };
    let small = ui.style(theme::TINY, theme::LEAF);
    let mut lines = area.inset(GAP / 2.0, 0.0);
    let mut caption = lines.cut_top(small.line_height());
    let mine = picture.mine.first().and_then(|&seat| picture.player(seat));
    let rules = match mine.and_then(|player| player.food_to_life) {
        Some(count) if scene.phase == ScenePhase::Playing => words::next_life(u32::from(count)),
        _ => words::named("rules", &picture.rules),
    };
    let rules_width = (ui.canvas.text_width(&rules, small) + 1.0).min(caption.w);
    ui.text(&rules, caption.cut_left(rules_width), small);
    if picture.spectators > 0 && caption.w >= WATCHERS_WIDTH {
        let (watching, ink) = (words::count_watching(picture.spectators), theme::MUTED);
        ui.describe(Role::Text, &watching, caption);
        Icon::Eye.draw(
            ui.canvas,
            caption.cut_left(12.0).center() + Vec2::X * 2.0,
            6.5,
            ink,
        );
        let count = words::number(picture.spectators);
        ui.write_abridged(&count, caption, ui.style(theme::TINY, ink));
    }
    let size = if area.h > TALL_CLOCK {
        theme::HERO
    } else {
        theme::HEADING
    };
    let line = Rect::new(
        lines.x,
        caption.bottom(),
        lines.w,
        area.bottom() - caption.bottom(),
    );
    ui.describe_as("clock", Role::Text, &text, line);
    ui.write_line(&text, line, ui.style(size, ink).counter());
}
