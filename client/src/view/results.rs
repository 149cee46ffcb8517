//! The end of a round: for rivals a podium, a few awards and the evening's wins; for a team, its total.

use macroquad::math::{Rect, Vec2, vec2};
use pacarena_shared::dice::scramble;
use pacarena_shared::game::{Outcome, Tally};
use pacarena_shared::scene::{PlayerView, Scene, ScenePhase};
use pacarena_shared::units::{Seat, TICK_RATE, Tick};

use super::ranking::{draw_wins, shortlist};
use crate::art::{Costume, Icon, PacSprite};
use crate::paint::{Canvas, Fill, Style};
use crate::picture::Picture;
use crate::theme::{self, Tint, ease_out};
use crate::ui::{CONTROL_HEIGHT, Cut, GAP, card, fitting, span};
use crate::words;

/// The board stays in view for this long, to show how the round ended.
const LINGER_TICKS: Tick = 45;
const ROW_HEIGHT: f32 = 38.0;
const AWARD_HEIGHT: f32 = 62.0;
const MOST_AWARDS: usize = 3;
const MOST_ROWS: usize = 8;
const CONFETTI: u8 = 90;

/// An award's title, what it counts, and how to count it. The rarer feats come first.
type Award = (&'static str, &'static str, fn(&Tally) -> u32);
const AWARDS: [Award; 5] = [
    ("BIG BITER", "rival", |tally| tally.rivals.into()),
    ("EXORCIST", "ghost", |tally| tally.ghosts.into()),
    ("GLUTTON", "dot", |tally| tally.dots),
    ("GOURMET", "fruit", |tally| tally.fruit.into()),
    ("DAREDEVIL", "death", |tally| tally.deaths.into()),
];

pub fn shows_results(scene: &Scene) -> bool {
    scene.phase == ScenePhase::Over && scene.phase_ticks >= LINGER_TICKS
}

/// Draws the results, and returns the row at their foot that is left for buttons.
pub fn draw(canvas: &mut Canvas, picture: &Picture) -> Rect {
    let viewport = canvas.viewport;
    let age = picture.scene.phase_ticks.saturating_sub(LINGER_TICKS) as f32 / TICK_RATE as f32;
    let table_height = span(picture.scene.players.len().min(MOST_ROWS), ROW_HEIGHT);
    let size = match (picture.has_rivals(), viewport.is_portrait()) {
        (false, _) => vec2(560.0, 450.0),
        (true, true) => vec2(480.0, 440.0 + table_height),
        (true, false) => vec2(860.0, 500.0),
    };
    let area = viewport.rect().inset(10.0, 10.0).centred(size.x, size.y);
    let padding = if viewport.is_low() || viewport.is_portrait() {
        14.0
    } else {
        26.0
    };
    let mut rest = area.inset(padding, padding);
    let footer = rest.cut_bottom(CONTROL_HEIGHT);
    let headline = rest.cut_top(if viewport.is_low() { 34.0 } else { 58.0 });
    canvas.faded(ease_out(age * 3.0), |canvas| {
        canvas.rect(viewport.rect(), theme::NIGHT.faded(0.84));
        card(canvas, area);
        if !picture.scene.winners.is_empty() && !picture.reduced_flashing {
            draw_confetti(canvas, age);
        }
        draw_headline(canvas, picture, headline);
        if picture.has_rivals() {
            draw_contest(canvas, picture, rest, table_height, age);
        } else {
            draw_team(canvas, picture, rest);
        }
    });
    footer
}

