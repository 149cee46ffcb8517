//! What a screen holds, as plain data. Every widget describes itself before it is painted, and this
//! one description feeds the keyboard's focus, a browser's accessibility tree and the tests.

use macroquad::math::Rect;

/// The screen that takes input, as of one frame.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Description {
    /// The same in every language, such as `title` or `room`.
    pub screen: &'static str,
    /// The tag of the language that the labels are in.
    pub language: &'static str,
    /// In reading order.
    pub widgets: Vec<Widget>,
    /// The id of the control that keys and pads act on. During play they steer, and none has it.
    pub focus: Option<String>,
    /// News to be read aloud, each only in the frame in which it happens.
    pub announcements: Vec<String>,
    /// Whether Back closes something here, so that a browser's Back should not leave the site.
    pub closable: bool,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Widget {
    pub role: Role,
    /// Unique on its screen, and the same from frame to frame and in every language.
    pub id: String,
    /// The Fluent message that gave the label. It is empty for users' own text, such as a name.
    pub key: &'static str,
    pub label: String,
    pub value: Value,
    /// In logical pixels, as pointers report.
    pub rect: Rect,
    /// The part of the window that it scrolls in, if any. Focusing it brings it into view.
    pub scrolls_in: Option<Rect>,
    /// Whether some of its text found no room.
    pub cut: bool,
    pub gesture: Option<Gesture>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Role {
    Heading,
    Text,
    Image,
    /// A row of a list or table. Rows that follow each other are one list.
    ListItem,
    Button,
    /// One of a few choices, of which one is on.
    Radio,
    Switch,
    /// A value that is stepped down and up.
    Stepper,
    TextField,
}

#[derive(Clone, Debug, Default, PartialEq)]
pub enum Value {
    #[default]
    None,
    On(bool),
    Text(String),
}

/// What a button does that a browser allows only inside the very click or key press.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Gesture {
    /// Passes this link on, by the share sheet or the clipboard.
    Share(String),
    OpenFile,
    /// Reads the text on the clipboard.
    Paste,
}

/// What assistive technology asks of the widget with an id.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Command {
    Focus(String),
    Press(String),
    /// Steps a stepper down or up, by -1 or 1.
    Step(String, i32),
}

impl Role {
    /// Whether it can be used, and not only read.
    pub fn is_control(self) -> bool {
        !matches!(
            self,
            Role::Heading | Role::Text | Role::Image | Role::ListItem
        )
    }
}

impl Description {
    pub fn widget(&self, id: &str) -> Option<&Widget> {
        self.widgets.iter().find(|widget| widget.id == id)
    }
}
