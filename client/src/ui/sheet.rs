//! A sheet: rows from top to bottom, each as tall as its text needs, which scroll if the window is
//! too low. A dialog's sheet has a title, and a footer of buttons that stays in view.

use macroquad::math::{Rect, vec2};

use super::control::{CONTROL_HEIGHT, Control, Look};
use super::cut::{Cut, GAP};
use super::interaction::Ui;
use super::painting::card;
use crate::art::{Icon, draw_sprigs};
use crate::audio::Effect;
use crate::description::Role;
use crate::input::UiAction;
use crate::theme::{self, Tint};
use crate::words::{self, Text};

/// A pane's width in points: at most, and the least at which two stand side by side.
const PANE_WIDTH: f32 = 400.0;
const NARROWEST_PANE: f32 = 290.0;
/// A sheet that keeps its top has it where one this tall would.
const TALL_SHEET: f32 = 600.0;
const TALL_SHEET_ON_A_PHONE: f32 = 780.0;
const PANE_GAP: f32 = 2.0 * GAP;
/// Room around the rows for the focus ring.
const RING: f32 = 4.0;
const SCROLL_BAR_WIDTH: f32 = 3.0;

#[derive(Clone, Copy, PartialEq)]
pub enum Width {
    OnePane,
    /// Two, where the window has room for them.
    TwoPanes,
}

pub struct Sheet<'u, 'a> {
    pub ui: &'u mut Ui<'a>,
    /// Where rows are seen.
    view: Rect,
    /// What is left of the current pane.
    pub(super) rest: Rect,
    /// Where the rows begin, which is above the view once they have scrolled.
    top: f32,
    /// While there are two panes: where both begin, and where the first ended.
    panes: Option<(f32, f32)>,
    has_two_panes: bool,
    footer: Rect,
    footer_height: f32,
    close_button: Option<Rect>,
}

impl<'u, 'a> Sheet<'u, 'a> {
    /// A dialog in the middle of the window, which can be closed.
    pub fn dialog(ui: &'u mut Ui<'a>, title: &Text, width: Width) -> Self {
        Self::on_card(ui, Some(title), width)
    }

    /// A card with no title and no way to close it.
    pub fn untitled(ui: &'u mut Ui<'a>, width: Width) -> Self {
        Self::on_card(ui, None, width)
    }

    /// Rows with nothing behind them, within `area`. `lowness` is the share of any spare height
    /// that goes above them.
    pub fn bare(ui: &'u mut Ui<'a>, area: Rect, lowness: f32) -> Self {
        let (rows_height, _) = ui.recall_sheet();
        let spare = (area.h - rows_height).max(0.0);
        let view = Rect::new(area.x, area.y + spare * lowness, area.w, area.h - spare);
        Self::within(ui, view, rows_height)
    }

    fn on_card(ui: &'u mut Ui<'a>, title: Option<&Text>, width: Width) -> Self {
        let (rows_height, footer_height) = ui.recall_sheet();
        let viewport = ui.viewport();
        let is_small = viewport.is_low() || viewport.size.x < PANE_WIDTH;
        let (margin, padding) = if is_small { (6.0, 12.0) } else { (16.0, 22.0) };
        let room = viewport.rect().inset(margin + padding, margin + padding);
        let growth = ui.text_scale.sqrt();
        let has_two_panes =
            width == Width::TwoPanes && room.w >= 2.0 * NARROWEST_PANE * growth + PANE_GAP;
        let panes = if has_two_panes { 2.0 } else { 1.0 };
        let inner_width = (panes * PANE_WIDTH * growth).min(room.w);

        let size = if is_small {
            theme::LARGE
        } else {
            theme::HEADING
        };
        let style = ui.style(size, theme::TEXT);
        let title_width = inner_width - CONTROL_HEIGHT - GAP;
        let header = title.map_or(0.0, |title| {
            let lines = ui.text_height(title, title_width, style);
            lines.clamp(CONTROL_HEIGHT, 1.4 * CONTROL_HEIGHT) + GAP
        });
        let mut view = room.centred(inner_width, header + rows_height + footer_height);
        if ui.memory.keeps_top {
            let tall = if is_small {
                TALL_SHEET_ON_A_PHONE
            } else {
                TALL_SHEET
            };
            view.y = room.centred(inner_width, tall).y;
            view.h = view.h.min(room.bottom() - view.y);
        }
        ui.canvas.rect(viewport.rect(), theme::NIGHT.faded(0.7));
        if !ui.output.is_draft {
            draw_sprigs(ui.canvas, view.inset(-padding, -padding));
            card(ui.canvas, view.inset(-padding, -padding));
        }
        let close_button = title.map(|title| {
            let mut row = view.cut_top(header - GAP).offset(vec2(0.0, -2.0));
            let button = row.cut_right(CONTROL_HEIGHT);
            ui.describe(Role::Heading, title, row);
            if !ui.output.is_draft {
                ui.write(title, row, style);
            }
            button.centred(CONTROL_HEIGHT, CONTROL_HEIGHT)
        });
        let mut footer = view.cut_bottom(footer_height - GAP);
        footer.cut_top(-GAP / 2.0);
        Self {
            has_two_panes,
            footer,
            close_button,
            ..Self::within(ui, view, rows_height)
        }
    }

