//! One stranger, within the default limits, runs as many of the largest rooms full of `ace` as it
//! may, while a player in another room on the same thread times the gaps between views.

use std::io::{self, Read};
use std::thread::{self, sleep};
use std::time::{Duration, Instant};

use pacarena_shared::protocol::http::RoomCreated;
use pacarena_shared::protocol::{ClientMessage, HostCommand, Join, JoinRole, LinkReport};
use pacarena_shared::settings::GameRequest;
use serde_json::json;
use tokio_tungstenite::tungstenite::Message;

use super::longest_gap;
use crate::harness::Server;
use crate::wire::{Peer, Site};

/// More than one address may have.
const ROOMS_ASKED_FOR: usize = 400;
const JSON_SPECTATORS: usize = 400;
const ROUND_OF_READING: Duration = Duration::from_millis(100);

/// What the stranger does with its rooms.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Habit {
    Watching,
    /// Asks for a new board in each as often as it may.
    Restarting,
    /// Also watches through hundreds of JSON sockets, as views are the costliest thing to send.
    WatchingInJson,
}

impl Habit {
    pub const ALL: [Habit; 3] = [Habit::Watching, Habit::Restarting, Habit::WatchingInJson];
}

pub fn run(habit: Habit, duration: Duration) -> Duration {
    let server = Server::start(&["--threads=1", "--trusted-proxy=127.0.0.1"]);
    let site = Site::new(server.address());
    let stranger = site.from("192.0.2.1");
    let answers = std::iter::repeat_with(|| stranger.post("/api/rooms", ""));
    let mut rooms: Vec<RoomCreated> = answers
        .take(ROOMS_ASKED_FOR)
        .take_while(|answer| answer.status == 200)
        .map(|answer| answer.json())
        .collect();
    // The older ones have made way for the newer.
    rooms.retain(|room| {
        stranger
            .try_join(&room.code, Join::new("", JoinRole::Spectator))
            .is_ok()
    });
    println!("the stranger has {} rooms", rooms.len());
    let mut player = site.join(&site.make_room(json!({})).code, "Ada", JoinRole::Player);
    let until = Instant::now() + duration;
    thread::scope(|scope| {
        scope.spawn(|| hog(&stranger, &rooms, habit, until));
        longest_gap(&mut player, until)
    })
}

fn hog(site: &Site, rooms: &[RoomCreated], habit: Habit, until: Instant) {
    let mut hosts: Vec<_> = rooms.iter().map(|room| enlarge(site, room)).collect();
    let watch = |room: &RoomCreated| {
        let mut peer = site.open(&room.code);
        peer.send_join(Join::new("", JoinRole::Spectator));
        peer
    };
    let count = if habit == Habit::WatchingInJson {
        JSON_SPECTATORS
    } else {
        0
    };
    let mut spectators: Vec<_> = rooms.iter().cycle().take(count).map(watch).collect();
    while Instant::now() < until {
        hosts.iter_mut().chain(&mut spectators).for_each(drain);
        let probe = ClientMessage::Probe {
            seq: 0,
            tick: 0,
            link: LinkReport {
                seen: u32::MAX,
                ping_ticks: 0,
            },
        };
        hosts.iter_mut().for_each(|host| host.send_binary(&probe));
        if habit == Habit::Restarting {
            hosts
                .iter_mut()
                .for_each(|host| host.send_binary(&ClientMessage::Host(HostCommand::Restart)));
        }
        sleep(ROUND_OF_READING);
    }
}

/// Rooms are made small and changed afterwards, which no check at making them can see.
fn enlarge(site: &Site, room: &RoomCreated) -> Peer {
    let largest = GameRequest {
        maze: Some("symmetric:128x128".into()),
        seats: Some(64),
        bots: Some(vec!["ace".into()]),
        ..GameRequest::default()
    };
    let join = Join::new("", JoinRole::Spectator).hosting(&room.host_token);
    let mut host = site.open(&room.code);
    host.send_binary(&ClientMessage::Join(join));
    host.send_binary(&ClientMessage::Host(HostCommand::Configure(Box::new(
        largest,
    ))));
    host
}

/// Throws away what has come, unparsed, and shows a sign of life.
fn drain(peer: &mut Peer) {
    let stream = peer.socket.get_mut();
    stream.set_nonblocking(true).unwrap();
    io::copy(&mut stream.take(1 << 20), &mut io::sink()).ok();
    peer.socket.send(Message::Pong(Vec::new().into())).ok();
}
