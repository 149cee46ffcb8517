//! A room with sockets that keep what they are sent, and a store that keeps what it is handed.

use std::collections::BTreeMap;
use std::sync::Arc;

use pacarena_server::room::{
    Access, BotPool, ConnectionId, Delivery, Encoding, Incoming, Keep, Outgoing, Output, Room,
    RoomKind, RoomTime, RoundRecord, SavedRoom,
};
use pacarena_shared::protocol::json::{Notice, Request, View};
use pacarena_shared::protocol::{
    ClientMessage, HostCommand, Join, JoinRole, LinkReport, Refusal, RefusalCode, ServerMessage,
    Welcome,
};
use pacarena_shared::settings::{GameRequest, Settings};
use pacarena_shared::standing::{PersonId, Standing};
use pacarena_shared::units::{Seat, TICK_RATE, Tick};
use pacarena_tests::virtual_net::{HOST_TOKEN, generator, hosted, seeded_room};

/// One socket, and what has come down it.
#[derive(Default)]
pub struct Socket {
    pub id: Option<ConnectionId>,
    pub reads_json: bool,
    /// Stops it sending the probes that keep it alive.
    pub stalled: bool,
    pub welcome: Option<Welcome>,
    pub refusal: Option<Refusal>,
    /// Each message, with the time at which it was written.
    pub received: Vec<(RoomTime, Arc<Outgoing>)>,
    unwritten: Vec<Arc<Outgoing>>,
    pub writes: u32,
}

pub struct Rig {
    pub room: Room,
    pub now: RoomTime,
    pub sockets: Vec<Socket>,
    /// By replay id, each replacing the last.
    pub store: BTreeMap<String, RoundRecord>,
}

pub fn private() -> RoomKind {
    hosted(Access::Private, false)
}

/// Settings as a request to make a room would give them.
pub fn settings(request: &str) -> Settings {
    Settings::from_request(&game(request)).unwrap()
}

pub fn game(request: &str) -> GameRequest {
    serde_json::from_str(request).unwrap()
}

impl Rig {
    pub fn new(kind: RoomKind, settings: Settings) -> Rig {
        Rig::seeded(kind, settings, 1)
    }

    pub fn seeded(kind: RoomKind, settings: Settings, seed: u64) -> Rig {
        Rig {
            room: seeded_room(kind, settings, seed),
            now: RoomTime::default(),
            sockets: Vec::new(),
            store: BTreeMap::new(),
        }
    }

    pub fn open(&mut self) -> usize {
        self.open_as(false)
    }

    pub fn open_as(&mut self, is_owner: bool) -> usize {
        let id = Some(self.room.handle_open(self.now, is_owner));
        self.sockets.push(Socket {
            id,
            ..Socket::default()
        });
        self.sockets.len() - 1
    }

    /// Sends a join, and leaves the answer to the next tick.
    pub fn arrive(&mut self, join: Join, encoding: Encoding) -> usize {
        let socket = self.open();
        self.sockets[socket].reads_json = encoding == Encoding::Json;
        self.send(socket, ClientMessage::Join(join));
        socket
    }

    pub fn join_with(&mut self, join: Join) -> usize {
        let socket = self.arrive(join, Encoding::Binary);
        self.run(1);
        socket
    }

    pub fn join(&mut self, name: &str) -> usize {
        self.join_with(Join::new(name, JoinRole::Player))
    }

    pub fn join_as_host(&mut self, name: &str) -> usize {
        self.join_with(Join::new(name, JoinRole::Player).hosting(HOST_TOKEN))
    }

    /// A JSON spectator.
    pub fn watch_views(&mut self) -> usize {
        let socket = self.arrive(Join::new("Viewer", JoinRole::Spectator), Encoding::Json);
        self.run(1);
        socket
    }

    /// A join with the token that `socket` was given.
    pub fn resuming(&self, socket: usize) -> Join {
        let welcome = self.sockets[socket].welcome.as_ref();
        Join {
            token: welcome.map(|welcome| welcome.token.clone()),
            ..Join::new("Somebody else", JoinRole::Player)
        }
    }

