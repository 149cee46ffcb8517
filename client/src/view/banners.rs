//! Words over the maze: the countdown with its rules, "Ready", and notices.

use macroquad::color::Color;
use macroquad::math::{Rect, vec2};
use pacarena_shared::game::{Halt, Role};
use pacarena_shared::scene::ScenePhase;
use pacarena_shared::units::TICK_RATE;

use super::Layout;
use crate::board::camera::Projection;
use crate::paint::{Canvas, Style};
use crate::picture::{Picture, position};
use crate::theme::{self, Tint, ease_out};
use crate::ui::{Cut, card};
use crate::words;

const RULE_STYLE: Style = Style::new(theme::SMALL, theme::TEXT);
const RULE_INDENT: f32 = 16.0;
const RULE_GAP: f32 = 6.0;
const WIDEST_CARD: f32 = 520.0;

pub fn draw(canvas: &mut Canvas, layout: &Layout, projection: &Projection, picture: &Picture) {
    let (scene, stage) = (picture.scene, layout.stage);
    match (scene.phase, scene.halt) {
        (ScenePhase::Countdown, _) => draw_countdown(canvas, layout, projection, picture),
        (_, Some(Halt::Ready)) => draw_banner(canvas, stage, "Ready", "", theme::GOLD),
        (_, Some(Halt::Cleared)) => draw_banner(
            canvas,
            stage,
            &format!("Level {} cleared", scene.level),
            "",
            theme::GOOD,
        ),
        (ScenePhase::Playing, None) => draw_advice(canvas, stage, picture),
        _ => {}
    }
}

/// A headline, and perhaps a line under it, in the middle of `stage`.
pub fn draw_banner(canvas: &mut Canvas, stage: Rect, headline: &str, detail: &str, color: Color) {
    let (large, small) = (
        Style::new(theme::HEADING, color).centred(),
        Style::new(theme::SMALL, theme::MUTED).centred(),
    );
    let width = canvas
        .text_width(headline, large)
        .max(canvas.text_width(detail, small))
        + 56.0;
    let area = stage.centred(width, if detail.is_empty() { 60.0 } else { 86.0 });
    card(canvas, area);
    canvas.text(headline, vec2(area.center().x, area.y + 30.0), large);
    canvas.text(
        detail,
        vec2(area.center().x, area.y + 62.0),
        small.within(area.w - 16.0),
    );
}

/// Tells a lone player who is out of the running what they can still do.
fn draw_advice(canvas: &mut Canvas, stage: Rect, picture: &Picture) {
    let [seat] = picture.mine[..] else { return };
    let advice = match picture.player(seat) {
        Some(player) if player.role == Role::Ghost && player.comebacks > 0 => {
            "Catch someone to get back in"
        }
        Some(player) if player.role == Role::Ghost => "No comebacks left: haunt the rest",
        Some(player) if player.lives == 0 && !picture.has_rivals() && picture.cast.len() > 1 => {
            "Out of lives: the others play on"
        }
        _ => return,
    };
    let style = Style::new(theme::SMALL, theme::TEXT).centred();
    let pill = Rect { h: 26.0, ..stage }.centred(canvas.text_width(advice, style) + 28.0, 26.0);
    card(canvas, pill);
    canvas.text(advice, pill.center(), style);
}

fn draw_countdown(
    canvas: &mut Canvas,
    layout: &Layout,
    projection: &Projection,
    picture: &Picture,
) {
    let stage = layout.stage;
    let width = (stage.w - 24.0).min(WIDEST_CARD);
    let dial_width = (width * 0.2).min(96.0);
    let text_width = width - dial_width - 40.0;
    let height = rules_height(canvas, picture, text_width) + 58.0;
    let my_height = picture
        .subject()
        .map_or(0.0, |player| projection.project(position(player.place)).y);
    let top = card_top(layout, height, my_height);
    let area = Rect::new(stage.center().x - width / 2.0, top, width, height);
    card(canvas, area);

    let mut rest = area.inset(16.0, 14.0);
    let centre = rest.cut_left(dial_width).center() - vec2(3.0, 0.0);
    let left = picture.scene.phase_ticks.max(1);
    let share = ((left - 1) % TICK_RATE + 1) as f32 / TICK_RATE as f32;
    let radius = dial_width * 0.42;
    canvas.glow(centre, radius * 2.0, theme::AMBER.faded(0.3));
    canvas.ring(centre, radius, 4.0, theme::RAISED);
    canvas.dial(centre, radius, 4.0, share, theme::GOLD);
    let digit = Style::new(
        theme::HERO,
        theme::GOLD.faded(0.4 + ease_out((1.0 - share) * 4.0)),
    )
    .centred();
    canvas.text(&left.div_ceil(TICK_RATE).to_string(), centre, digit);

    let title = rest.cut_top(24.0).left_middle();
    canvas.text(
        &words::capitalised(picture.rules),
        title,
        Style::new(theme::LARGE, theme::CYAN),
    );
    draw_rules(canvas, picture, rest, theme::TEXT);
}

/// The card stands under the maze if there is room, and otherwise over the half that I am not in.
fn card_top(layout: &Layout, height: f32, my_height: f32) -> f32 {
    let stage = layout.stage;
    let spare = ((stage.h / 2.0 - height) / 2.0).max(4.0);
    if layout.stacked && height <= layout.aside.h {
        layout.aside.y - 4.0
    } else if my_height >= stage.center().y {
        stage.y + spare
    } else {
        stage.bottom() - spare - height
    }
}

/// How tall the three lines of rules are at this width.
pub fn rules_height(canvas: &mut Canvas, picture: &Picture, width: f32) -> f32 {
    let briefing = picture.rules.rules().briefing;
    let lines: usize = briefing
        .iter()
        .map(|rule| canvas.wrap(rule, width - RULE_INDENT, RULE_STYLE).len())
        .sum();
    lines as f32 * RULE_STYLE.line_height() + RULE_GAP * (briefing.len() - 1) as f32
}

pub fn draw_rules(canvas: &mut Canvas, picture: &Picture, area: Rect, color: Color) {
    let mut pen = area.point() + vec2(RULE_INDENT, RULE_STYLE.line_height() / 2.0);
    for rule in picture.rules.rules().briefing {
        canvas.disc(pen - vec2(RULE_INDENT - 3.0, 0.0), 2.5, theme::FOOD);
        for line in canvas.wrap(rule, area.w - RULE_INDENT, RULE_STYLE) {
            canvas.text(line, pen, Style::new(RULE_STYLE.size, color));
            pen.y += RULE_STYLE.line_height();
        }
        pen.y += RULE_GAP;
    }
}
