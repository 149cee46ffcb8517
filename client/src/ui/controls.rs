//! Buttons, switches, steppers and text fields.

use macroquad::color::{Color, WHITE};
use macroquad::input::KeyCode;
use macroquad::math::{Rect, vec2};

use super::{Cut, Response, Ui, span};
use crate::art::Icon;
use crate::audio::Effect;
use crate::paint::{Fill, Style};
use crate::platform::{self, Field};
use crate::theme::{self, Tint, pulse};

/// Tall enough for a thumb, in points.
pub const CONTROL_HEIGHT: f32 = 46.0;
const CORNER: f32 = 14.0;
const PADDING: f32 = 16.0;

#[derive(Clone, Copy, PartialEq)]
pub enum Look {
    /// The one thing that most people came to do.
    Primary,
    Plain,
    /// A choice that is in force.
    Selected,
}

impl Look {
    pub fn selected_if(selected: bool) -> Self {
        if selected {
            Look::Selected
        } else {
            Look::Plain
        }
    }

    fn ink(self) -> Color {
        match self {
            Look::Primary => theme::DUSK,
            Look::Plain => theme::TEXT,
            Look::Selected => theme::CYAN,
        }
    }
}

impl Ui<'_> {
    pub fn button(&mut self, label: &str, area: Rect, look: Look) -> bool {
        let size = if area.h > CONTROL_HEIGHT + 4.0 {
            theme::LARGE
        } else {
            theme::BODY
        };
        let room = area.w - PADDING;
        let fits = self.canvas.text_width(label, Style::new(size, WHITE)) <= room;
        self.labelled(label, area, look, if fits { size } else { theme::SMALL })
    }

    /// A row of choices, each as wide as its label needs. Returns the one that was chosen.
    pub fn tabs<T: Copy + PartialEq>(
        &mut self,
        choices: &[(String, T)],
        current: T,
        mut area: Rect,
    ) -> Option<T> {
        let mut widths = |size| -> Vec<f32> {
            let style = Style::new(size, WHITE);
            choices
                .iter()
                .map(|(label, _)| self.canvas.text_width(label, style) + PADDING)
                .collect()
        };
        let room = area.w - span(choices.len(), 0.0);
        let size = if widths(theme::BODY).iter().sum::<f32>() <= room {
            theme::BODY
        } else {
            theme::SMALL
        };
        let widths = widths(size);
        let spare = (room - widths.iter().sum::<f32>()) / choices.len() as f32;
        let mut chosen = None;
        for ((label, choice), width) in choices.iter().zip(widths) {
            if self.labelled(
                label,
                area.cut_left(width + spare),
                Look::selected_if(*choice == current),
                size,
            ) {
                chosen = Some(*choice);
            }
        }
        chosen
    }

    fn labelled(&mut self, label: &str, area: Rect, look: Look, size: f32) -> bool {
        let response = self.control(label, area);
        self.plate(area, look, response);
        let style = Style::new(size, look.ink())
            .centred()
            .within(area.w - PADDING / 2.0);
        self.canvas.text(label, area.center(), style);
        response.chosen
    }

    pub fn icon_button(&mut self, label: &str, icon: Icon, area: Rect, look: Look) -> bool {
        let response = self.control(label, area);
        self.plate(area, look, response);
        icon.draw(self.canvas, area.center(), 9.0, look.ink());
        response.chosen
    }

    /// A setting that is on or off. Says whether it was flipped.
    pub fn switch(&mut self, label: &str, area: Rect, on: bool) -> bool {
        let response = self.control(label, area);
        self.plate(area, Look::Plain, response);
        let mut inner = area.inset(PADDING, 0.0);
        let track = inner.cut_right(42.0).centred(42.0, 24.0);
        let (groove, knob) = if on {
            (theme::GOOD, 9.0)
        } else {
            (theme::NIGHT, -9.0)
        };
        self.canvas.rounded(track, track.h, groove);
        let ink = if on { theme::DUSK } else { theme::MUTED };
        self.canvas.disc(track.center() + vec2(knob, 0.0), 8.5, ink);
        let style = Style::new(theme::BODY, theme::TEXT).within(inner.w);
        self.canvas.text(label, inner.left_middle(), style);
        response.chosen
    }

    /// A setting with several values. Returns -1 or 1 when it is stepped back or on, and else 0.
    pub fn stepper(&mut self, label: &str, value: &str, area: Rect) -> i32 {
        let response = self.control(label, area);
        self.plate(
            area,
            Look::Plain,
            Response {
                held: false,
                ..response
            },
        );
        let mut inner = area.inset(2.0, 0.0);
        let mut dial = inner.cut_right((area.w * 0.66).min(250.0));
        let (back, on) = (dial.cut_left(area.h - 8.0), dial.cut_right(area.h - 8.0));
        Icon::Left.draw(self.canvas, back.center(), 8.0, theme::CYAN);
        Icon::Right.draw(self.canvas, on.center(), 8.0, theme::CYAN);
        let style = Style::new(theme::BODY, theme::TEXT)
            .centred()
            .within(dial.w + PADDING);
        self.canvas.text(value, dial.center(), style);
        let name = area.inset(PADDING, 0.0).left_middle();
        self.canvas
            .text(label, name, Style::new(theme::BODY, theme::MUTED));
        if response.chosen {
            return if self.click_in(back).is_some() { -1 } else { 1 };
        }
        let step = if response.focused {
            self.take_sideways()
        } else {
            0
        };
        if step != 0 {
            self.sounds.push(Effect::Move);
        }
        step
    }

    /// The screen's one text field, which takes all typing. Says whether Enter was pressed.
    pub fn text_field(
        &mut self,
        label: &str,
        text: &mut String,
        max_chars: usize,
        area: Rect,
    ) -> bool {
        self.canvas.rounded(area, CORNER, theme::NIGHT);
        self.canvas.border(area, CORNER, 1.5, theme::VIOLET);
        if !self.enabled {
            return false;
        }
        let field = Field {
            label,
            rect: self.in_pixels(area),
            max_chars,
        };
        platform::edit_text(text, &field, &self.input.typed);
        let submitted = self.pressed(KeyCode::Enter) || self.pressed(KeyCode::KpEnter);
        if submitted || !self.input.typed.is_empty() {
            // Space and WASD are letters here.
            (self.confirm, self.step) = (false, None);
        }
        if !platform::DRAWS_TEXT_FIELDS {
            let inner = area.inset(PADDING, 0.0);
            let style = Style::new(theme::LARGE, theme::TEXT).centred();
            // Typing goes on at the end, so that is the part of a long link to show.
            let mut tails = text.char_indices().map(|(start, _)| &text[start..]);
            let tail = tails.find(|tail| self.canvas.text_width(tail, style) <= inner.w);
            let width = self
                .canvas
                .text(tail.unwrap_or_default(), inner.center(), style);
            let caret = inner
                .centred(2.0, 22.0)
                .offset(vec2(width / 2.0 + 3.0, 0.0));
            self.canvas
                .rect(caret, theme::GOLD.faded(pulse(self.time, 1.0)));
        }
        submitted
    }

    /// The background of a control.
    pub fn plate(&mut self, area: Rect, look: Look, response: Response) {
        let area = if response.held {
            area.inset(1.5, 1.5)
        } else {
            area
        };
        let (top, bottom, edge) = match look {
            Look::Primary => (theme::GOLD.mixed(WHITE, 0.15), theme::AMBER, theme::GOLD),
            Look::Plain => (
                theme::RAISED,
                theme::RAISED.mixed(theme::PANEL, 0.5),
                theme::EDGE,
            ),
            Look::Selected => (
                theme::PANEL.mixed(theme::CYAN, 0.2),
                theme::PANEL,
                theme::CYAN,
            ),
        };
        // A touch screen has no focus to show.
        let lit = response.held || response.lit && !platform::is_touch_screen();
        let accent = if look == Look::Primary {
            theme::GOLD
        } else {
            theme::CYAN
        };
        if lit || look == Look::Primary {
            self.canvas.halo(
                area,
                CORNER,
                16.0,
                accent.faded(if lit { 0.42 } else { 0.18 }),
            );
        }
        let lift = if lit { 0.07 } else { 0.0 };
        self.canvas.rounded(
            area,
            CORNER,
            Fill(top.mixed(WHITE, lift), bottom.mixed(WHITE, lift)),
        );
        let (width, edge) = if lit {
            (2.0, accent.mixed(WHITE, 0.6))
        } else {
            (1.0, edge)
        };
        self.canvas.border(area, CORNER, width, edge);
    }
}