/// Team-mates are not ranked: they stand side by side over their total and what went into it.
fn draw_team(canvas: &mut Canvas, picture: &Picture, mut area: Rect) {
    let players = &picture.scene.players;
    let total =
        |count: fn(&PlayerView) -> u32| players.iter().map(count).fold(0, u32::saturating_add);
    let counts = [
        ("LEVEL", picture.scene.level.into()),
        ("DOTS", total(|player| player.tally.dots)),
        ("GHOSTS", total(|player| player.tally.ghosts.into())),
        ("FRUIT", total(|player| player.tally.fruit.into())),
    ];
    let strip = area.cut_bottom(AWARD_HEIGHT);
    for (index, (title, count)) in counts.into_iter().enumerate() {
        let cell = strip.cell(counts.len(), 1, index);
        canvas.rounded(cell, 12.0, theme::RAISED.faded(0.6));
        canvas.text(
            title,
            cell.center() - vec2(0.0, 13.0),
            Style::caption(theme::CYAN).centred(),
        );
        canvas.text(
            &words::grouped(count),
            cell.center() + vec2(0.0, 9.0),
            Style::new(theme::LARGE, theme::TEXT).centred(),
        );
    }
    let score = area.cut_bottom(theme::HERO + GAP).center() - vec2(0.0, GAP / 2.0);
    let style = Style::new(theme::HERO, theme::GOLD).centred();
    canvas.text(&words::grouped(total(|player| player.score)), score, style);
    for (seat, player) in picture.players() {
        let mut cell = area.cell(players.len(), 1, seat.into());
        let line = |color| Style::new(theme::SMALL, color).centred().within(cell.w);
        let (score, name) = (line(Costume::of(seat).color), line(theme::TEXT));
        if players.len() > 1 {
            canvas.text(
                &words::grouped(player.score),
                cell.cut_bottom(GAP).center(),
                score,
            );
        }
        canvas.text(
            picture.member(seat).name,
            cell.cut_bottom(12.0).center(),
            name,
        );
        let radius = cell.w.min(cell.h) * 0.32;
        draw_finisher(
            canvas,
            picture,
            seat,
            vec2(cell.center().x, cell.bottom() - radius * 1.1),
            radius,
        );
    }
}

fn draw_contest(
    canvas: &mut Canvas,
    picture: &Picture,
    mut area: Rect,
    table_height: f32,
    age: f32,
) {
    let (podium, awards) = if canvas.viewport.is_portrait() {
        let awards = area.cut_bottom(AWARD_HEIGHT);
        (
            area.cut_top((area.h - table_height - GAP).max(170.0)),
            awards,
        )
    } else {
        (
            area.cut_left(area.w * 0.46).inset(GAP, 0.0),
            area.cut_bottom(AWARD_HEIGHT),
        )
    };
    draw_podium(canvas, picture, podium, age);
    draw_awards(canvas, picture, awards);
    draw_table(canvas, picture, area);
}

fn draw_headline(canvas: &mut Canvas, picture: &Picture, area: Rect) {
    let scene = picture.scene;
    let (text, color) = match (scene.outcome, &scene.winners[..]) {
        (Some(Outcome::Won), _) => ("Maze cleared!".to_owned(), theme::GOOD),
        (Some(Outcome::Lost), _) => ("Game over".to_owned(), theme::DANGER),
        (_, &[seat]) if picture.mine == [seat] => ("You win!".to_owned(), theme::GOLD),
        (_, &[seat]) => (
            format!("{} wins!", picture.member(seat).name),
            Costume::of(seat).color,
        ),
        _ => ("A tie!".to_owned(), theme::CYAN),
    };
    let hero = Style::new(theme::HERO, color);
    let fits = area.h > theme::HERO && canvas.text_width(&text, hero) <= area.w;
    let style = if fits {
        hero
    } else {
        Style::new(theme::HEADING, color)
    };
    canvas.text(
        &text,
        area.center() - vec2(0.0, 3.0),
        style.centred().within(area.w),
    );
}

fn draw_podium(canvas: &mut Canvas, picture: &Picture, area: Rect, age: f32) {
    /// For first, second and third: the column, and the step's share of the height.
    const STEPS: [(usize, f32); 3] = [(1, 0.46), (0, 0.35), (2, 0.27)];
    for ((rank, (seat, player)), (column, share)) in (1..).zip(picture.standings()).zip(STEPS) {
        let column = area.cell(STEPS.len(), 1, column);
        let color = Costume::of(seat).color;
        let height = (area.h * share * ease_out(age * 1.5)).max(1.0);
        let step = Rect::new(column.x, column.bottom() - height, column.w, height);
        canvas.rounded(
            step,
            10.0,
            Fill(theme::RAISED.mixed(color, 0.3), theme::RAISED.faded(0.25)),
        );
        canvas.rounded(Rect { h: 4.0, ..step }.inset(6.0, 0.0), 2.0, color);
        if height > 44.0 {
            let middle = step.center() + vec2(0.0, 2.0);
            canvas.text(
                &rank.to_string(),
                middle - vec2(0.0, 9.0),
                Style::new(theme::LARGE, theme::TEXT).centred(),
            );
            canvas.text(
                &words::grouped(player.score),
                middle + vec2(0.0, 12.0),
                Style::new(theme::SMALL, color).centred(),
            );
        }
        let name = vec2(step.center().x, step.y - 13.0);
        canvas.text(
            picture.member(seat).name,
            name,
            Style::new(theme::SMALL, theme::TEXT)
                .centred()
                .within(step.w),
        );
        let radius = (area.h * if rank == 1 { 0.125 } else { 0.1 }).min(column.w * 0.36);
        draw_finisher(
            canvas,
            picture,
            seat,
            name - vec2(0.0, 13.0 + radius),
            radius,
        );
    }
}

