//! What each client is told in a tick. A message for many is made once, and shared.

use std::cell::OnceCell;
use std::mem::take;
use std::sync::Arc;

use pacarena_shared::game::Board;
use pacarena_shared::protocol::json::Notice;
use pacarena_shared::protocol::{Pace, ServerMessage, Snapshot, Update};
use pacarena_shared::units::Tick;
use strum::EnumCount;

use super::connection::{Client, Connections, Owed};
use super::message::{Delivery, Encoding, Outgoing, Output};
use super::send_schedule::{
    Audience, Due, HEARTBEAT_TICKS, SendSchedule, VIEW_INTERVAL_TICKS, VIEWS_PER_SECOND,
};
use super::state::RoomState;
use super::time::RoomTime;
use super::{describe, limits};

/// How many JSON clients can get every view of this board within the room's limit.
pub(super) fn most_json_clients(board: &Board) -> usize {
    const BYTES_PER_FOOD: usize = 8;
    const BYTES_PER_ACTOR: usize = 150;
    let actors = board.starts.players.len() + board.starts.ghosts.len();
    let view_bytes = usize::from(board.food_count) * BYTES_PER_FOOD + actors * BYTES_PER_ACTOR;
    limits::VIEW_BYTES_PER_SECOND / (view_bytes * VIEWS_PER_SECOND as usize)
}

/// Tells everyone what is due. `pace` is the one at which the game really runs.
pub(super) fn broadcast(
    room: &mut RoomState,
    connections: &mut Connections,
    schedule: &mut SendSchedule,
    now: RoomTime,
    pace: Pace,
) {
    note_what_is_owed(room, connections);
    let audience = audience(room, connections, now);
    let due = schedule.take_due(
        now,
        audience,
        pace,
        &mut room.round.news,
        &mut room.changes.roster,
    );
    if !due.update && due.view.is_none() {
        return;
    }
    let update = due.update.then(|| take_update(room, now));
    let messages = Messages {
        room,
        now,
        pace,
        due,
        update,
        shared: Default::default(),
    };
    for (id, connection) in &mut connections.open {
        let encoding = connection.encoding();
        let Some(client) = &mut connection.client else {
            continue;
        };
        let first = connections.outputs.len();
        let mut send = |message| {
            connections.outputs.push(Output::Send {
                connection: id,
                message,
                delivery: Delivery::Later,
            });
        };
        let last_delivery = match encoding {
            Encoding::Binary => messages.for_binary(client, &mut send),
            Encoding::Json => messages.for_json(client, &mut send),
        };
        if let Some(Output::Send { delivery, .. }) = connections.outputs[first..].last_mut() {
            *delivery = last_delivery;
            client.owed = Owed::default();
            if last_delivery != Delivery::Later {
                client.written_at = now;
            }
        }
    }
}

/// A welcome goes out again whenever it would read differently.
fn note_what_is_owed(room: &mut RoomState, connections: &mut Connections) {
    let has_new_board = take(&mut room.changes.board);
    if !take(&mut room.changes.welcomes) && !has_new_board {
        return;
    }
    let places = describe::queue_places(room);
    let clients = connections
        .open
        .iter_mut()
        .filter_map(|(_, open)| open.client.as_mut());
    for Client { welcome, owed, .. } in clients {
        let place = places.get(&welcome.person).copied();
        let new = describe::welcome(room, welcome.person, welcome.token.clone(), place);
        owed.welcome |= std::mem::replace(welcome, new) != *welcome;
        owed.board |= has_new_board;
    }
}

fn audience(room: &RoomState, connections: &Connections, now: RoomTime) -> Audience {
    let (mut audience, mut json_clients) = (Audience::default(), 0_usize);
    for (encoding, client) in connections.clients() {
        let reads_json = encoding == Encoding::Json;
        audience.is_waiting |=
            client.owed != Owed::default() || (!reads_json && needs_heartbeat(client, now));
        audience.has_binary_spectators |= !reads_json && client.welcome.seat.is_none();
        json_clients += usize::from(reads_json);
    }
    // After a change to a larger maze, those who are already in get fewer views.
    let excess = || json_clients.div_ceil(most_json_clients(room.round.board())) as Tick;
    audience.view_interval = (json_clients > 0).then(|| VIEW_INTERVAL_TICKS * excess());
    audience
}

fn needs_heartbeat(client: &Client, now: RoomTime) -> bool {
    now.ticks_since(client.written_at) >= HEARTBEAT_TICKS
}

fn take_update(room: &mut RoomState, now: RoomTime) -> Arc<Outgoing> {
    let slowest = room.seats.slowest_ping_ticks();
    let seats = room.seats.iter_mut();
    let receipts =
        seats.filter_map(|(number, seat)| seat.steering.take_receipt(now, number, slowest));
    Arc::new(Outgoing::Binary(ServerMessage::Update(Update {
        tick: room.round.state().tick,
        inputs: take(&mut room.round.news.inputs),
        receipts: receipts.collect(),
    })))
}

