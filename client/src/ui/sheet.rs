//! Cards, the titled sheets that dialogs stand on, and paging through long lists.

use std::ops::Range;

use macroquad::color::BLACK;
use macroquad::math::{Rect, vec2};

use super::{CONTROL_HEIGHT, Cut, GAP, Look, Ui, fitting, span};
use crate::art::Icon;
use crate::audio::Effect;
use crate::input::UiAction;
use crate::paint::{Canvas, Fill, Style};
use crate::theme::{self, Tint};

const CORNER: f32 = 20.0;
const MARGIN: f32 = 10.0;
const HEADER_HEIGHT: f32 = 44.0;
/// A sheet's width with one column of controls, and with two.
const WIDTHS: [f32; 2] = [440.0, 700.0];

/// A dark plate that sets text off from the maze.
pub fn card(canvas: &mut Canvas, area: Rect) {
    let fill = Fill(
        theme::PANEL.mixed(theme::VIOLET, 0.07),
        theme::PANEL.mixed(theme::NIGHT, 0.3),
    );
    canvas.halo(area, CORNER, 22.0, BLACK.faded(0.4));
    canvas.rounded(area, CORNER, fill);
    canvas.border(area, CORNER, 1.0, theme::EDGE.faded(0.8));
}

/// What a sheet leaves to its dialog.
pub struct Sheet {
    pub body: Rect,
    /// Whether the player asked to go back.
    pub dismissed: bool,
    columns: usize,
}

impl Sheet {
    /// Cuts places for `count` controls off the top of the body.
    pub fn slots(&mut self, count: usize) -> impl FnMut() -> Rect + use<> {
        let (columns, rows) = (self.columns, count.div_ceil(self.columns));
        let area = self.body.cut_top(span(rows, CONTROL_HEIGHT));
        let mut taken = 0;
        move || {
            taken += 1;
            area.cell(columns, rows, taken - 1)
        }
    }
}

impl Ui<'_> {
    /// A sheet for `controls` controls and `extra` points more. On a low screen it has two columns.
    pub fn sheet(&mut self, title: &str, controls: usize, extra: f32) -> Sheet {
        let viewport = self.viewport();
        let (columns, padding) = if viewport.is_low() {
            (2, 12.0)
        } else {
            (1, 20.0)
        };
        let body = span(controls.div_ceil(columns), CONTROL_HEIGHT) + extra;
        let height = HEADER_HEIGHT + GAP + body + padding * 2.0;
        let area = viewport
            .rect()
            .inset(MARGIN, MARGIN)
            .centred(WIDTHS[columns - 1], height);
        self.canvas.rect(viewport.rect(), theme::NIGHT.faded(0.62));
        card(self.canvas, area);

        let mut body = area.inset(padding, padding);
        let mut header = body.cut_top(HEADER_HEIGHT).offset(vec2(0.0, -4.0));
        let close = header.cut_right(HEADER_HEIGHT);
        let style = Style::new(theme::HEADING, theme::TEXT).within(header.w);
        self.canvas
            .text(title, header.left_middle() + vec2(2.0, 0.0), style);
        let response = self.hotspot("Close", close);
        let ink = if response.lit {
            theme::TEXT
        } else {
            theme::MUTED
        };
        Icon::Close.draw(self.canvas, close.center() + vec2(6.0, 0.0), 10.0, ink);
        let back = self.did(UiAction::Back);
        if back {
            self.sounds.push(Effect::Back);
        }
        Sheet {
            body,
            dismissed: response.chosen || back,
            columns,
        }
    }

    /// A few quiet words in the middle of `area`.
    pub fn note(&mut self, text: &str, area: Rect) {
        self.canvas
            .paragraph(text, area, Style::new(theme::SMALL, theme::MUTED).centred());
    }
}

/// Shows a long list a page at a time.
#[derive(Default)]
pub struct Pager {
    page: usize,
}

impl Pager {
    /// The items in view, each with its row of `area`. Draws the page buttons if there are more.
    pub fn rows(
        &mut self,
        ui: &mut Ui,
        mut area: Rect,
        count: usize,
        height: f32,
    ) -> Vec<(usize, Rect)> {
        let room = |area: Rect| fitting(area.h, height).max(1);
        let mut shown: Range<usize> = 0..count;
        if count > room(area) {
            let mut bar = area.cut_bottom(38.0).centred(220.0, 38.0);
            let (each, pages) = (room(area), count.div_ceil(room(area)));
            let back = ui.icon_button("Previous page", Icon::Left, bar.cut_left(56.0), Look::Plain);
            let on = ui.icon_button("Next page", Icon::Right, bar.cut_right(56.0), Look::Plain);
            self.page = (self.page + pages + usize::from(on) - usize::from(back)) % pages;
            ui.note(&format!("{} of {pages}", self.page + 1), bar);
            shown = self.page * each..count.min((self.page + 1) * each);
        }
        shown.map(|index| (index, area.cut_top(height))).collect()
    }
}
