//! The ping, and on request a graph of it with the frame times.

use std::collections::VecDeque;

use macroquad::color::Color;
use macroquad::math::{Rect, vec2};
use pacarena_shared::netcode::NetStats;

use super::layout::Layout;
use crate::art::Icon;
use crate::paint::Style;
use crate::theme::{self, Tint};
use crate::ui::{CONTROL_HEIGHT, Control, Cut, GAP, Ui, card};
use crate::words::{self, Text};

const HEIGHT: f32 = 176.0;
const WIDEST: f32 = 300.0;
const SAMPLES: usize = 120;
const SAMPLE_SECONDS: f32 = 0.1;
/// Round trips in milliseconds up to which a link is good, and fair.
const GOOD_MS: f32 = 80.0;
const FAIR_MS: f32 = 180.0;
/// A frame that takes this long fills its graph.
const SLOW_FRAME_MS: f32 = 50.0;

#[derive(Clone, Copy, Default)]
struct Sample {
    /// None while there is no connection.
    ping_ms: Option<f32>,
    slowest_frame_ms: f32,
}

#[derive(Default)]
pub struct NetGraph {
    samples: VecDeque<Sample>,
    newest: Sample,
    newest_age: f32,
}

impl NetGraph {
    pub fn record(&mut self, ping_ms: Option<f32>, elapsed: f32) {
        self.newest.ping_ms = ping_ms;
        self.newest.slowest_frame_ms = self.newest.slowest_frame_ms.max(elapsed * 1000.0);
        self.newest_age += elapsed;
        if self.newest_age >= SAMPLE_SECONDS {
            self.samples.truncate(SAMPLES - 1);
            self.samples.push_front(self.newest);
            (self.newest.slowest_frame_ms, self.newest_age) = (0.0, 0.0);
        }
    }

    /// Signal bars over the round trip, as a button. Says whether it was pressed.
    pub fn show_ping(&self, ui: &mut Ui, area: Rect) -> bool {
        let ping_ms = self.newest.ping_ms;
        let label = ping_ms.map_or_else(words::connection_lost, |ms| words::connection(ms as u32));
        let response = ui.interact(&Control::button(label).id("connection"), area);
        ui.ring_if_focused(area, response);
        let (bars, color) = ping_ms.map_or((0, theme::DANGER), quality);
        let foot = area.center() + vec2(-8.0, 1.0);
        for bar in 0..3_u8 {
            let height = 6.0 + 4.0 * f32::from(bar);
            let place = Rect::new(foot.x + 6.0 * f32::from(bar), foot.y - height, 4.0, height);
            let ink = if bar < bars { color } else { theme::EDGE };
            ui.canvas.rounded(place, 1.0, ink);
        }
        let under = area.center() + vec2(0.0, 11.0);
        match ping_ms {
            Some(ms) => {
                let style = Style::new(theme::TINY, theme::MUTED).centred();
                ui.canvas.text(&format!("{ms:.0} ms"), under, style);
            }
            None => Icon::Close.draw(ui.canvas, under, 5.0, color),
        }
        response.pressed
    }

    /// Shows the graph beside the maze, or over it for want of room. Says whether it was closed.
    pub fn show(&self, ui: &mut Ui, layout: &Layout, stats: &NetStats) -> bool {
        let room = if layout.aside.h >= HEIGHT {
            layout.aside
        } else {
            layout.stage.inset(GAP, GAP)
        };
        let area = Rect::new(room.x, room.y, room.w.min(WIDEST), HEIGHT.min(room.h));
        card(ui.canvas, area);
        let mut inner = area.inset(GAP, GAP);
        let mut header = inner.cut_top(CONTROL_HEIGHT);
        let close = Control::button(words::close_graph()).icon(Icon::Close);
        let closed = ui.icon_button(&close, header.cut_right(CONTROL_HEIGHT));
        let summary = words::net_summary(
            stats.lead_ticks.max(0.0) as u32,
            stats.late_inputs,
            stats.desyncs,
        );
        ui.text(&summary, header, ui.style(theme::TINY, theme::MUTED));
        let pings = self.samples.iter().map(|sample| sample.ping_ms).collect();
        let frames = self.samples.iter().map(|one| Some(one.slowest_frame_ms));
        plot(ui, inner.cell(1, 2, 0), words::net_ping, FAIR_MS, pings);
        let area = inner.cell(1, 2, 1);
        plot(ui, area, words::net_frame, SLOW_FRAME_MS, frames.collect());
        closed
    }
}

/// `values` are newest first, with none for a time without a connection.
fn plot(ui: &mut Ui, mut area: Rect, title: fn(u32) -> Text, least: f32, values: Vec<Option<f32>>) {
    let peak = values.iter().flatten().copied().fold(0.0, f32::max);
    let style = ui.style(theme::TINY, theme::LEAF);
    ui.text(&title(peak as u32), area.cut_top(theme::TINY), style);
    ui.canvas.rect(area, theme::NIGHT.faded(0.7));
    let width = area.w / SAMPLES as f32;
    for (age, value) in values.into_iter().enumerate() {
        let Some(value) = value else { continue };
        let height = (value / peak.max(least) * area.h).max(1.0);
        let corner = area.point() + area.size() - vec2(width * (age + 1) as f32, height);
        let bar = Rect::new(corner.x, corner.y, width, height);
        ui.canvas.rect(bar, quality(value / least * FAIR_MS).1);
    }
}

fn quality(ping_ms: f32) -> (u8, Color) {
    match ping_ms {
        ..GOOD_MS => (3, theme::GOOD),
        GOOD_MS..FAIR_MS => (2, theme::GOLD),
        _ => (1, theme::DANGER),
    }
}