/// The messages that are the same for all who get them.
#[derive(Clone, Copy, EnumCount)]
enum Shared {
    Roster,
    People,
    Board,
    Snapshot,
    Intents,
    JsonRoom,
    JsonPeople,
    JsonMaze,
    JsonView,
}

/// One tick's messages.
struct Messages<'a> {
    room: &'a RoomState,
    now: RoomTime,
    pace: Pace,
    due: Due,
    update: Option<Arc<Outgoing>>,
    shared: [OnceCell<Arc<Outgoing>>; Shared::COUNT],
}

impl Messages<'_> {
    fn get(&self, which: Shared) -> Arc<Outgoing> {
        self.shared[which as usize]
            .get_or_init(|| Arc::new(self.make(which)))
            .clone()
    }

    fn make(&self, which: Shared) -> Outgoing {
        use Outgoing::{Binary, Json};
        let (room, round) = (self.room, &self.room.round);
        let roster = || describe::roster(room, self.now, self.pace);
        let board = round.board();
        match which {
            Shared::Roster => Binary(ServerMessage::Roster(Box::new(roster()))),
            Shared::People => Binary(ServerMessage::People(describe::people(room))),
            Shared::Board => Binary(ServerMessage::Board {
                setup: board.setup,
                maze: board.maze.to_string(),
            }),
            Shared::Snapshot => Binary(ServerMessage::Snapshot(Snapshot {
                state: round.state().clone(),
                upcoming: round.timeline.upcoming().cloned().collect(),
            })),
            Shared::Intents => Binary(ServerMessage::Intents(describe::intents(room))),
            Shared::JsonRoom => Json(Notice::Room(roster().into())),
            Shared::JsonPeople => Json(Notice::People(describe::people(room))),
            Shared::JsonMaze => Json(Notice::maze(&board.maze, board.setup.rules)),
            Shared::JsonView => Json(describe::view(room)),
        }
    }

    /// Sends a client's messages, and says how the last of them is to go.
    fn for_json(&self, client: &Client, send: &mut impl FnMut(Arc<Outgoing>)) -> Delivery {
        let is_owed = client.owed != Owed::default();
        let has_new_roster = self.due.roster || is_owed;
        // Clients that want the same rate get the same views, so each is still made only once.
        let is_their_turn = |number: u32| number.is_multiple_of(client.view_stride);
        let gets_view = is_owed || self.due.view.is_some_and(is_their_turn);
        if client.owed.welcome {
            send(Arc::new(Outgoing::Json(Notice::Welcome(
                client.welcome.clone(),
            ))));
        }
        let parts = [
            (Shared::JsonMaze, client.owed.board || self.due.maze),
            (Shared::JsonRoom, has_new_roster),
            (Shared::JsonPeople, has_new_roster && client.welcome.host),
            (Shared::JsonView, gets_view),
        ];
        self.send_due(parts, send);
        if gets_view {
            Delivery::IfKeepingUp
        } else {
            Delivery::Later
        }
    }

    /// As [`for_json`](Self::for_json). An update that cannot wait takes along all held back before it.
    fn for_binary(&self, client: &mut Client, send: &mut impl FnMut(Arc<Outgoing>)) -> Delivery {
        let Some(update) = &self.update else {
            return Delivery::Later;
        };
        let (owed, seat) = (client.owed, client.welcome.seat);
        let is_owed = owed != Owed::default();
        let is_prompt = is_owed
            || match seat {
                Some(seat) => self.due.is_news_to(seat) || needs_heartbeat(client, self.now),
                None => self.due.for_spectators,
            };
        if owed.welcome {
            send(Arc::new(Outgoing::Binary(ServerMessage::Welcome(
                client.welcome.clone(),
            ))));
        }
        let has_new_roster = self.due.roster || is_owed;
        // The results must be there before the update that ends the round.
        self.send_due(
            [
                (Shared::Roster, has_new_roster),
                (Shared::People, has_new_roster && client.welcome.host),
            ],
            send,
        );
        send(if owed.board {
            self.get(Shared::Board)
        } else {
            update.clone()
        });
        let shows_intents = is_prompt && client.wants_intents && seat.is_none();
        self.send_due(
            [
                (Shared::Snapshot, owed.board || self.due.snapshot),
                (Shared::Intents, shows_intents),
            ],
            send,
        );
        if let Some((seq, came_at)) = client.probe.take_if(|_| is_prompt) {
            let held_ticks = self.now.ticks_since(came_at).min(u8::MAX.into()) as u8;
            send(Arc::new(Outgoing::Binary(ServerMessage::Echo {
                seq,
                held_ticks,
            })));
        }
        if is_prompt {
            Delivery::Now
        } else {
            Delivery::Later
        }
    }

    fn send_due<const COUNT: usize>(
        &self,
        parts: [(Shared, bool); COUNT],
        send: &mut impl FnMut(Arc<Outgoing>),
    ) {
        for (part, _) in parts.into_iter().filter(|&(_, is_due)| is_due) {
            send(self.get(part));
        }
    }
}
