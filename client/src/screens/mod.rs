//! The screens, one to a file. To add one, implement [`Screen`] and open it from a button.

mod couch;
mod host;
mod invite;
mod join;
mod listing;
mod menu;
mod notice;
mod replay;
mod room;
mod rooms;
mod scores;
mod settings;
mod setup;
#[cfg(test)]
mod tests;
mod title;
mod waiting;

pub use invite::reach;
pub use replay::ReplayScreen;
pub use room::RoomScreen;
pub use title::Title;

use pacarena_shared::protocol::JoinRole;

use crate::context::Context;
use crate::platform::{Link, RoomAddress};
use crate::ui::Ui;
use crate::visit::Visit;

pub trait Screen {
    fn name(&self) -> &'static str;

    /// Whether it fills the window, so that the page under it is neither seen nor heard.
    fn is_opaque(&self) -> bool {
        false
    }

    /// Draws the screen, acts on this frame's input, and says where to go next.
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
    Page(Box<dyn Screen>),
    /// Closes this screen. Closing the page ends the program.
    Back,
    /// Closes every dialog.
    BackToPage,
}

impl Flow {
    fn open(screen: impl Screen + 'static) -> Flow {
        Flow::Open(Box::new(screen))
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
    fn when(chosen: bool, then: impl FnOnce() -> Flow) -> Flow {
        if chosen { then() } else { Flow::Stay }
    }

    fn back_if(dismissed: bool) -> Flow {
        Flow::when(dismissed, || Flow::Back)
    }
}

fn visit_to(room: RoomAddress, watch: bool, context: &Context) -> Visit {
    Visit::guest(
        room,
        &context.name,
        if watch {
            JoinRole::Spectator
        } else {
            JoinRole::Player
        },
    )
}

/// The page that a link leads to.
pub fn follow(link: Link, context: &mut Context) -> Box<dyn Screen> {
    match link {
        Link::Server(server) => {
            context.home = crate::home::Home::remote(server);
            Box::new(Title::new(context))
        }
        Link::Room { room, watch } => {
            Box::new(RoomScreen::enter(visit_to(room, watch, context), context))
        }
        Link::Replay { server, id } => {
            let download = ReplayScreen::download(server, id);
            Box::new(Title::new(context).under(download))
        }
    }
}
