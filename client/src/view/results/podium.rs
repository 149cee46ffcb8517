//! The best three on tree stumps, or side by side all who played together.

use macroquad::math::{Rect, Vec2, vec2};

use crate::art::{Avatar, Icon, Pose, draw_crown, draw_podium};
use crate::paint::Style;
use crate::picture::Picture;
use crate::theme::{self, Tint, ease_out};
use crate::ui::{Cut, Sheet, Ui};
use crate::view::rows::Row;

/// For first, second and third: the column, and the stump's share of the height.
const STUMPS: [(usize, f32); 3] = [(1, 0.42), (0, 0.32), (2, 0.25)];
const LOW_STUMP: f32 = 0.28;
const MOST_TOGETHER: usize = 4;
const NAME_HEIGHT: f32 = 16.0;

pub fn show(sheet: &mut Sheet, picture: &Picture, rows: &[Row], age: f32) {
    let share = if sheet.has_two_panes() { 0.4 } else { 0.24 };
    let height = (sheet.ui.viewport().size.y * share).clamp(120.0, 270.0);
    let mut area = sheet.row(height);
    let names = area.cut_bottom(NAME_HEIGHT);
    let is_ranked = picture.has_rivals() && picture.champions.is_empty();
    let mut rows = rows.to_vec();
    rows.retain(|row| picture.champions.is_empty() || row.is_champion);
    let places: Vec<(usize, f32)> = match (is_ranked, rows.len()) {
        (true, 3..) => STUMPS.into(),
        (true, _) => vec![(0, STUMPS[0].1), (1, STUMPS[1].1)],
        (false, count) => {
            let columns = 0..count.min(MOST_TOGETHER);
            columns.map(|column| (column, LOW_STUMP)).collect()
        }
    };
    for (row, &(column, share)) in rows.iter().zip(&places) {
        let column_area = area.cell(places.len(), 1, column);
        let rise = (area.h * share * ease_out(age * 1.5)).max(1.0);
        let lane = column_area.centred(area.h * 0.6, area.h);
        let stump = Rect::new(lane.x, lane.bottom() - rise, lane.w, rise);
        draw_podium(sheet.ui.canvas, stump);
        let radius =
            (area.h * (1.0 - share) * 0.36).min(lane.w * if row.won { 0.46 } else { 0.38 });
        draw_finisher(
            sheet.ui,
            picture,
            row,
            vec2(stump.center().x, stump.y),
            radius,
        );
        if is_ranked {
            let style = Style::new(
                (rise * 0.45).clamp(theme::TINY, theme::HEADING).round(),
                theme::WOOD,
            )
            .centred()
            .outlined();
            let on_bark = stump.center() + Vec2::Y * stump.h * 0.16;
            sheet.ui.canvas.text(&row.rank.to_string(), on_bark, style);
        }
        let name = names.cell(places.len(), 1, column);
        let style = Style::new(theme::SMALL, row.color())
            .centred()
            .within(name.w);
        sheet.ui.canvas.text(row.member.name, name.center(), style);
    }
}

fn draw_finisher(ui: &mut Ui, picture: &Picture, row: &Row, foot: Vec2, radius: f32) {
    let centre = foot - Vec2::Y * radius * 0.75;
    let pose = match (row.won, picture.scene.winners.is_empty()) {
        (true, _) => Pose::Cheer,
        (false, true) => Pose::Sad,
        (false, false) => Pose::Idle,
    };
    if row.won {
        ui.canvas.glow(centre, radius * 2.4, theme::GOLD.faded(0.3));
    }
    let avatar = Avatar::of(row.seat).team(row.team).pose(pose);
    avatar.at(ui.time).draw(ui.canvas, centre, radius);
    if row.is_champion {
        let beside = centre + vec2(1.15, 0.35) * radius;
        Icon::Trophy.draw(ui.canvas, beside, radius * 0.45, theme::GOLD);
    } else if row.won {
        draw_crown(ui.canvas, centre + vec2(0.26, -1.0) * radius, radius * 0.3);
    }
}