    pub fn resume(&mut self, socket: usize) -> usize {
        self.join_with(self.resuming(socket))
    }

    /// Sends a message in the socket's own encoding.
    pub fn send(&mut self, socket: usize, message: ClientMessage) {
        let incoming = match self.sockets[socket].reads_json {
            true => as_json(message).map_or(Incoming::SignOfLife, Incoming::Json),
            false => Incoming::Binary(message),
        };
        self.handle(socket, incoming);
    }

    /// Sends a message and plays a tick.
    pub fn ask(&mut self, socket: usize, message: ClientMessage) {
        self.send(socket, message);
        self.run(1);
    }

    pub fn command(&mut self, socket: usize, command: HostCommand) {
        self.ask(socket, ClientMessage::Host(command));
    }

    pub fn configure(&mut self, socket: usize, request: &str) {
        self.command(socket, HostCommand::Configure(Box::new(game(request))));
    }

    pub fn handle(&mut self, socket: usize, incoming: Incoming) {
        if let Some(id) = self.sockets[socket].id {
            self.room.handle_message(self.now, id, incoming);
            self.deliver();
        }
    }

    pub fn drop_link(&mut self, socket: usize) {
        if let Some(id) = self.sockets[socket].id {
            self.room.handle_lost(self.now, id, None);
            self.deliver();
        }
    }

    pub fn run(&mut self, ticks: Tick) {
        for _ in 0..ticks {
            self.now.0 += 1;
            if self.now.0.is_multiple_of(TICK_RATE.into()) {
                self.probe();
            }
            // As on a shard, an empty room is not advanced.
            if !self.room.is_empty() {
                self.room.advance(self.now, &BotPool::INLINE);
                self.deliver();
            }
        }
    }

    pub fn run_until(&mut self, is_reached: impl Fn(&Rig) -> bool) {
        for _ in 0..600 * TICK_RATE {
            if is_reached(self) {
                return;
            }
            self.run(1);
        }
        panic!("it did not happen in ten minutes");
    }

    pub fn run_to_results(&mut self) -> Vec<Standing> {
        self.run_until(|rig| rig.room.state().outcome().is_some());
        self.room.roster().results
    }

    pub fn run_to_next_round(&mut self) {
        self.run_to_results();
        self.run_until(|rig| rig.room.state().outcome().is_none());
    }

    /// Lets time pass in which no tick is played, and everyone connected stays so.
    pub fn skip(&mut self, ticks: Tick) {
        self.now.0 += u64::from(ticks);
        self.probe();
    }

    /// Stops the server and starts another on what it saved. With `Keep::People` it crashes.
    pub fn restart(&mut self, keep: Keep) -> Vec<u8> {
        if keep == Keep::Round {
            self.room
                .suspend(&Refusal::new(RefusalCode::ShuttingDown, ""));
            self.deliver();
        }
        let bytes = self.room.save(keep);
        let seed = self.now.0 << 32 | self.sockets.len() as u64;
        self.room = Room::restore(SavedRoom::from_bytes(&bytes).unwrap(), generator(!seed));
        self.now = RoomTime::default();
        self.sockets.iter_mut().for_each(|socket| socket.id = None);
        bytes
    }

    fn probe(&mut self) {
        let seen = self.room.state().tick;
        for socket in 0..self.sockets.len() {
            if self.is_in(socket) && !self.sockets[socket].stalled {
                self.send(
                    socket,
                    ClientMessage::Probe {
                        seq: 0,
                        tick: seen,
                        link: LinkReport {
                            seen,
                            ping_ticks: 0,
                        },
                    },
                );
            }
        }
    }

    pub fn deliver(&mut self) {
        for output in self.room.drain_outputs() {
            let mut sockets = self.sockets.iter_mut().rev();
            let mut socket_of = |id| {
                sockets
                    .find(|socket| socket.id == Some(id))
                    .expect("it is open")
            };
            match output {
                Output::Send {
                    connection,
                    message,
                    delivery,
                } => {
                    socket_of(connection).receive(self.now, message, delivery);
                }
                Output::Close {
                    connection,
                    refusal,
                } => {
                    let socket = socket_of(connection);
                    (socket.id, socket.refusal) = (None, refusal.map(|(refusal, _)| refusal));
                }
                Output::Record(record) => {
                    drop(self.store.insert(record.replay_id.clone(), *record))
                }
            }
        }
    }

