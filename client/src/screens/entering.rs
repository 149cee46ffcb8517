//! The ways into a room.

use pacarena_shared::protocol::JoinRole;
use pacarena_shared::protocol::http::{NewRoom, QuickRoom, RoomCreated, RoomSummary};
use pacarena_shared::settings::GameRequest;

use super::flow::{Destination, Flow};
use super::notice::Notice;
use super::waiting::Waiting;
use crate::context::Context;
use crate::platform::{Request, RoomAddress};
use crate::visit::{Visit, exhibition};
use crate::words;

/// Who may come into a new room.
#[derive(Clone, Copy, PartialEq)]
pub enum Audience {
    Friends,
    Anyone,
    JustMe,
}

pub fn visit_to(room: RoomAddress, watch: bool, context: &Context) -> Visit {
    let role = if watch {
        JoinRole::Spectator
    } else {
        JoinRole::Player
    };
    Visit::guest(room, &context.name, role)
}

/// Asks the home server for a room, and goes in as its host: to play, or to watch its bots.
pub fn make_room(context: &Context, game: GameRequest, audience: Audience, role: JoinRole) -> Flow {
    let solo = audience == Audience::JustMe;
    let body = NewRoom {
        game,
        public: audience == Audience::Anyone,
        wait: !solo,
        solo,
    };
    let request = Request::make_room(&context.home.server, &body);
    Flow::open(Waiting::new(
        request,
        move |created: RoomCreated, context| {
            let server = &context.home.server;
            let visit = Box::new(Visit::host(server, created, &context.name, role, solo));
            Flow::Go(match role {
                JoinRole::Player => Destination::Room(visit),
                JoinRole::Spectator => Destination::Exhibition(visit),
            })
        },
    ))
}

/// A seat in a live round: among bots on one's own server, and elsewhere among whoever is there.
pub fn quick_play(context: &Context) -> Flow {
    if context.home.is_embedded() {
        let game = GameRequest::default();
        return make_room(context, game, Audience::JustMe, JoinRole::Player);
    }
    let request = Request::quick_room(&context.home.server);
    Flow::open(Waiting::new(request, |QuickRoom { code }, context| {
        Flow::enter(visit_to(context.home.server.room(&code), false, context))
    }))
}

/// A match of one's own, to pause and speed up, or on somebody else's server its showcase.
pub fn watch_bots(context: &Context) -> Flow {
    if context.home.is_embedded() {
        let game = exhibition(GameRequest::default());
        return make_room(context, game, Audience::JustMe, JoinRole::Spectator);
    }
    let request = Request::rooms(&context.home.server);
    Flow::open(Waiting::new(request, |rooms: Vec<RoomSummary>, context| {
        let missing = || Flow::swap(Notice::new(words::watch_bots(), words::no_showcase()));
        showcase(&rooms, context).map_or_else(missing, Flow::enter)
    }))
}

pub fn showcase(rooms: &[RoomSummary], context: &Context) -> Option<Visit> {
    let room = rooms.iter().find(|room| room.showcase)?;
    Some(visit_to(
        context.home.server.room(&room.code),
        true,
        context,
    ))
}
