//! Words over the maze: the countdown with its rules, "Ready", and notices.

use macroquad::color::Color;
use macroquad::math::{Rect, Vec2, vec2};
use pacarena_shared::game::{Halt, Role, RuleSet};
use pacarena_shared::scene::ScenePhase;
use pacarena_shared::units::TICK_RATE;

use super::layout::Layout;
use crate::art::Item;
use crate::paint::Style;
use crate::picture::Picture;
use crate::theme::{self, Tint, ease_out};
use crate::ui::{Cut, GAP, Ui, card};
use crate::words::{self, Text};

const BULLET_WIDTH: f32 = 8.0;
const PADDING: f32 = 14.0;
const WIDEST_CARD: f32 = 520.0;
const DIAL_WIDTH: f32 = 56.0;
/// The countdown leaves out rules rather than cover more of the stage's height than this.
const COVERED_SHARE: f32 = 0.46;

/// What a newcomer should know of a rule set, most needed first.
pub fn briefing(rules: RuleSet) -> [Text; 3] {
    ["aim", "means", "twist"].map(|part| words::named(&format!("rules-{rules}"), &part))
}

/// `my_height` is where on the screen the viewer's own paca is.
pub fn show(ui: &mut Ui, layout: &Layout, picture: &Picture, my_height: f32) {
    let (scene, stage) = (picture.scene, layout.stage);
    match (scene.phase, scene.halt) {
        (ScenePhase::Countdown, _) => show_countdown(ui, layout, picture, my_height),
        (_, Some(Halt::Ready)) => show_banner(ui, stage, &words::ready(), None, theme::GOLD),
        (_, Some(Halt::Cleared)) => {
            let headline = words::level_cleared(scene.level);
            show_banner(ui, stage, &headline, None, theme::GOOD);
        }
        (ScenePhase::Playing, None) => show_advice(ui, stage, picture, my_height),
        _ => {}
    }
}

/// A headline, and perhaps a sentence under it, in the middle of `stage`.
pub fn show_banner(ui: &mut Ui, stage: Rect, headline: &Text, detail: Option<&Text>, ink: Color) {
    let large = ui.style(theme::LARGE, ink).centred();
    let small = ui.style(theme::SMALL, theme::TEXT).centred();
    let lines = [Some((headline, large)), detail.map(|text| (text, small))];
    let widths = (lines.iter().flatten()).map(|(text, style)| ui.canvas.text_width(text, *style));
    let room = stage.inset(PADDING + GAP, PADDING + GAP);
    let width = (widths.fold(0.0, f32::max) + 2.0 * GAP).min(room.w.min(WIDEST_CARD));
    let top_height = ui.text_height(headline, width, large);
    let detail_height = detail.map_or(0.0, |text| ui.text_height(text, width, small) + GAP);
    let mut area = room.centred(width, top_height + detail_height);
    card(ui.canvas, area.inset(-PADDING, -PADDING));
    ui.text(headline, area.cut_top(top_height), large);
    if let Some(detail) = detail {
        ui.text(detail, area, small);
    }
}

/// Tells a lone player of a danger, or what they can still do once they are out.
fn show_advice(ui: &mut Ui, stage: Rect, picture: &Picture, my_height: f32) {
    let [seat] = picture.mine[..] else { return };
    let advice = match picture.player(seat) {
        Some(player) if player.role == Role::Ghost && player.comebacks > 0 => {
            words::advice_come_back()
        }
        Some(player) if player.role == Role::Ghost => words::advice_haunt(),
        Some(player) if player.lives == 0 && !picture.has_rivals() && picture.cast.len() > 1 => {
            words::advice_out_of_lives()
        }
        Some(player) if player.wet_ticks > 0 => words::advice_flood(),
        _ if picture.scene.flood.is_some_and(|flood| flood.ticks > 0) => {
            words::advice_flood_coming()
        }
        _ => return,
    };
    ui.announce_once(&advice);
    let style = ui.style(theme::SMALL, theme::TEXT).centred();
    let mut room = stage.inset(PADDING + GAP, GAP / 2.0);
    let width = (ui.canvas.text_width(&advice, style) + 1.0).min(room.w);
    let height = ui.text_height(&advice, width, style);
    let is_in_the_way = my_height < stage.y + stage.h / 4.0;
    let strip = if is_in_the_way {
        room.cut_bottom(height)
    } else {
        room.cut_top(height)
    };
    let area = strip.centred(width, height);
    card(ui.canvas, area.inset(-PADDING, -GAP / 2.0));
    ui.text(&advice, area, style);
}

