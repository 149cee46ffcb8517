//! Folds the window's raw events, which come in physical pixels, into a [`Frame`].

use macroquad::miniquad::{EventHandler, KeyMods, TouchPhase};
use macroquad::prelude::{KeyCode, MouseButton, Vec2};

use super::frame::Frame;
use super::keyboard::Keyboard;
use super::touch::Fingers;
use crate::platform::{Bindings, Keymap, WHEEL_PIXELS};

pub struct WindowEvents {
    frame: Frame,
    keyboard: Keyboard,
    fingers: Fingers,
    pixel_ratio: f32,
}

impl WindowEvents {
    pub fn new() -> Self {
        Self {
            frame: Frame {
                focused: true,
                ..Frame::default()
            },
            keyboard: Keyboard::default(),
            fingers: Fingers::default(),
            pixel_ratio: 1.0,
        }
    }

    pub fn begin(&mut self, pixel_ratio: f32, typing: bool) {
        self.pixel_ratio = pixel_ratio;
        self.keyboard.typing = typing;
    }

    /// Hands over the events, and keeps what lasts into the next frame.
    pub fn finish(&mut self, keymap: &Keymap, bindings: &Bindings) -> Frame {
        self.keyboard.drain(keymap, bindings, &mut self.frame);
        let frame = std::mem::take(&mut self.frame);
        self.frame.focused = frame.focused;
        self.frame.pointer.hover = frame.pointer.hover;
        self.frame.pointer.held = frame.pointer.held;
        frame
    }

    fn logical(&self, x: f32, y: f32) -> Vec2 {
        Vec2::new(x, y) / self.pixel_ratio
    }
}

impl EventHandler for WindowEvents {
    fn update(&mut self) {}

    fn draw(&mut self) {}

    fn key_down_event(&mut self, key: KeyCode, modifiers: KeyMods, repeat: bool) {
        self.keyboard.press(key, modifiers, repeat);
    }

    fn key_up_event(&mut self, key: KeyCode, _modifiers: KeyMods) {
        self.keyboard.release(key);
    }

    fn char_event(&mut self, letter: char, modifiers: KeyMods, _repeat: bool) {
        self.keyboard.type_letter(letter, modifiers);
    }

    fn mouse_wheel_event(&mut self, _sideways: f32, up: f32) {
        self.frame.pointer.wheel -= up * WHEEL_PIXELS;
    }

    fn mouse_motion_event(&mut self, x: f32, y: f32) {
        let position = self.logical(x, y);
        self.frame.pointer.hover = Some(position);
        self.frame.pointer.held = self.frame.pointer.held.and(Some(position));
    }

    fn mouse_button_down_event(&mut self, button: MouseButton, x: f32, y: f32) {
        if button == MouseButton::Left {
            self.frame.pointer.held = Some(self.logical(x, y));
        }
    }

    fn mouse_button_up_event(&mut self, button: MouseButton, x: f32, y: f32) {
        if button == MouseButton::Left && self.frame.pointer.held.take().is_some() {
            self.frame.pointer.click = Some(self.logical(x, y));
        }
    }

    fn touch_event(&mut self, phase: TouchPhase, id: u64, x: f32, y: f32) {
        let position = self.logical(x, y);
        self.fingers
            .touch(phase.into(), id, position, &mut self.frame);
    }

    fn window_minimized_event(&mut self) {
        self.keyboard.release_all();
        self.fingers = Fingers::default();
        self.frame.pointer.held = None;
        self.frame.focused = false;
    }

    fn window_restored_event(&mut self) {
        self.frame.focused = true;
    }
}

#[cfg(test)]
mod tests {
    use pacarena_shared::units::Dir;

    use super::*;
    use crate::input::frame::{Controller, UiAction};

    fn finish(events: &mut WindowEvents) -> Frame {
        events.finish(&Keymap::default(), &Bindings::default())
    }

    fn press(events: &mut WindowEvents, key: KeyCode, repeat: bool) {
        events.key_down_event(key, KeyMods::default(), repeat);
    }

    fn stroke(pixel_ratio: f32, path: &[(f32, f32)]) -> Frame {
        let mut events = WindowEvents::new();
        events.begin(pixel_ratio, false);
        for (index, (x, y)) in path.iter().enumerate() {
            let phase = match index {
                0 => TouchPhase::Started,
                _ if index + 1 == path.len() => TouchPhase::Ended,
                _ => TouchPhase::Moved,
            };
            events.touch_event(phase, 7, x * pixel_ratio, y * pixel_ratio);
        }
        finish(&mut events)
    }

    #[test]
    fn a_held_key_toggles_once() {
        let mut events = WindowEvents::new();
        for repeat in [false, true, true] {
            press(&mut events, KeyCode::Escape, repeat);
        }
        let frame = finish(&mut events);
        assert_eq!(frame.keys, [KeyCode::Escape.into()]);
        assert_eq!(frame.actions, [(Controller::Arrows, UiAction::Back)]);
    }

    #[test]
    fn a_key_released_in_another_window_neither_sticks_nor_goes_dead() {
        let mut events = WindowEvents::new();
        press(&mut events, KeyCode::Left, false);
        press(&mut events, KeyCode::P, false);
        events.window_minimized_event();
        assert!(!finish(&mut events).focused);
        events.window_restored_event();
        press(&mut events, KeyCode::Up, false);
        press(&mut events, KeyCode::P, true);
        let frame = finish(&mut events);
        assert_eq!(frame.steers, [(Controller::Arrows, Dir::Up)]);
        assert!(frame.pressed(KeyCode::P) && frame.focused);
    }

    #[test]
    fn swipes_and_taps_read_the_same_at_every_pixel_ratio() {
        for pixel_ratio in [1.0, 1.5, 2.0, 3.0] {
            let corner = [
                (200., 200.),
                (180., 202.),
                (160., 204.),
                (158., 180.),
                (158., 178.),
            ];
            let swipe = stroke(pixel_ratio, &corner);
            assert_eq!(
                swipe.steers,
                [Dir::Left, Dir::Up].map(|dir| (Controller::Touch, dir))
            );
            assert_eq!(swipe.pointer.click, None);

            let tap = stroke(pixel_ratio, &[(40., 60.), (48., 54.)]);
            assert_eq!(tap.steers, []);
            assert_eq!(tap.pointer.click, Some(Vec2::new(40., 60.)));
            assert_eq!(tap.pointer.held, None);
        }
    }
}
