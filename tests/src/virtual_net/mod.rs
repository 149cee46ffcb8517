//! Real clients joined to a real room over simulated links, on virtual time.

mod pipe;

use std::time::Duration;

use pacarena_server::room::{
    Access, BotPool, ConnectionId, Delivery, Output, Room, RoomKind, RoomSpec, RoomTime,
    RoundRecord, TokenHash, websocket,
};
use pacarena_shared::netcode::{Session, Transmit};
use pacarena_shared::protocol::json::Request;
use pacarena_shared::protocol::{JSON_VERSION, Join, JoinRole};
use pacarena_shared::settings::Settings;
use pacarena_shared::units::{Dir, TICK_RATE, Tick};
use rand::SeedableRng;
use rand::rngs::StdRng;
use serde::Deserialize;
use tokio_tungstenite::tungstenite::Message;

pub use pipe::{LinkQuality, Pipe};

pub const HOST_TOKEN: &str = "the host's token";

pub fn hosted(access: Access, wait: bool) -> RoomKind {
    RoomKind::Hosted {
        host_token: TokenHash::of(HOST_TOKEN),
        access,
        wait,
    }
}

pub fn generator(seed: u64) -> StdRng {
    StdRng::seed_from_u64(seed)
}

/// A room whose tokens, names and rounds all follow from `seed`.
pub fn seeded_room(kind: RoomKind, settings: Settings, seed: u64) -> Room {
    let spec = RoomSpec {
        code: "TEST".into(),
        settings,
        kind,
        ranks_private: false,
    };
    Room::new(spec, generator(seed))
}

pub fn private_room(settings: Settings) -> Room {
    seeded_room(hosted(Access::Private, false), settings, 0)
}

/// The program at the far end of a link.
pub enum Endpoint {
    Predicting(Box<Session>),
    /// Reads JSON views and predicts nothing. It holds the tick of the latest.
    Plain(Tick),
}

pub struct Peer {
    pub endpoint: Endpoint,
    pub frame_time: Duration,
    /// While set, nothing gets through and no new socket opens, and neither end is told.
    pub cut: bool,
    /// By its session.
    pub packets_sent: u32,
    up: Pipe<Message>,
    down: Pipe<Vec<Message>>,
    /// Frames that the server has not yet written.
    held: Vec<Message>,
    client: Option<ConnectionId>,
    next_frame: Duration,
}

impl Peer {
    /// Panics for a plain client.
    pub fn session(&mut self) -> &mut Session {
        match &mut self.endpoint {
            Endpoint::Predicting(session) => session,
            Endpoint::Plain(_) => panic!("a plain client has no session"),
        }
    }

    pub fn steer(&mut self, now: Duration, dir: Dir) {
        match &mut self.endpoint {
            Endpoint::Predicting(session) => session.steer(now, dir),
            Endpoint::Plain(_) => self.send_json(now, &Request::Steer { dir }),
        }
    }

    /// Holds up both directions until `end`.
    pub fn stall(&mut self, end: Duration) {
        self.up.stall(end);
        self.down.stall(end);
    }

    fn send_json(&mut self, now: Duration, request: &Request) {
        self.up.send(
            now,
            Message::text(serde_json::to_string(request).expect("requests encode")),
        );
    }

    fn receive(&mut self, now: Duration) {
        #[derive(Deserialize)]
        struct View {
            tick: Tick,
        }
        #[derive(Deserialize)]
        struct Notice {
            view: Option<View>,
        }
        while let Some(frames) = self.down.receive(now).filter(|_| !self.cut) {
            for frame in frames {
                match (&mut self.endpoint, frame) {
                    (Endpoint::Predicting(session), Message::Binary(bytes)) => {
                        session.handle_message(now, &bytes)
                    }
                    (Endpoint::Predicting(session), _) => session.handle_closed(now, "closed"),
                    (Endpoint::Plain(tick), Message::Text(text)) => {
                        let notice: Notice =
                            serde_json::from_str(&text).expect("the room sends JSON");
                        *tick = notice.view.map_or(*tick, |view| view.tick);
                    }
                    (Endpoint::Plain(_), _) => self.up.send(now, Message::Pong(Default::default())),
                }
            }
        }
    }
}

pub struct Network {
    pub room: Room,
    pub peers: Vec<Peer>,
    pub finished: Vec<RoundRecord>,
    time: RoomTime,
    seed: u64,
}

impl Network {
    pub fn new(room: Room, seed: u64) -> Network {
        Network {
            room,
            peers: Vec::new(),
            finished: Vec::new(),
            time: RoomTime::default(),
            seed,
        }
    }