fn show_countdown(ui: &mut Ui, layout: &Layout, picture: &Picture, my_height: f32) {
    let stage = layout.stage;
    let width = (stage.w - 2.0 * GAP).min(WIDEST_CARD) - 2.0 * PADDING;
    let text_width = width - DIAL_WIDTH - GAP;
    let (title, title_style) = (
        words::named("rules", &picture.rules),
        ui.style(theme::LARGE, theme::LEAF),
    );
    let spare = if layout.stacked { layout.aside.h } else { 0.0 };
    let most = spare.max(stage.h * COVERED_SHARE) - 2.0 * PADDING;
    let mut lines = Vec::from_iter(picture.counts.clone().map(|note| (note, theme::GOLD)));
    let mut rules = Vec::from(briefing(picture.rules).map(|rule| (rule, theme::TEXT)));
    let height = loop {
        let all = [&rules[..], &lines].concat();
        let height = title_style.line_height() + bullets_height(ui, &all, text_width);
        if height <= most || rules.pop().is_none() {
            lines = all;
            break height.max(DIAL_WIDTH).min(stage.h - 2.0 * PADDING);
        }
    };
    let top = card_top(layout, height + 2.0 * PADDING, my_height) + PADDING;
    let mut area = Rect::new(stage.center().x - width / 2.0, top, width, height);
    card(ui.canvas, area.inset(-PADDING, -PADDING));
    draw_dial(
        ui,
        area.cut_left(DIAL_WIDTH).center() - Vec2::X * 2.0,
        picture,
    );
    ui.text(&title, area.cut_top(title_style.line_height()), title_style);
    show_bullets(ui, &lines, area);
}

fn draw_dial(ui: &mut Ui, centre: Vec2, picture: &Picture) {
    let left = picture.scene.phase_ticks.max(1);
    let share = ((left - 1) % TICK_RATE + 1) as f32 / TICK_RATE as f32;
    let radius = DIAL_WIDTH / 2.0 - 2.0;
    ui.canvas.ring(centre, radius, 4.0, theme::RAISED);
    ui.canvas.dial(centre, radius, 4.0, share, theme::GOLD);
    let ink = theme::GOLD.faded(0.4 + ease_out((1.0 - share) * 4.0));
    let digit = left.div_ceil(TICK_RATE).to_string();
    ui.canvas
        .text(&digit, centre, Style::new(theme::HEADING, ink).centred());
}

/// The card stands under the maze if there is room, and otherwise over the half that I am not in.
fn card_top(layout: &Layout, height: f32, my_height: f32) -> f32 {
    let stage = layout.stage;
    let spare = ((stage.h / 2.0 - height) / 2.0).max(0.0);
    if layout.stacked && height <= layout.aside.h {
        layout.aside.y
    } else if my_height >= stage.center().y {
        stage.y + spare
    } else {
        stage.bottom() - spare - height
    }
}

/// The height of a list of short sentences, with a gap above each.
pub fn bullets_height(ui: &mut Ui, lines: &[(Text, Color)], width: f32) -> f32 {
    let style = ui.style(theme::SMALL, theme::TEXT);
    let width = width - BULLET_WIDTH - GAP;
    let heights = (lines.iter()).map(|(line, _)| ui.text_height(line, width, style) + GAP);
    heights.sum()
}

pub fn show_bullets(ui: &mut Ui, lines: &[(Text, Color)], mut area: Rect) {
    let bullets = area.cut_left(BULLET_WIDTH);
    for (line, ink) in lines {
        let style = ui.style(theme::SMALL, *ink);
        let row = area.cut_top(ui.text_height(line, area.w, style).min(area.h.max(0.0)));
        let centre = vec2(bullets.center().x, row.y + style.line_height() / 2.0);
        Item::Seed.draw(ui.canvas, centre, 4.5);
        ui.text(line, row, style);
    }
}
