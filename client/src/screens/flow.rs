//! What a screen is, and how it says where to go next.

use crate::context::Context;
use crate::platform::Link;
use crate::ui::Ui;
use crate::visit::Visit;

pub trait Screen {
    /// The same in every language.
    fn name(&self) -> &'static str;

    /// Whether it fills the window, so that the page under it is neither seen nor heard.
    fn is_opaque(&self) -> bool {
        false
    }

    /// Lays the screen out, acts on this frame's input, and says where to go next.
    fn show(&mut self, ui: &mut Ui, context: &mut Context) -> Flow;
}

#[must_use]
pub enum Flow {
    Stay,
    /// Opens a dialog over this screen.
    Open(Box<dyn Screen>),
    /// Puts another dialog in this one's place.
    Swap(Box<dyn Screen>),
    /// Leaves everything for a new page.
    Go(Destination),
    /// Closes this screen. Closing the page ends the program.
    Back,
    /// Closes every dialog.
    BackToPage,
    Quit,
}

/// A page. Screens name it rather than make it, as pages and their dialogs lead to each other.
pub enum Destination {
    /// The title, perhaps with a dialog over it.
    Title(Option<Box<dyn Screen>>),
    Room(Box<Visit>),
    /// A room of one's own, in which bots play each rule set in turn.
    Exhibition(Box<Visit>),
    Link(Link),
}

impl Flow {
    pub(super) fn open(screen: impl Screen + 'static) -> Flow {
        Flow::Open(Box::new(screen))
    }

    pub(super) fn swap(screen: impl Screen + 'static) -> Flow {
        Flow::Swap(Box::new(screen))
    }

    pub(super) fn enter(visit: Visit) -> Flow {
        Flow::Go(Destination::Room(Box::new(visit)))
    }

    pub(super) fn leave() -> Flow {
        Flow::Go(Destination::Title(None))
    }

    /// This flow, unless it is to stay.
    pub fn or(self, other: Flow) -> Flow {
        if matches!(self, Flow::Stay) {
            other
        } else {
            self
        }
    }

    /// The flow that `then` makes, if `chosen`.
    pub(super) fn when(chosen: bool, then: impl FnOnce() -> Flow) -> Flow {
        if chosen { then() } else { Flow::Stay }
    }

    pub(super) fn back_if(dismissed: bool) -> Flow {
        Flow::when(dismissed, || Flow::Back)
    }
}
