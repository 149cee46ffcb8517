//! The ping, and on request a graph of it with the frame times.

use std::collections::VecDeque;

use macroquad::color::Color;
use macroquad::math::{Rect, Vec2, vec2};

use pacarena_shared::netcode::NetStats;

use crate::paint::{Canvas, Style};
use crate::theme::{self, Tint};
use crate::ui::{Cut, card};

const HEIGHT: f32 = 140.0;
const SAMPLES: usize = 120;
const SAMPLE_SECONDS: f32 = 0.1;
/// Round trips in milliseconds up to which a link is good, and fair.
const GOOD_MS: f32 = 80.0;
const FAIR_MS: f32 = 180.0;

#[derive(Clone, Copy, Default)]
struct Sample {
    ping_ms: f32,
    slowest_frame_ms: f32,
}

#[derive(Default)]
pub struct NetGraph {
    samples: VecDeque<Sample>,
    newest: Sample,
    newest_age: f32,
}

impl NetGraph {
    pub fn record(&mut self, ping_ms: f32, elapsed: f32) {
        self.newest.ping_ms = ping_ms;
        self.newest.slowest_frame_ms = self.newest.slowest_frame_ms.max(elapsed * 1000.0);
        self.newest_age += elapsed;
        if self.newest_age >= SAMPLE_SECONDS {
            self.samples.truncate(SAMPLES - 1);
            self.samples.push_front(std::mem::take(&mut self.newest));
            self.newest_age = 0.0;
        }
    }

    /// Signal bars and the round trip, ending at `end`.
    pub fn draw_ping(&self, canvas: &mut Canvas, end: Vec2) {
        let ping_ms = self.samples.front().map_or(0.0, |sample| sample.ping_ms);
        let style = Style::new(theme::TINY, theme::MUTED).counter().right();
        let width = canvas.text(&format!("{ping_ms:.0} ms"), end, style);
        let (bars, color) = quality(ping_ms);
        for bar in 0..3_u8 {
            let height = 5.0 + 3.0 * f32::from(bar);
            let area = Rect::new(
                end.x - width - 20.0 + 5.0 * f32::from(bar),
                end.y + 5.0 - height,
                3.0,
                height,
            );
            canvas.rounded(area, 1.0, if bar < bars { color } else { theme::EDGE });
        }
    }

    /// Draws the graph at the foot of `room`, and upward beyond it if need be.
    pub fn draw(&self, canvas: &mut Canvas, room: Rect, stats: &NetStats) {
        let area = Rect {
            y: room.bottom() - HEIGHT,
            h: HEIGHT,
            ..room
        };
        card(canvas, area);
        let mut inner = area.inset(14.0, 12.0);
        let summary = format!(
            "{:.0} ticks ahead · {} late turns",
            stats.lead_ticks, stats.late_inputs
        );
        canvas.text(
            &summary,
            inner.cut_bottom(10.0).left_middle(),
            Style::new(theme::TINY, theme::MUTED)
                .counter()
                .within(inner.w),
        );
        self.plot(canvas, inner.cell(1, 2, 0), "PING", FAIR_MS, |sample| {
            sample.ping_ms
        });
        self.plot(canvas, inner.cell(1, 2, 1), "FRAME", 50.0, |sample| {
            sample.slowest_frame_ms
        });
    }

    fn plot(
        &self,
        canvas: &mut Canvas,
        mut area: Rect,
        title: &str,
        least_top: f32,
        read: fn(&Sample) -> f32,
    ) {
        let peak = self.samples.iter().map(read).fold(0.0, f32::max);
        let heading = area.cut_top(10.0);
        canvas.text(title, heading.left_middle(), Style::caption(theme::CYAN));
        canvas.text(
            &format!("peak {peak:.0} ms"),
            heading.right_middle(),
            Style::new(theme::TINY, theme::MUTED).right(),
        );
        canvas.rect(area, theme::NIGHT.faded(0.7));
        let width = area.w / SAMPLES as f32;
        for (age, value) in self.samples.iter().map(read).enumerate() {
            let height = (value / peak.max(least_top) * area.h).max(1.0);
            let corner = area.point() + area.size() - vec2(width * (age + 1) as f32, height);
            canvas.rect(
                Rect::new(corner.x, corner.y, width, height),
                quality(value / least_top * FAIR_MS).1,
            );
        }
    }
}

fn quality(ping_ms: f32) -> (u8, Color) {
    match ping_ms {
        ..GOOD_MS => (3, theme::GOOD),
        GOOD_MS..FAIR_MS => (2, theme::GOLD),
        _ => (1, theme::DANGER),
    }
}
