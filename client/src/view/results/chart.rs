//! The scores through the round, over a band in the colour of whoever led.

use macroquad::math::{Rect, Vec2, vec2};
use pacarena_shared::story::{Sample, Story};

use crate::art::player_color;
use crate::description::Role;
use crate::picture::Picture;
use crate::theme::{self, Tint};
use crate::ui::{CORNER, Cut, GAP, Sheet};
use crate::view::rows::{Row, shortlist};
use crate::words;

const PLOT_HEIGHT: f32 = 76.0;
const BAND_HEIGHT: f32 = 5.0;
const MOST_LINES: usize = 5;
/// With fewer samples, as for somebody who came at the very end, there is nothing to show.
const FEWEST_SAMPLES: usize = 5;

pub fn show(sheet: &mut Sheet, picture: &Picture, story: &Story, rows: &[Row]) {
    let samples = &story.samples;
    if samples.len() < FEWEST_SAMPLES {
        return;
    }
    let caption = words::lead_changes(story.lead_changes());
    let style = sheet.ui.style(theme::SMALL, theme::MUTED);
    let caption_height = sheet
        .ui
        .text_height(&caption, sheet.width() - 3.0 * GAP, style);
    let area = sheet.row(caption_height + PLOT_HEIGHT + 2.0 * GAP);
    sheet.ui.describe(Role::Image, &caption, area);
    sheet
        .ui
        .canvas
        .rounded(area, CORNER, theme::NIGHT.faded(0.55));
    let mut plot = area.inset(1.5 * GAP, GAP);
    sheet
        .ui
        .write(&caption, plot.cut_top(caption_height), style);
    let band = plot.cut_bottom(BAND_HEIGHT);

    let (first, last) = (samples[0].tick, samples[samples.len() - 1].tick);
    let across = |tick: u32| plot.x + plot.w * (tick - first) as f32 / (last - first) as f32;
    for lead in &story.leads {
        let from = across(lead.tick);
        let rest = Rect::new(from, band.y, band.right() - from, band.h);
        (sheet.ui.canvas).rect(rest, player_color(lead.seat, picture.team(lead.seat)));
    }
    let mut lines = shortlist(
        rows,
        if picture.team(0).is_some() {
            rows.len()
        } else {
            MOST_LINES
        },
    );
    lines.dedup_by(|row, before| row.team.is_some() && row.team == before.team);
    let scores: Vec<Vec<u32>> = (lines.iter())
        .map(|row| {
            samples
                .iter()
                .map(|sample| score(picture, row, sample))
                .collect()
        })
        .collect();
    let top = scores.iter().flatten().copied().max().unwrap_or(0).max(1) as f32;
    for (row, scores) in lines.iter().zip(scores).rev() {
        let point = |(sample, score): (&Sample, u32)| {
            vec2(
                across(sample.tick),
                plot.bottom() - plot.h * score as f32 / top,
            )
        };
        let path: Vec<Vec2> = samples.iter().zip(scores).map(point).collect();
        let width = if row.is_featured { 2.6 } else { 1.6 };
        sheet.ui.canvas.stroke(&path, width, row.color());
    }
}

/// A row's seat's score, or in teams its team's.
fn score(picture: &Picture, row: &Row, sample: &Sample) -> u32 {
    let counts =
        |seat: u8| seat == row.seat || row.team.is_some() && picture.team(seat) == row.team;
    let scores = (0..=u8::MAX).zip(&sample.scores);
    scores
        .filter(|(seat, _)| counts(*seat))
        .map(|(_, score)| score)
        .sum()
}