    /// Whether it has been welcomed, and is still open.
    pub fn is_in(&self, socket: usize) -> bool {
        self.sockets[socket].id.is_some() && self.sockets[socket].welcome.is_some()
    }

    pub fn welcome(&self, socket: usize) -> &Welcome {
        self.sockets[socket]
            .welcome
            .as_ref()
            .expect("it was let in")
    }

    pub fn person(&self, socket: usize) -> PersonId {
        self.welcome(socket).person
    }

    pub fn seat(&self, socket: usize) -> Option<Seat> {
        self.sockets[socket].welcome.as_ref()?.seat
    }

    pub fn is_host(&self, socket: usize) -> bool {
        self.is_in(socket) && self.welcome(socket).host
    }

    pub fn refusal(&self, socket: usize) -> Option<RefusalCode> {
        self.sockets[socket].refusal.as_ref()?.kind()
    }

    /// The score in the seat that a socket was last told is its own.
    pub fn score(&self, socket: usize) -> u32 {
        self.room.state().players[usize::from(self.seat(socket).unwrap())].score
    }

    /// The rows of people in the score tables.
    pub fn table(&self) -> Vec<(&str, u32)> {
        let rows = self.store.values().flat_map(|record| &record.scores);
        rows.filter(|row| row.person.is_some())
            .map(|row| (row.name.as_str(), row.score))
            .collect()
    }
}

impl Socket {
    fn receive(&mut self, now: RoomTime, message: Arc<Outgoing>, delivery: Delivery) {
        self.unwritten.push(message);
        if delivery == Delivery::Later {
            return;
        }
        self.writes += 1;
        for message in self.unwritten.drain(..) {
            match &*message {
                Outgoing::Binary(ServerMessage::Welcome(welcome))
                | Outgoing::Json(Notice::Welcome(welcome)) => {
                    self.welcome = Some(welcome.clone());
                }
                Outgoing::Binary(message) => {
                    self.refusal = message.refusal().or(self.refusal.take())
                }
                Outgoing::Json(Notice::Error(refusal)) => self.refusal = Some(refusal.clone()),
                Outgoing::Json(_) | Outgoing::Ping => {}
            }
            self.received.push((now, message));
        }
    }

    pub fn binary(&self) -> impl DoubleEndedIterator<Item = (RoomTime, &ServerMessage)> {
        self.received
            .iter()
            .filter_map(|(at, message)| match &**message {
                Outgoing::Binary(message) => Some((*at, message)),
                _ => None,
            })
    }

    pub fn notices(&self) -> impl DoubleEndedIterator<Item = &Notice> {
        self.received
            .iter()
            .filter_map(|(_, message)| match &**message {
                Outgoing::Json(notice) => Some(notice),
                _ => None,
            })
    }

    pub fn views(&self) -> impl DoubleEndedIterator<Item = &View> {
        self.notices().filter_map(|notice| match notice {
            Notice::View(view) => Some(view),
            _ => None,
        })
    }
}

fn as_json(message: ClientMessage) -> Option<Request> {
    Some(match message {
        ClientMessage::Join(join) => Request::Join(join),
        ClientMessage::Steer { dir, .. } => Request::Steer { dir },
        ClientMessage::TakeSeat(seat) => Request::TakeSeat { seat },
        ClientMessage::Watch => Request::Watch {},
        ClientMessage::Rename(name) => Request::Rename { name },
        ClientMessage::EnterScore(enter) => Request::EnterScore { enter },
        ClientMessage::PickTeam(team) => Request::PickTeam { team },
        ClientMessage::VoteOut(person) => Request::VoteOut { person },
        ClientMessage::Host(command) => Request::Host(command),
        ClientMessage::Leave => Request::Leave {},
        ClientMessage::Probe { .. } | ClientMessage::ShowIntents(_) => return None,
    })
}
