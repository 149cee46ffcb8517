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
/// What the countdown leaves clear above and below the viewer's own paca, for its marker.
const CLEARANCE: f32 = 34.0;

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

/// It leaves out rules, and then its title, rather than cover the viewer's own paca.
fn show_countdown(ui: &mut Ui, layout: &Layout, picture: &Picture, my_height: f32) {
    let room = free_strip(layout, my_height).inset(GAP + PADDING, PADDING);
    let width = room.w.min(WIDEST_CARD - 2.0 * PADDING);
    let text_width = width - DIAL_WIDTH - GAP;
    let title_style = ui.style(theme::LARGE, theme::LEAF);
    let counts = Vec::from_iter(picture.counts.clone().map(|note| (note, theme::GOLD)));
    let mut rules = Vec::from(briefing(picture.rules).map(|rule| (rule, theme::TEXT)));
    let (lines, height) = loop {
        let lines = [&rules[..], &counts].concat();
        let height = title_style.line_height() + bullets_height(ui, &lines, text_width);
        if height <= room.h || rules.pop().is_none() {
            break (lines, height);
        }
    };
    let mut area = room.centred(width, height.max(DIAL_WIDTH));
    card(ui.canvas, area.inset(-PADDING, -PADDING));
    let dial = area.cut_left(DIAL_WIDTH).center() - Vec2::X * 2.0;
    draw_dial(ui, dial, picture);
    let title = words::named("rules", &picture.rules);
    if height <= room.h {
        ui.text(&title, area.cut_top(title_style.line_height()), title_style);
        show_bullets(ui, &lines, area);
    } else {
        let (words, style) = (picture.counts.as_ref(), ui.style(theme::SMALL, theme::GOLD));
        ui.text(words.unwrap_or(&title), area.inset(0.0, -GAP), style);
    }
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

/// The tallest strip above my paca, below it, or under the maze.
fn free_strip(layout: &Layout, my_height: f32) -> Rect {
    let stage = layout.stage;
    let (mut above, mut below) = (stage, stage);
    let my_depth = (my_height - stage.y).clamp(0.0, stage.h);
    above.h = my_depth - CLEARANCE;
    below.cut_top(my_depth + CLEARANCE - GAP);
    let over = if above.h > below.h { above } else { below };
    if layout.stacked && layout.aside.h >= over.h.min(stage.h / 3.0) {
        return layout.aside.inset(-GAP, 0.0);
    }
    let lacking = (DIAL_WIDTH + 2.0 * PADDING - over.h).max(0.0);
    over.inset(0.0, -lacking / 2.0)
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