    fn within(ui: &'u mut Ui<'a>, view: Rect, rows_height: f32) -> Self {
        let overflow = (rows_height - view.h).max(0.0);
        if overflow > 1.0 {
            let held = ui.in_points(ui.input.pointer.held);
            let wheel = ui.input.pointer.wheel / ui.viewport().zoom;
            if ui.memory.scroll.follow(view, held, wheel, ui.elapsed) {
                ui.click = None;
            }
            ui.scrolls_in = Some(view);
        }
        let offset = ui.memory.scroll.offset.clamp(0.0, overflow);
        ui.memory.scroll.offset = offset;
        if ui.output.is_draft {
            ui.canvas.set_clip(Some(Rect::default()));
        } else if ui.scrolls_in.is_some() {
            let length = view.h * view.h / rows_height;
            let top = view.y + (view.h - length) * offset / overflow;
            let bar = Rect::new(view.right() + RING + 1.0, top, SCROLL_BAR_WIDTH, length);
            ui.canvas.rounded(bar, SCROLL_BAR_WIDTH, theme::MUTED);
            ui.canvas.set_clip(Some(view.inset(-RING, -RING)));
        }
        Self {
            ui,
            view,
            rest: view.offset(vec2(0.0, -offset)),
            top: view.y - offset,
            panes: None,
            has_two_panes: false,
            footer: Rect::default(),
            footer_height: 0.0,
            close_button: None,
        }
    }

    /// Makes the sheet grow downward only, so that nothing moves under a finger as rows come and go.
    pub fn keep_top(&mut self) {
        self.ui.memory.keeps_top = true;
    }

    /// The width of the next row.
    pub fn width(&self) -> f32 {
        self.rest.w
    }

    pub fn has_two_panes(&self) -> bool {
        self.has_two_panes
    }

    pub fn row(&mut self, height: f32) -> Rect {
        self.rest.cut_top(height)
    }

    /// The rows from here on go in the left pane, if there are two.
    pub fn left_pane(&mut self) {
        if self.has_two_panes {
            self.panes = Some((self.rest.y, self.rest.y));
            self.rest.w = (self.view.w - PANE_GAP) / 2.0;
        }
    }

    pub fn right_pane(&mut self) {
        if let Some((top, left_bottom)) = &mut self.panes {
            *left_bottom = std::mem::replace(&mut self.rest.y, *top);
            self.rest.x += self.rest.w + PANE_GAP;
        }
    }

    /// The rows from here on take the whole width again.
    pub fn both_panes(&mut self) {
        if let Some((_, left_bottom)) = self.panes.take() {
            self.rest = Rect {
                y: self.rest.y.max(left_bottom),
                ..self.view
            };
        }
    }

    /// Ends the rows with buttons that stay in view, and returns the place of the one pressed. If
    /// they do not fit side by side, those with icons show only that.
    pub fn footer(&mut self, buttons: &[Control]) -> Option<usize> {
        self.end_rows();
        let widest = buttons.len() as f32 * PANE_WIDTH;
        self.footer = self.footer.centred(widest, self.footer.h);
        let mut widths: Vec<f32> = (buttons.iter())
            .map(|button| self.ui.control_width(button))
            .collect();
        let room = self.footer.w - GAP * (buttons.len() as f32 - 1.0);
        let is_tight = widths.iter().sum::<f32>() > room;
        let is_icon =
            |button: &Control| is_tight && button.icon.is_some() && button.look != Look::Primary;
        let (mut fixed, mut flexible) = (0.0, 0.0);
        for (button, width) in buttons.iter().zip(&mut widths) {
            if is_icon(button) {
                *width = CONTROL_HEIGHT + GAP;
                fixed += *width;
            } else {
                *width += 2.0 * CONTROL_HEIGHT;
                flexible += *width;
            }
        }
        let (mut rest, mut pressed) = (self.footer, None);
        for (place, (button, width)) in buttons.iter().zip(widths).enumerate() {
            let chosen = if is_icon(button) {
                self.ui.icon_button(button, rest.cut_left(width))
            } else {
                let area = rest.cut_left(width / flexible * (room - fixed));
                self.ui.button(button, area)
            };
            pressed = pressed.or(chosen.then_some(place));
        }
        self.footer_height = CONTROL_HEIGHT + self.ui.scaled(GAP / 2.0) + 1.5 * GAP;
        pressed
    }

    /// Ends the sheet, and says whether the player asked to close it.
    pub fn close(mut self) -> bool {
        self.end_rows();
        let rows_height = self.rest.y - GAP - self.top;
        self.ui.memory.sheet_heights = Some((rows_height, self.footer_height));
        let closed = self.close_button.is_some_and(|area| {
            let response = self.ui.interact(&Control::button(words::close()), area);
            self.ui.ring_if_focused(area.inset(4.0, 4.0), response);
            let ink = if response.hovered {
                theme::TEXT
            } else {
                theme::MUTED
            };
            Icon::Close.draw(self.ui.canvas, area.center(), 9.0, ink);
            let back = self.ui.did(UiAction::Back);
            self.ui.output.sounds.extend(back.then_some(Effect::Back));
            response.pressed || back
        });
        self.ui.canvas.set_clip(None);
        closed
    }

    fn end_rows(&mut self) {
        self.both_panes();
        self.ui.scrolls_in = None;
        if !self.ui.output.is_draft {
            self.ui.canvas.set_clip(None);
        }
    }
}
