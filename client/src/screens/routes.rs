//! Makes the page that a destination or a link leads to.

use super::entering::visit_to;
use super::flow::{Destination, Screen};
use super::replay::ReplayScreen;
use super::room::RoomScreen;
use super::title::Title;
use crate::context::Context;
use crate::home::Home;
use crate::platform::Link;

pub fn go_to(destination: Destination, context: &mut Context) -> Box<dyn Screen> {
    match destination {
        Destination::Title(dialog) => Box::new(Title::new(context).under(dialog)),
        Destination::Room(visit) => Box::new(RoomScreen::enter(*visit, context)),
        Destination::Exhibition(visit) => Box::new(RoomScreen::enter(*visit, context).cycling()),
        Destination::Link(link) => follow(link, context),
    }
}

pub fn follow(link: Link, context: &mut Context) -> Box<dyn Screen> {
    let destination = match link {
        Link::Server(server) => {
            context.home = Home::remote(server);
            Destination::Title(None)
        }
        Link::Room { room, watch } => Destination::Room(Box::new(visit_to(room, watch, context))),
        Link::Replay { server, id } => {
            Destination::Title(Some(Box::new(ReplayScreen::download(server, id, None))))
        }
    };
    go_to(destination, context)
}
