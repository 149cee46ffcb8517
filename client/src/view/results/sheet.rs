//! The rows of the results' sheet. A screen adds its own between the outcome and the details.

use macroquad::color::Color;
use pacarena_shared::game::Outcome;
use pacarena_shared::scene::{Scene, ScenePhase};
use pacarena_shared::story::Story;
use pacarena_shared::units::{TICK_RATE, Tick};

use super::{awards, chart, podium};
use crate::art::{draw_confetti, team_color};
use crate::description::Role;
use crate::paint::Style;
use crate::picture::Picture;
use crate::theme;
use crate::ui::{CORNER, Control, Cut, Entry, GAP, Sheet, Ui};
use crate::view::rows::{Row, rows, shortlist, team_totals};
use crate::words::{self, Text};

/// The board stays in view for this long, to show how the round ended.
const LINGER_TICKS: Tick = 45;
const MOST_ROWS: usize = 8;

pub fn are_due(scene: &Scene) -> bool {
    scene.phase == ScenePhase::Over && scene.phase_ticks >= LINGER_TICKS
}

/// The outcome and the viewer's own place, to be read aloud.
pub fn summary(picture: &Picture) -> Text {
    let rows = rows(picture);
    let headline = headline(picture, &rows).0;
    match rows.iter().find(|row| row.is_mine) {
        Some(mine) => words::results_summary(&headline, mine.rank, mine.score),
        None => headline,
    }
}

/// The headline and the podium. It leaves the sheet in its left pane.
pub fn show_outcome(sheet: &mut Sheet, picture: &Picture) {
    celebrate(sheet.ui, picture);
    let rows = rows(picture);
    let (text, ink) = headline(picture, &rows);
    let is_roomy = sheet.has_two_panes() && !sheet.ui.viewport().is_low();
    let sizes = [theme::HERO, theme::HEADING, theme::LARGE];
    let styles = sizes.map(|size| sheet.ui.style(size, ink).centred());
    let width = sheet.width();
    let mut large = styles.into_iter().skip(usize::from(!is_roomy));
    let on_one_line = large.find(|&style| sheet.ui.canvas.text_width(&text, style) <= width);
    let style = on_one_line.unwrap_or(styles[sizes.len() - 1]);
    let height = sheet.ui.text_height(&text, sheet.width(), style);
    let area = sheet.row(height);
    sheet.ui.describe_as("outcome", Role::Heading, &text, area);
    sheet.ui.write(&text, area, style);
    sheet.left_pane();
    podium::show(sheet, picture, &rows, age(picture));
    if !picture.has_rivals() {
        let total = rows
            .iter()
            .map(|row| row.score)
            .fold(0, u32::saturating_add);
        let style = sheet.ui.style(theme::HEADING, theme::GOLD).centred();
        sheet.text(&words::count_points(total), style);
    }
}

pub fn show_details(sheet: &mut Sheet, picture: &Picture, story: &Story) {
    let rows = rows(picture);
    if sheet.has_two_panes() {
        awards::show(sheet, picture, &rows);
    }
    sheet.right_pane();
    for (place, (team, total)) in team_totals(picture).into_iter().enumerate() {
        let line = words::ranking_row(&words::named("team", &team), place + 1, total);
        sheet.text(
            &line,
            sheet.ui.style(theme::BODY, team_color(team)).centred(),
        );
    }
    for row in shortlist(&rows, MOST_ROWS) {
        show_row(sheet, picture, &row);
    }
    let outranks_more = |pair: &[Row]| pair[1].is_out && pair[1].score > pair[0].score;
    if rows.windows(2).any(outranks_more) {
        sheet.note(&words::results_staying_in(), theme::MUTED);
    }
    if picture.has_rivals() {
        chart::show(sheet, picture, story, &rows);
    }
    if !sheet.has_two_panes() {
        awards::show(sheet, picture, &rows);
    }
    sheet.both_panes();
}

/// Falling leaves behind the words, if anybody won.
fn celebrate(ui: &mut Ui, picture: &Picture) {
    if !picture.scene.winners.is_empty() && !picture.reduced_flashing {
        let (window, clip) = (ui.viewport().rect(), ui.canvas.clip());
        ui.canvas.set_clip(None);
        draw_confetti(ui.canvas, window, age(picture).into());
        ui.canvas.set_clip(clip);
    }
}

/// Seconds since the results came up.
fn age(picture: &Picture) -> f32 {
    picture.scene.phase_ticks.saturating_sub(LINGER_TICKS) as f32 / TICK_RATE as f32
}

fn headline(picture: &Picture, rows: &[Row]) -> (Text, Color) {
    let winners: Vec<&Row> = rows.iter().filter(|row| row.won).collect();
    let team = (winners.first().and_then(|row| row.team))
        .filter(|&team| winners.iter().all(|row| row.team == Some(team)));
    let plays_alone = rows.iter().filter(|row| row.is_mine).count() == 1;
    if let Some(champion) = rows.iter().find(|row| row.is_champion) {
        let team = champion.team.map(|team| words::named("team", &team));
        return (
            words::champion(team.as_deref().unwrap_or(champion.member.name)),
            theme::GOLD,
        );
    }
    match (picture.scene.outcome, &winners[..], team) {
        (Some(Outcome::Won), ..) => (words::maze_cleared(), theme::GOOD),
        (Some(Outcome::Lost), ..) => (words::game_over(), theme::DANGER),
        (.., Some(team)) => (
            words::player_wins(&words::named("team", &team)),
            team_color(team),
        ),
        (_, [only], _) if only.is_mine && plays_alone => (words::you_win(), theme::GOLD),
        (_, [only], _) => (words::player_wins(only.member.name), only.color()),
        _ => (words::tie(), theme::LEAF),
    }
}

fn show_row(sheet: &mut Sheet, picture: &Picture, row: &Row) {
    const PORTRAIT_WIDTH: f32 = 30.0;
    let score = words::number(row.score);
    let style = sheet.ui.style(theme::BODY, row.color()).counter().right();
    let rank_width = if picture.is_crowd() { 22.0 } else { 14.0 };
    let notes: Vec<String> = row.notes().into_iter().map(|note| note.text).collect();
    let entry = Entry {
        title: row.member.name,
        detail: &notes.join(" · "),
        start: rank_width + PORTRAIT_WIDTH + GAP,
        end: sheet.ui.canvas.text_width(&score, style) + GAP,
        ..Entry::default()
    };
    let control = Control::new(Role::ListItem, row.label()).id(format!("result-{}", row.rank));
    let mut places = sheet.entry(&control, &entry);
    let canvas = &mut *sheet.ui.canvas;
    if row.is_featured {
        canvas.border(places.area, CORNER, 1.5, row.color());
    }
    let ink = if row.won { theme::GOLD } else { theme::MUTED };
    let rank = places.start.cut_left(rank_width).center();
    canvas.text(
        &row.rank.to_string(),
        rank,
        Style::new(theme::SMALL, ink).centred(),
    );
    row.avatar().draw(canvas, places.start.center(), 14.0);
    canvas.text(&score, places.end.right_middle(), style);
}
