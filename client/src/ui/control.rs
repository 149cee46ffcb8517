//! What a screen says about a control, and what it learns in return.

use macroquad::math::Vec2;

use crate::art::Icon;
use crate::description::{Gesture, Role, Value};
use crate::words::Text;

/// The least height and width of anything to be touched, in points.
pub const CONTROL_HEIGHT: f32 = 44.0;

#[derive(Clone, Copy, PartialEq)]
pub enum Look {
    /// The one thing that most people came to do. It has the focus at first.
    Primary,
    Plain,
    /// Something that cannot be undone.
    Danger,
}

#[derive(Clone)]
pub struct Control {
    pub(super) role: Role,
    pub(super) id: String,
    pub(super) label: Text,
    pub(super) value: Value,
    pub(super) look: Look,
    pub(super) icon: Option<Icon>,
    pub(super) gesture: Option<Gesture>,
}

/// How a control is being used.
#[derive(Clone, Copy, Default)]
pub struct Response {
    pub focused: bool,
    pub hovered: bool,
    pub held: bool,
    pub pressed: bool,
    /// Where the pointer pressed it, if the pointer did.
    pub click: Option<Vec2>,
    /// -1 or 1 when keys, a pad or assistive technology step a stepper.
    pub step: i32,
}

impl Control {
    /// Its id is its label's key, unless it is given another.
    pub fn new(role: Role, label: Text) -> Self {
        Self {
            role,
            id: label.key.to_owned(),
            label,
            value: Value::None,
            look: Look::Plain,
            icon: None,
            gesture: None,
        }
    }

    pub fn button(label: Text) -> Self {
        Self::new(Role::Button, label)
    }

    pub fn primary(label: Text) -> Self {
        Self::button(label).look(Look::Primary)
    }

    pub fn switch(label: Text, on: bool) -> Self {
        Self::new(Role::Switch, label).value(Value::On(on))
    }

    pub fn radio(label: Text, on: bool) -> Self {
        Self::new(Role::Radio, label).value(Value::On(on))
    }

    pub fn id(self, id: impl Into<String>) -> Self {
        let id = id.into();
        Self { id, ..self }
    }

    pub fn role(self, role: Role) -> Self {
        Self { role, ..self }
    }

    pub fn look(self, look: Look) -> Self {
        Self { look, ..self }
    }

    pub fn value(self, value: Value) -> Self {
        Self { value, ..self }
    }

    pub fn icon(self, icon: Icon) -> Self {
        let icon = Some(icon);
        Self { icon, ..self }
    }

    pub fn gesture(self, gesture: Gesture) -> Self {
        let gesture = Some(gesture);
        Self { gesture, ..self }
    }

    pub(super) fn is_on(&self) -> bool {
        self.value == Value::On(true)
    }
}
