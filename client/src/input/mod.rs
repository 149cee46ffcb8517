//! Keys, swipes, the pointer and gamepads, gathered into one [`Frame`] of what people did.
//!
//! Everything is an event in the order it happened, never a level that is sampled. So a tap
//! shorter than a frame counts, and no key can stick.

mod couch;
mod keyboard;
mod pad;
mod pointer;
mod window_events;

pub use couch::Couch;
use macroquad::input::{simulate_mouse_with_touch, utils};
use macroquad::prelude::{KeyCode, screen_dpi_scale, screen_height, screen_width};
use pacarena_shared::units::Dir;
pub use pointer::Pointer;
use serde_json::json;
use window_events::WindowEvents;

use crate::platform::{self, Gamepads, Typed, trace};

/// Something that one person can steer with.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Controller {
    Arrows,
    Wasd,
    Touch,
    Pad(u8),
}

/// A step through the menus, from any controller.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum UiAction {
    Move(Dir),
    Confirm,
    Back,
    Menu,
}

/// All that happened since the last frame.
#[derive(Clone, Debug, Default)]
pub struct Frame {
    pub steers: Vec<(Controller, Dir)>,
    pub actions: Vec<(Controller, UiAction)>,
    /// Fresh presses: never repeats, browser shortcuts, or letters meant for a text field.
    pub keys: Vec<KeyCode>,
    pub typed: Vec<Typed>,
    pub pointer: Pointer,
    pub focused: bool,
    pub lost_focus: bool,
}

impl Frame {
    pub fn pressed(&self, key: KeyCode) -> bool {
        self.keys.contains(&key)
    }

    pub fn did(&self, action: UiAction) -> bool {
        self.actions.iter().any(|&(_, done)| done == action)
    }
}

/// The source of [`Frame`]s. Make it once the window is open.
pub struct Input {
    subscriber: usize,
    events: WindowEvents,
    gamepads: Option<Gamepads>,
    pads: pad::Pads,
}

impl Input {
    pub fn new() -> Self {
        simulate_mouse_with_touch(false);
        Self {
            subscriber: utils::register_input_subscriber(),
            events: WindowEvents::new(platform::steering_block()),
            gamepads: Gamepads::open(),
            pads: pad::Pads::default(),
        }
    }

    /// Call once at the start of each frame.
    pub fn poll(&mut self) -> Frame {
        self.events.begin(screen_dpi_scale(), platform::end_frame());
        utils::repeat_all_miniquad_input(&mut self.events, self.subscriber);
        let mut frame = self.events.finish();
        for state in self.gamepads.iter_mut().flat_map(Gamepads::poll) {
            self.pads.update(state, &mut frame);
        }
        trace::note("size", || json!([screen_width(), screen_height()]));
        for (_, dir) in &frame.steers {
            trace::note("steers", || json!(dir));
        }
        frame
    }
}

impl Default for Input {
    fn default() -> Self {
        Self::new()
    }
}