    pub fn now(&self) -> Duration {
        self.time.into()
    }

    /// Adds the game's own client, and returns its index.
    pub fn join(&mut self, join: Join, link: LinkQuality) -> usize {
        self.add(Endpoint::Predicting(Box::new(Session::new(join))), link)
    }

    pub fn join_plain(&mut self, link: LinkQuality) -> usize {
        let (index, now) = (self.add(Endpoint::Plain(0), link), self.now());
        self.peers[index].client = Some(self.room.handle_open(self.time, true));
        let join = Join {
            protocol: JSON_VERSION,
            ..Join::new("Plain", JoinRole::Player)
        };
        self.peers[index].send_json(now, &Request::Join(join));
        index
    }

    fn add(&mut self, endpoint: Endpoint, link: LinkQuality) -> usize {
        let index = self.peers.len();
        let frame_time = Duration::from_secs(1) / TICK_RATE;
        self.peers.push(Peer {
            endpoint,
            frame_time,
            cut: false,
            packets_sent: 0,
            up: Pipe::new(link, self.seed, 2 * index as u64),
            down: Pipe::new(link, self.seed, 2 * index as u64 + 1),
            held: Vec::new(),
            client: None,
            // No two screens are in step with each other or with the server.
            next_frame: self.now() + frame_time * (2 * (index as u32 % 4) + 1) / 8,
        });
        index
    }

    /// Runs the clients' frames up to the room's next tick, and then that tick. `on_frame` is
    /// called where a real client would read its keys and draw.
    pub fn tick(&mut self, mut on_frame: impl FnMut(usize, &mut Peer, Duration)) {
        self.time.0 += 1;
        let now = self.now();
        for index in 0..self.peers.len() {
            while self.peers[index].next_frame < now {
                let peer = &mut self.peers[index];
                let frame = peer.next_frame;
                peer.next_frame += peer.frame_time;
                peer.receive(frame);
                if let Endpoint::Predicting(session) = &mut peer.endpoint {
                    session.advance(frame);
                }
                on_frame(index, peer, frame);
                self.transmit(index, frame);
            }
        }
        for peer in &mut self.peers {
            while let Some(frame) = peer.up.receive(now) {
                if let Some(client) = peer.client.filter(|_| !peer.cut) {
                    self.room
                        .handle_message(self.time, client, websocket::decode(&frame));
                }
            }
        }
        self.room.advance(self.time, &BotPool::INLINE);
        self.deliver(now);
    }

    pub fn run(&mut self, ticks: Tick) {
        for _ in 0..ticks {
            self.tick(|_, _, _| {});
        }
    }

    fn transmit(&mut self, index: usize, now: Duration) {
        let peer = &mut self.peers[index];
        let Endpoint::Predicting(session) = &mut peer.endpoint else {
            return;
        };
        while let Some(transmit) = session.poll_transmit() {
            match transmit {
                Transmit::Send(bytes) => {
                    peer.packets_sent += 1;
                    peer.up.send(now, Message::binary(bytes));
                }
                // The server finds out by itself that a socket was dropped.
                Transmit::Close => peer.down.clear(),
                Transmit::Connect if peer.cut => session.handle_closed(now, "no route"),
                Transmit::Connect => {
                    peer.up.clear();
                    peer.down.clear();
                    peer.held.clear();
                    peer.client = Some(self.room.handle_open(self.time, true));
                    session.handle_opened(now);
                }
            }
        }
    }

    fn deliver(&mut self, now: Duration) {
        for output in websocket::drain_frames(&mut self.room) {
            let (client, frames, flush, closed) = match output {
                Output::Send {
                    connection: client,
                    message: frame,
                    delivery,
                } => (client, vec![frame], delivery != Delivery::Later, false),
                Output::Close {
                    connection: client,
                    refusal,
                } => {
                    let error = refusal
                        .map(|(refusal, encoding)| websocket::error_frame(encoding, refusal));
                    (
                        client,
                        error.into_iter().chain([Message::Close(None)]).collect(),
                        true,
                        true,
                    )
                }
                Output::Record(record) => {
                    self.finished.push(*record);
                    continue;
                }
            };
            let Some(peer) = self
                .peers
                .iter_mut()
                .find(|peer| peer.client == Some(client))
            else {
                continue;
            };
            peer.held.extend(frames);
            if flush {
                peer.down.send(now, std::mem::take(&mut peer.held));
            }
            if closed {
                peer.client = None;
            }
        }
    }
}
