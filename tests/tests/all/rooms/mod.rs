//! A room by itself, fed frames directly on virtual time.

mod fairness;
mod hosting;
mod schedules;
mod seats;

use pacarena_server::room::{
    BotPool, ClientId, Delivery, FinishedRound, Output, Room, RoomKind, RoomSpec,
};
use pacarena_shared::codec;
use pacarena_shared::protocol::{
    ClientMessage, Join, JoinRole, Refusal, RefusalCode, ServerMessage, Welcome,
};
use pacarena_shared::settings::Settings;
use pacarena_shared::units::Tick;
use pacarena_tests::virtual_net::HOST_TOKEN;
use tokio_tungstenite::tungstenite::Message;

/// One socket, and what has come down it.
#[derive(Default)]
struct Socket {
    id: Option<ClientId>,
    /// Stops it sending the probes that keep it alive.
    stalled: bool,
    welcome: Option<Welcome>,
    refusal: Option<Refusal>,
    /// Each message, with the time at which it was written.
    received: Vec<(Tick, ServerMessage)>,
    unwritten: Vec<ServerMessage>,
    writes: u32,
}

struct Table {
    room: Room,
    now: Tick,
    sockets: Vec<Socket>,
    finished: Vec<FinishedRound>,
}

fn hosted(public: bool, wait: bool) -> RoomKind {
    RoomKind::Hosted {
        host_token: HOST_TOKEN.into(),
        public,
        wait,
    }
}

impl Table {
    fn new(kind: RoomKind, settings: Settings) -> Table {
        let room = Room::new(
            RoomSpec {
                code: "TEST".into(),
                settings,
                kind,
            },
            BotPool::INLINE,
        );
        Table {
            room,
            now: 0,
            sockets: Vec::new(),
            finished: Vec::new(),
        }
    }

    fn open(&mut self) -> usize {
        self.sockets.push(Socket {
            id: Some(self.room.handle_open(self.now, false)),
            ..Socket::default()
        });
        self.sockets.len() - 1
    }

    fn join_with(&mut self, join: Join) -> usize {
        let socket = self.open();
        self.send(socket, ClientMessage::Join(join));
        self.run(1);
        socket
    }

    fn join(&mut self, name: &str) -> usize {
        self.join_with(Join::new(name, JoinRole::Player))
    }

    fn send(&mut self, socket: usize, message: ClientMessage) {
        self.send_frame(socket, &Message::binary(codec::encode(&message)));
    }

    fn send_frame(&mut self, socket: usize, frame: &Message) {
        if let Some(id) = self.sockets[socket].id {
            self.room.handle_frame(self.now, id, frame);
            self.deliver();
        }
    }

    fn drop_link(&mut self, socket: usize) {
        if let Some(id) = self.sockets[socket].id {
            self.room.handle_lost(self.now, id, None);
            self.deliver();
        }
    }

    fn run(&mut self, ticks: Tick) {
        for _ in 0..ticks {
            self.now += 1;
            for socket in 0..self.sockets.len() {
                if self.now.is_multiple_of(60)
                    && !self.sockets[socket].stalled
                    && self.sockets[socket].welcome.is_some()
                {
                    let seen = self.room.state().tick;
                    self.send(
                        socket,
                        ClientMessage::Probe {
                            seq: 0,
                            tick: seen,
                            seen,
                            ping_ticks: 0,
                        },
                    );
                }
            }
            self.room.advance(self.now);
            self.deliver();
        }
    }

    fn deliver(&mut self) {
        for output in self.room.drain_outputs() {
            let owner = |client| {
                self.sockets
                    .iter()
                    .position(|socket| socket.id == Some(client))
                    .expect("an output is for an open socket")
            };
            match output {
                Output::Send {
                    client,
                    frame,
                    delivery,
                } => {
                    let socket = owner(client);
                    self.sockets[socket].receive(self.now, &frame, delivery);
                }
                Output::Close { client, refusal } => {
                    let socket = owner(client);
                    (self.sockets[socket].id, self.sockets[socket].refusal) =
                        (None, refusal.map(|(refusal, _)| refusal));
                }
                Output::Finished(round) => self.finished.push(*round),
            }
        }
    }

    fn seat(&self, socket: usize) -> Option<u8> {
        self.sockets[socket].welcome.as_ref()?.seat
    }

    fn is_host(&self, socket: usize) -> bool {
        self.sockets[socket]
            .welcome
            .as_ref()
            .is_some_and(|welcome| welcome.host)
    }

    fn refusal(&self, socket: usize) -> Option<RefusalCode> {
        self.sockets[socket].refusal.as_ref()?.kind()
    }

    /// A join that resumes the place of `socket`.
    fn resuming(&self, socket: usize) -> Join {
        let token = self.sockets[socket]
            .welcome
            .as_ref()
            .map(|welcome| welcome.token.clone());
        Join {
            token,
            ..Join::new("Somebody else", JoinRole::Player)
        }
    }
}

impl Socket {
    fn receive(&mut self, now: Tick, frame: &Message, delivery: Delivery) {
        if let Message::Binary(bytes) = frame {
            self.unwritten.push(codec::decode(bytes).unwrap());
        }
        if delivery == Delivery::Later {
            return;
        }
        self.writes += 1;
        for message in self.unwritten.drain(..) {
            match &message {
                ServerMessage::Welcome(welcome) => self.welcome = Some(welcome.clone()),
                ServerMessage::Error(refusal) => self.refusal = Some(refusal.clone()),
                _ => {}
            }
            self.received.push((now, message));
        }
    }
}