fn draw_finisher(
    canvas: &mut Canvas,
    picture: &Picture,
    seat: Seat,
    mut centre: Vec2,
    radius: f32,
) {
    let mut sprite = PacSprite::portrait(seat);
    if picture.scene.winners.contains(&seat) {
        centre.y -= radius * 0.22 * picture.beat(1.6);
        sprite.gape = 0.25 + 0.75 * picture.beat(1.6);
        canvas.glow(centre, radius * 3.2, sprite.costume.color.faded(0.4));
        Icon::Crown.draw(
            canvas,
            centre - vec2(0.0, radius * 1.9),
            radius * 0.36,
            theme::GOLD,
        );
    }
    sprite.draw(canvas, centre, radius);
}

/// Each award that somebody earned, with who did and how many they counted.
pub(super) fn awards(picture: &Picture) -> impl Iterator<Item = (Award, Seat, u32)> {
    let earned = AWARDS.into_iter().filter_map(|award| {
        let counts = picture
            .players()
            .map(|(seat, player)| (award.2(&player.tally), seat));
        counts
            .max()
            .filter(|&(count, _)| count > 0)
            .map(|(count, seat)| (award, seat, count))
    });
    earned.take(MOST_AWARDS)
}

fn draw_awards(canvas: &mut Canvas, picture: &Picture, area: Rect) {
    let count = awards(picture).count();
    for (index, ((title, noun, _), seat, number)) in awards(picture).enumerate() {
        let cell = area.cell(count, 1, index);
        let color = Costume::of(seat).color;
        canvas.rounded(cell, 12.0, theme::RAISED.faded(0.6));
        let lines = [
            (title, Style::caption(theme::CYAN)),
            (picture.member(seat).name, Style::new(theme::SMALL, color)),
            (
                &words::counted(number, noun),
                Style::new(theme::TINY, theme::MUTED),
            ),
        ];
        for ((text, style), down) in lines.into_iter().zip([-17.0, 0.0, 17.0]) {
            canvas.text(
                text,
                cell.center() + vec2(0.0, down),
                style.centred().within(cell.w - 8.0),
            );
        }
    }
}

fn draw_table(canvas: &mut Canvas, picture: &Picture, area: Rect) {
    let rows = shortlist(picture, fitting(area.h, ROW_HEIGHT - 8.0));
    let table = area.centred(area.w, span(rows.len(), ROW_HEIGHT + 14.0));
    for (index, row) in rows.iter().enumerate() {
        let mut rest = row.draw_head(canvas, picture, table.cell(1, rows.len(), index));
        let wins = rest.cut_right(40.0).right_middle();
        if picture.member(row.seat).wins > 0 {
            draw_wins(canvas, wins, picture.member(row.seat).wins);
        }
        let style = Style::new(theme::BODY, Costume::of(row.seat).color)
            .counter()
            .right();
        rest.w -= canvas.text(
            &words::grouped(row.player.score),
            rest.right_middle(),
            style,
        ) + GAP;
        row.draw_name(canvas, picture, rest, theme::BODY);
    }
}

fn draw_confetti(canvas: &mut Canvas, age: f32) {
    let size = canvas.viewport.size;
    for piece in 0..CONFETTI {
        let [column, speed, delay, ..] = scramble(piece.into(), 0)
            .to_le_bytes()
            .map(|byte| f32::from(byte) / 255.0);
        let seed = f32::from(piece);
        let fallen = age * (0.2 + 0.2 * speed) - 0.6 * delay;
        let centre = vec2(column + 0.012 * (age * 3.0 + seed).sin(), fallen) * size;
        let along = Vec2::from_angle(seed + age * 4.0) * 5.0;
        let across = along.perp() * 0.55 * (seed + age * 7.0).sin();
        let corners = [
            centre - along - across,
            centre + along - across,
            centre + along + across,
            centre - along + across,
        ];
        canvas.polygon(&corners, Costume::of(piece).color);
    }
}
