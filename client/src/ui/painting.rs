//! How cards, buttons, switches, steppers and text fields look.

use macroquad::color::{BLACK, Color, WHITE};
use macroquad::math::{Rect, vec2};

use super::control::{CONTROL_HEIGHT, Control, Look, Response};
use super::cut::{Cut, GAP};
use super::interaction::Ui;
use crate::art::Icon;
use crate::description::{Role, Value};
use crate::input::UiAction;
use crate::paint::{Canvas, Fill, Style};
use crate::platform::{self, Field};
use crate::theme::{self, Tint, pulse};
use crate::words::Text;

pub const CORNER: f32 = 14.0;
/// Between a control's edge and its label.
pub(super) const PADDING: f32 = 12.0;
pub(super) const ICON_WIDTH: f32 = 20.0;
pub(super) const TRACK_WIDTH: f32 = 42.0;
/// The darker edge under a button.
const LIP: f32 = 3.0;

/// A dark plate that sets text off from what lies behind.
pub fn card(canvas: &mut Canvas, area: Rect) {
    canvas.halo(area, CORNER, 18.0, BLACK.faded(0.35));
    let fill = Fill(theme::PANEL, theme::PANEL.mixed(theme::NIGHT, 0.3));
    canvas.rounded(area, CORNER, fill);
    canvas.border(area, CORNER, 1.0, theme::EDGE);
}

impl Control {
    fn ink(&self) -> Color {
        match self.look {
            Look::Primary => theme::NIGHT,
            _ if self.is_lit() => theme::LEAF,
            Look::Plain => theme::TEXT,
            Look::Danger => theme::DANGER.mixed(WHITE, 0.45),
        }
    }

    fn fill(&self) -> Color {
        match self.look {
            Look::Primary => theme::GOLD,
            _ if self.is_lit() => theme::PANEL.mixed(theme::LEAF, 0.16),
            Look::Plain => theme::RAISED,
            Look::Danger => theme::PANEL.mixed(theme::DANGER, 0.2),
        }
    }

    /// A choice that is in force is edged with colour; a switch with a label has a knob instead.
    fn is_lit(&self) -> bool {
        self.is_on() && (self.role != Role::Switch || self.icon.is_some())
    }

    /// How much of its width is not for its label.
    pub(super) fn margins(&self) -> f32 {
        match self.icon {
            Some(_) => 2.0 * PADDING + ICON_WIDTH + GAP,
            None if self.role == Role::Switch => 2.0 * PADDING + TRACK_WIDTH + GAP,
            None => 2.0 * PADDING,
        }
    }
}

