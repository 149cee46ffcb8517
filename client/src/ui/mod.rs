//! Immediate-mode controls. A screen draws each control every frame and learns there whether it was
//! used, by pointer, touch, keys or pad alike.

mod controls;
mod focus;
mod layout;
mod qr;
mod sheet;
#[cfg(test)]
mod tests;

pub use controls::{CONTROL_HEIGHT, Look};
pub use focus::Focus;
pub use layout::{Cut, GAP, fitting, span};
pub use qr::QrPicture;
pub use sheet::{Pager, card};

use macroquad::math::{Rect, Vec2};
use pacarena_shared::units::Dir;

use crate::audio::Effect;
use crate::input::{Frame, UiAction};
use crate::paint::{Canvas, Viewport};
use crate::platform::trace;

/// One frame's means to draw, to read input and to make sounds.
pub struct Ui<'a> {
    pub canvas: &'a mut Canvas,
    pub input: &'a Frame,
    /// Seconds since the program started, and since the last frame.
    pub time: f64,
    pub elapsed: f32,
    pub sounds: Vec<Effect>,
    /// Whether controls respond at all: those under a dialog do not.
    pub enabled: bool,
    /// Whether keys and pads move between controls: during play they steer instead.
    pub navigable: bool,
    focus: &'a mut Focus,
    /// What the keys asked for that no control has taken yet.
    step: Option<Dir>,
    confirm: bool,
}

/// How a control is being used.
#[derive(Clone, Copy, Default)]
pub struct Response {
    pub focused: bool,
    /// Focused or under the pointer.
    pub lit: bool,
    pub held: bool,
    pub chosen: bool,
}

impl<'a> Ui<'a> {
    pub fn new(
        canvas: &'a mut Canvas,
        input: &'a Frame,
        focus: &'a mut Focus,
        time: f64,
        elapsed: f32,
    ) -> Self {
        let step = input.actions.iter().find_map(|(_, action)| match action {
            UiAction::Move(dir) => Some(*dir),
            _ => None,
        });
        Self {
            canvas,
            input,
            time,
            elapsed,
            sounds: Vec::new(),
            enabled: true,
            navigable: true,
            focus,
            step,
            confirm: input.did(UiAction::Confirm),
        }
    }

    /// Ends the frame, and returns the sounds that it made.
    pub fn finish(mut self) -> Vec<Effect> {
        if self
            .focus
            .settle(self.in_points(self.input.pointer.hover), self.step)
        {
            self.sounds.push(Effect::Move);
        }
        self.sounds
    }

    pub fn viewport(&self) -> Viewport {
        self.canvas.viewport
    }

    /// Whether the player asked for `action` of the layer that is being drawn.
    pub fn did(&self, action: UiAction) -> bool {
        self.enabled && self.input.did(action)
    }

    pub fn pressed(&self, key: macroquad::input::KeyCode) -> bool {
        self.enabled && self.input.pressed(key)
    }

    /// Where `area` was clicked or tapped, if it was.
    pub fn click_in(&self, area: Rect) -> Option<Vec2> {
        self.pointer_in(self.input.pointer.click, area)
    }

    /// Where `area` is being held down, if it is.
    pub fn held_in(&self, area: Rect) -> Option<Vec2> {
        self.pointer_in(self.input.pointer.held, area)
    }

    /// Makes `area` a control that the focus can reach.
    pub fn control(&mut self, label: &str, area: Rect) -> Response {
        let focused = self.enabled && self.navigable && self.focus.add(area);
        let mut response = self.hotspot(label, area);
        response.focused = focused;
        response.lit |= focused;
        if focused && std::mem::take(&mut self.confirm) {
            response.chosen = true;
            self.sounds.push(Effect::Confirm);
        }
        response
    }

    /// Makes `area` a control for pointers alone.
    pub fn hotspot(&mut self, label: &str, area: Rect) -> Response {
        if self.enabled {
            trace::button(label, self.in_pixels(area));
        }
        let chosen = self.click_in(area).is_some();
        if chosen {
            self.sounds.push(Effect::Confirm);
        }
        Response {
            focused: false,
            lit: self.pointer_in(self.input.pointer.hover, area).is_some(),
            held: self.held_in(area).is_some(),
            chosen,
        }
    }

    /// Takes this frame's step to the left or right, as -1 or 1, from the focus.
    fn take_sideways(&mut self) -> i32 {
        let sideways = self
            .step
            .take_if(|dir| matches!(dir, Dir::Left | Dir::Right));
        sideways.map_or(0, |dir| dir.step().0)
    }

    fn pointer_in(&self, pixels: Option<Vec2>, area: Rect) -> Option<Vec2> {
        self.in_points(pixels)
            .filter(|&point| self.enabled && area.contains(point))
    }

    fn in_points(&self, pixels: Option<Vec2>) -> Option<Vec2> {
        pixels.map(|pixels| pixels / self.viewport().zoom)
    }

    fn in_pixels(&self, area: Rect) -> Rect {
        let zoom = self.viewport().zoom;
        Rect::new(area.x * zoom, area.y * zoom, area.w * zoom, area.h * zoom)
    }
}
