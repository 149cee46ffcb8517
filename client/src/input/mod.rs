//! Keys, swipes, the pointer and gamepads, gathered into one [`Frame`] of what people did.
//!
//! Everything is an event in the order it happened, never a level that is sampled. So a tap
//! shorter than a frame counts, and no key can stick.

mod frame;
mod keyboard;
mod pad;
mod touch;
mod window_events;

pub use frame::{Controller, Frame, Pointer, UiAction};
use macroquad::input::{simulate_mouse_with_touch, utils};
use window_events::WindowEvents;

use crate::description::Gesture;
use crate::platform::{self, Gamepads, Keymap, SystemEvent, Typed};
pub use crate::platform::{Binding, Bindings, Key};

/// The source of [`Frame`]s. Make it once the window is open.
pub struct Input {
    subscriber: usize,
    events: WindowEvents,
    keymap: Keymap,
    gamepads: Option<Gamepads>,
    pads: pad::Pads,
    had_focus: bool,
}

impl Input {
    pub fn new() -> Self {
        simulate_mouse_with_touch(false);
        Self {
            subscriber: utils::register_input_subscriber(),
            events: WindowEvents::new(),
            keymap: Keymap::read(),
            gamepads: Gamepads::open(),
            pads: pad::Pads::default(),
            had_focus: true,
        }
    }

    /// Call once at the start of each frame.
    pub fn poll(&mut self, bindings: &Bindings) -> Frame {
        let typing = platform::end_frame();
        self.events.begin(platform::pixel_ratio(), typing);
        utils::repeat_all_miniquad_input(&mut self.events, self.subscriber);
        let mut frame = self.events.finish(&self.keymap, bindings);
        self.follow_focus(&mut frame);
        for state in self.gamepads.iter_mut().flat_map(Gamepads::poll) {
            self.pads.update(state, &mut frame);
        }
        if !typing && frame.typed.contains(&Typed::Paste) {
            platform::perform(&Gesture::Paste);
        }
        while let Some(event) = platform::next_system_event() {
            add_system_event(event, &mut frame);
        }
        frame
    }

    fn follow_focus(&mut self, frame: &mut Frame) {
        frame.focused = platform::has_focus(frame.focused);
        frame.lost_focus = self.had_focus && !frame.focused;
        if frame.focused && !self.had_focus {
            // The layout may have been changed meanwhile.
            self.keymap = Keymap::read();
        }
        self.had_focus = frame.focused;
    }
}

impl Default for Input {
    fn default() -> Self {
        Self::new()
    }
}

fn add_system_event(event: SystemEvent, frame: &mut Frame) {
    match event {
        SystemEvent::Shared(outcome) => frame.shared = Some(outcome),
        SystemEvent::File(bytes) => frame.file = Some(bytes),
        SystemEvent::Pasted(text) => frame.pasted = Some(text),
        #[cfg(target_arch = "wasm32")]
        SystemEvent::Back => frame.actions.push((Controller::Arrows, UiAction::Back)),
        #[cfg(target_arch = "wasm32")]
        SystemEvent::Command(command) => frame.commands.push(command),
    }
}
