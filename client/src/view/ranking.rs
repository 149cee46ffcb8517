//! The live scoreboard. Rows slide as players overtake each other, and mine is always among them.

use macroquad::math::{Rect, Vec2, vec2};
use pacarena_shared::units::Seat;

use super::layout::{Layout, low_row_height};
use super::rows::{Row, draw_wins, rows, shortlist, team_totals};
use crate::art::{Avatar, draw_team_mark, team_color};
use crate::description::Role;
use crate::paint::Style;
use crate::picture::Picture;
use crate::theme::{self, Tint, approach};
use crate::ui::{Control, Cut, GAP, Ui, fitting, span};
use crate::words;

/// What a tall row has over a low one, and the least width for its larger type.
const TALLER: f32 = 12.0;
const TALL_ROW_WIDTH: f32 = 190.0;
/// Narrower than this, a row shows only its paca and its score.
const NAMED_ROW_WIDTH: f32 = 140.0;
const SCORE_ROW_WIDTH: f32 = 68.0;
const TEAM_ROW_HEIGHT: f32 = 30.0;
const MARK_WIDTH: f32 = 15.0;
const MOST_ROWS: usize = 10;
const SLIDE_RATE: f32 = 12.0;
const MOST_LIVES_DRAWN: u8 = 5;

#[derive(Default)]
pub struct RankingView {
    /// Where each row is drawn, by its id, while it is shown.
    corners: Vec<(String, Vec2)>,
}

/// What showing the ranking found out.
pub struct ShownRanking {
    /// The seat whose row a spectator pressed.
    pub pressed: Option<Seat>,
    /// What the rows left of the ranking's area.
    pub spare: Rect,
}

impl RankingView {
    pub fn show(&mut self, ui: &mut Ui, picture: &Picture, layout: &Layout) -> ShownRanking {
        let (mut area, all) = (layout.ranking, rows(picture));
        show_teams(ui, picture, &mut area, layout.stacked);
        let low = low_row_height(ui.text_scale);
        let tall = low + TALLER;
        let is_roomy = area.w >= TALL_ROW_WIDTH && span(all.len(), tall) <= area.h;
        let height = if is_roomy && !layout.stacked {
            tall
        } else {
            low
        };
        let lines = fitting(area.h, height).min(MOST_ROWS);
        let columns = match (layout.stacked, lines) {
            (false, _) => 1,
            (true, 1) => fitting(area.w, ui.scaled(SCORE_ROW_WIDTH))
                .min(all.len())
                .min(4),
            (true, _) => 2,
        };
        let shown = shortlist(&all, lines * columns);
        let lines = shown.len().div_ceil(columns.max(1));
        let grid = area.cut_top(span(lines, height));
        let (before, mut pressed) = (std::mem::take(&mut self.corners), None);
        for (index, row) in shown.iter().enumerate() {
            let mut cell = grid.cell(columns, lines, index);
            let role = if picture.mine.is_empty() {
                Role::Radio
            } else {
                Role::ListItem
            };
            let id = match row.left {
                true => format!("left-{}", row.member.name),
                false => format!("seat-{}", row.seat),
            };
            let control = Control::radio(row.label(), row.is_featured)
                .role(role)
                .id(&id);
            let response = ui.interact(&control, cell);
            if let Some((_, from)) = before.iter().find(|(old, _)| *old == id) {
                cell.move_to(from.lerp(cell.point(), approach(SLIDE_RATE, ui.elapsed)));
            }
            self.corners.push((id, cell.point()));
            draw_row(ui, picture, row, cell, height > low);
            ui.ring_if_focused(cell, response);
            pressed = pressed.or(response.pressed.then_some(row.seat));
        }
        ShownRanking {
            pressed,
            spare: area,
        }
    }
}

/// Cuts the teams' totals off the top of `area`.
fn show_teams(ui: &mut Ui, picture: &Picture, area: &mut Rect, stacked: bool) {
    let totals = team_totals(picture);
    if totals.is_empty() {
        return;
    }
    let (columns, height) = if stacked {
        (totals.len(), low_row_height(ui.text_scale))
    } else {
        (2, TEAM_ROW_HEIGHT)
    };
    let lines = totals.len().div_ceil(columns);
    let strip = area.cut_top(span(lines, height));
    for (index, (team, total)) in totals.into_iter().enumerate() {
        let cell = strip.cell(columns, lines, index);
        let label = words::ranking_row(&words::named("team", &team), index + 1, total);
        ui.describe(Role::ListItem, &label, cell);
        let fill = theme::PANEL.mixed(team_color(team), 0.25);
        ui.canvas.rounded(cell, 12.0, fill);
        let mut room = cell.inset(5.0, GAP);
        draw_team_mark(
            ui.canvas,
            room.cut_left(12.0).center() + Vec2::X * 2.0,
            7.5,
            team,
        );
        let style = ui.style(theme::BODY, theme::TEXT).counter().centred();
        ui.write_line(&words::number(total), room, style);
    }
}