impl Ui<'_> {
    /// The width at which a control's label takes one line.
    pub fn control_width(&mut self, control: &Control) -> f32 {
        let style = self.style(theme::BODY, control.ink());
        self.canvas.text_width(&control.label, style) + control.margins() + 1.0
    }

    /// The height that a control needs at this width.
    pub fn control_height(&mut self, control: &Control, width: f32) -> f32 {
        let style = self.style(theme::BODY, control.ink());
        let text = self.text_height(&control.label, width - control.margins(), style);
        (text + PADDING + LIP).max(CONTROL_HEIGHT)
    }

    /// A button or a radio button, with its label. Says whether it was pressed.
    pub fn button(&mut self, control: &Control, area: Rect) -> bool {
        let response = self.interact(control, area);
        let mut room = self.plate(control, area, response).inset(PADDING, 0.0);
        let is_large = control.look == Look::Primary && area.h > self.scaled(CONTROL_HEIGHT) + GAP;
        let size = if is_large { theme::LARGE } else { theme::BODY };
        let style = self.style(size, control.ink()).centred();
        if let Some(icon) = control.icon {
            let label_width = self.canvas.text_width(&control.label, style) + 1.0;
            room = room.centred(ICON_WIDTH + GAP + label_width, room.h);
            let ink = if control.ink() == theme::TEXT {
                theme::LEAF
            } else {
                control.ink()
            };
            icon.draw(self.canvas, room.cut_left(ICON_WIDTH).center(), 9.0, ink);
        }
        self.write(&control.label, room, style);
        response.pressed
    }

    /// A button that shows only its icon.
    pub fn icon_button(&mut self, control: &Control, area: Rect) -> bool {
        let response = self.interact(control, area);
        let face = self.plate(control, area, response);
        if let Some(icon) = control.icon {
            icon.draw(self.canvas, face.center(), 9.5, control.ink());
        }
        response.pressed
    }

    /// A small button that shows its value in place of its label.
    pub fn short_button(&mut self, label: &Text, value: &str, area: Rect) -> bool {
        let control = Control::button(label.clone()).value(Value::Text(value.into()));
        let response = self.interact(&control, area);
        let face = self.plate(&control, area, response).inset(2.0, 0.0);
        self.write_line(value, face, self.style(theme::BODY, theme::TEXT).centred());
        response.pressed
    }

    /// An icon that acts, silently, as soon as a finger lands or slides on it.
    pub fn touch_button(&mut self, control: &Control, area: Rect) -> bool {
        let was_touched = self.memory.touched.as_ref() == Some(&control.id);
        let tapped = self.click.take_if(|point| area.contains(*point)).is_some();
        let response = self.interact(control, area);
        let face = self.plate(control, area, response);
        if let Some(icon) = control.icon {
            icon.draw(self.canvas, face.center(), 13.0, theme::LEAF);
        }
        if response.held || was_touched {
            self.memory.touched = response.held.then(|| control.id.clone());
        }
        response.pressed || (response.held || tapped) && !was_touched
    }

    pub(super) fn switch(&mut self, control: &Control, area: Rect) -> bool {
        let response = self.interact(control, area);
        let mut room = self.well(area, response).inset(PADDING, 0.0);
        let track = room.cut_right(TRACK_WIDTH).centred(TRACK_WIDTH, 24.0);
        let (groove, knob, travel) = if control.is_on() {
            (theme::LEAF, theme::NIGHT, 9.0)
        } else {
            (theme::RAISED, theme::MUTED, -9.0)
        };
        self.canvas.rounded(track, track.h, groove);
        self.canvas
            .disc(track.center() + vec2(travel, 0.0), 8.5, knob);
        self.write(&control.label, room, self.style(theme::BODY, theme::TEXT));
        response.pressed
    }

    /// Arrows with a value between them, in the `dial` part of `area`. Returns -1 or 1 when it is
    /// stepped, and else 0.
    pub(super) fn stepper(&mut self, label: &Text, value: &str, area: Rect, dial: Rect) -> i32 {
        let control = Control::new(Role::Stepper, label.clone()).value(Value::Text(value.into()));
        let response = self.interact(&control, area);
        self.well(area, response);
        let mut middle = dial.inset(-GAP, 0.0);
        let (back, on) = (
            middle.cut_left(CONTROL_HEIGHT),
            middle.cut_right(CONTROL_HEIGHT),
        );
        let nudge = vec2(GAP / 2.0, 0.0);
        Icon::Left.draw(self.canvas, back.center() + nudge, 8.0, theme::LEAF);
        Icon::Right.draw(self.canvas, on.center() - nudge, 8.0, theme::LEAF);
        let style = self.style(theme::BODY, theme::TEXT).centred();
        self.write(value, middle.inset(-GAP, 0.0), style);
        match response.click {
            Some(point) if (back.left()..middle.center().x).contains(&point.x) => -1,
            _ if response.pressed => 1,
            _ => response.step,
        }
    }

    /// One line to type in, while it has the focus. Says whether Enter was pressed there.
    pub fn text_field(
        &mut self,
        control: Control,
        text: &mut String,
        max_chars: usize,
        area: Rect,
    ) -> bool {
        let control = control.value(Value::Text(text.clone()));
        let response = self.interact(&control, area);
        self.canvas.rounded(area, CORNER, theme::NIGHT);
        let in_view = self.scrolls_in.is_none_or(|view| view.encloses(area));
        let editing = response.focused && in_view;
        let edge = if editing { theme::LEAF } else { theme::EDGE };
        self.canvas.border(area, CORNER, 2.0, edge);
        if editing {
            let field = Field {
                label: &control.label,
                rect: area.scaled(self.viewport().zoom),
                max_chars,
            };
            platform::edit_text(text, &field, &self.input.typed);
        }
        if !(editing && platform::DRAWS_TEXT_FIELDS) {
            self.draw_typed(text, area.inset(PADDING, 0.0), editing);
        }
        editing && self.did(UiAction::Confirm)
    }

    fn draw_typed(&mut self, text: &str, room: Rect, editing: bool) {
        let style: Style = self.style(theme::BODY, theme::TEXT).centred();
        // Typing goes on at the end, so that is the part of a long link to show.
        let mut tails = text.char_indices().map(|(start, _)| &text[start..]);
        let tail = tails.find(|tail| self.canvas.text_width(tail, style) <= room.w);
        let width = (self.canvas).text(tail.unwrap_or_default(), room.center(), style);
        if editing {
            let caret = room.centred(2.0, style.line_height());
            let ink = theme::GOLD.faded(pulse(self.time, 1.0));
            self.canvas
                .rect(caret.offset(vec2(width / 2.0 + 3.0, 0.0)), ink);
        }
    }

    /// The raised background of a button. Returns its face.
    pub fn plate(&mut self, control: &Control, area: Rect, response: Response) -> Rect {
        let lift = if response.hovered { 0.1 } else { 0.0 };
        let fill = control.fill().mixed(WHITE, lift);
        let sunk = if response.held { LIP - 1.0 } else { 0.0 };
        let face = Rect::new(area.x, area.y + sunk, area.w, area.h - LIP);
        let lip = match control.look {
            Look::Primary => theme::AMBER.mixed(BLACK, 0.25),
            _ => fill.mixed(BLACK, 0.45),
        };
        let base = Rect::new(area.x, face.y, area.w, area.h - sunk);
        self.canvas.rounded(base, CORNER, lip);
        self.canvas
            .rounded(face, CORNER, Fill(fill.mixed(WHITE, 0.06), fill));
        if control.is_lit() {
            self.canvas.border(face, CORNER, 2.0, theme::LEAF);
        }
        self.ring_if_focused(area, response);
        face
    }

    /// The sunken background of a setting or a row.
    pub fn well(&mut self, area: Rect, response: Response) -> Rect {
        let depth = if response.hovered { 0.25 } else { 0.55 };
        self.canvas.rounded(area, CORNER, theme::NIGHT.faded(depth));
        self.ring_if_focused(area, response);
        area
    }

    pub fn ring_if_focused(&mut self, area: Rect, response: Response) {
        if response.focused && (self.memory.uses_keys || !platform::is_touch_screen()) {
            let ring = area.inset(-3.0, -3.0);
            self.canvas.border(ring, CORNER + 3.0, 2.0, theme::TEXT);
        }
    }
}
