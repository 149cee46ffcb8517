//! What people did since the last frame.

use macroquad::prelude::{KeyCode, Vec2};
use pacarena_shared::units::Dir;
use serde::{Deserialize, Serialize};

use crate::description::Command;
use crate::platform::{Binding, Key, Shared, Typed};

/// Something that one person can steer with.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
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

/// The mouse or a finger, in logical pixels.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Pointer {
    /// Where the mouse is. A finger does not hover.
    pub hover: Option<Vec2>,
    /// Where the mouse button or a finger is down.
    pub held: Option<Vec2>,
    /// Where a click or a tap ended. A swipe is neither.
    pub click: Option<Vec2>,
    /// How far the wheel scrolled down.
    pub wheel: f32,
}

#[derive(Clone, Debug, Default)]
pub struct Frame {
    pub steers: Vec<(Controller, Dir)>,
    pub actions: Vec<(Controller, UiAction)>,
    /// Fresh presses: never repeats, the system's shortcuts, or letters meant for a text field.
    pub keys: Vec<Key>,
    /// What those presses are bound to.
    pub bindings: Vec<Binding>,
    pub typed: Vec<Typed>,
    pub pointer: Pointer,
    /// What assistive technology asked for.
    pub commands: Vec<Command>,
    /// How passing on a link went.
    pub shared: Option<Shared>,
    /// A file that was picked or dropped.
    pub file: Option<Vec<u8>>,
    /// Text that was pasted outside any field. It is empty if the clipboard could not be read.
    pub pasted: Option<String>,
    pub focused: bool,
    pub lost_focus: bool,
}

impl Frame {
    pub fn pressed(&self, key: KeyCode) -> bool {
        self.keys.contains(&key.into())
    }

    pub fn used(&self, binding: Binding) -> bool {
        self.bindings.contains(&binding)
    }

    pub fn did(&self, action: UiAction) -> bool {
        self.actions.iter().any(|&(_, done)| done == action)
    }
}