fn draw_row(ui: &mut Ui, picture: &Picture, row: &Row, cell: Rect, is_tall: bool) {
    let (tint, width, edge) = if row.is_featured {
        (0.14, 1.5, row.color())
    } else {
        (0.0, 1.0, theme::EDGE.faded(0.6))
    };
    ui.canvas
        .rounded(cell, 12.0, theme::PANEL.mixed(row.color(), tint));
    ui.canvas.border(cell, 12.0, width, edge);
    let score_size = if is_tall { theme::LARGE } else { theme::SMALL };
    let score_style = ui.style(score_size, row.color()).counter();
    let score = words::number(row.score);
    if cell.w < NAMED_ROW_WIDTH {
        let mut room = cell.inset(3.0, 2.0);
        let portrait = room.cut_top(room.h * 0.52);
        row.avatar().draw(ui.canvas, portrait.center(), 10.0);
        if let Some((icon, ink)) = row.marks().first() {
            icon.draw(ui.canvas, portrait.center() + Vec2::X * 20.0, 5.5, *ink);
        }
        return ui.write_line(
            &score,
            room.offset(vec2(0.0, -GAP / 2.0)),
            score_style.centred(),
        );
    }

    let mut room = cell.inset(8.0, if is_tall { 7.0 } else { 4.0 });
    let ink = if row.rank == 1 {
        theme::GOLD
    } else {
        theme::MUTED
    };
    let place = room.cut_left(if picture.is_crowd() { 14.0 } else { 6.0 });
    let style = Style::new(theme::SMALL, ink).centred();
    ui.canvas.text(&row.rank.to_string(), place.center(), style);
    let radius = if is_tall { 17.0 } else { 12.5 };
    let portrait = room.cut_left(2.0 * radius - 2.0).center();
    row.avatar().draw(ui.canvas, portrait, radius);

    let upper = Rect {
        h: room.h * if is_tall { 0.42 } else { 0.48 },
        ..room
    };
    let mut lower = Rect::new(room.x, upper.bottom(), room.w, room.h - upper.h);
    draw_name(ui, row, upper, is_tall);
    let taken = ui.canvas.text_width(&score, score_style);
    ui.write_line(&score, lower, score_style);
    lower.cut_left(taken);
    draw_aside(ui, picture, row, lower);
}

fn draw_name(ui: &mut Ui, row: &Row, mut line: Rect, is_tall: bool) {
    let marks = row.marks();
    line.w -= MARK_WIDTH * marks.len() as f32;
    let size = if is_tall { theme::SMALL } else { theme::TINY };
    let width = ui.write_abridged(row.member.name, line, ui.style(size, theme::TEXT));
    for (place, (icon, ink)) in marks.into_iter().enumerate() {
        let across = width + MARK_WIDTH * (place as f32 + 0.7);
        icon.draw(ui.canvas, line.left_middle() + Vec2::X * across, 5.5, ink);
    }
}

/// After the score: lives where they count, and otherwise wins or a word about the row.
fn draw_aside(ui: &mut Ui, picture: &Picture, row: &Row, room: Rect) {
    const LIFE_WIDTH: f32 = 13.0;
    let end = room.right_middle();
    if !picture.scene.unlimited_lives && !row.is_out {
        let shown = row.lives.min(MOST_LIVES_DRAWN);
        let pitch = LIFE_WIDTH.min(room.w / f32::from(shown));
        for life in 0..shown {
            let centre = end - Vec2::X * (5.0 + pitch * f32::from(life));
            Avatar::of(row.seat).draw(ui.canvas, centre, 6.0);
        }
    } else if row.member.wins > 0 && !row.is_out && !row.left {
        let style = Style::new(theme::SMALL, theme::GOLD);
        draw_wins(ui.canvas, end, row.member.wins, style);
    } else if let Some(note) = row
        .notes()
        .first()
        .filter(|note| **note != words::row_host())
    {
        let ink = if row.is_out {
            theme::DANGER
        } else {
            theme::MUTED
        };
        let styles = [ui.style(theme::TINY, ink), Style::new(theme::TINY, ink)];
        let fitting =
            (styles.into_iter()).find(|&style| ui.canvas.text_width(note, style) <= room.w);
        if let Some(style) = fitting {
            ui.canvas.text(note, end, style.right());
        }
    }
}
