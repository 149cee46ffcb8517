//! Shards over real sockets.

use std::net::{TcpListener, TcpStream};
use std::time::{Duration, Instant};

use pacarena_shared::game::RuleSet;
use pacarena_shared::settings::Settings;
use tokio_tungstenite::tungstenite::protocol::Role;
use tokio_tungstenite::tungstenite::{Message, WebSocket};

use super::{RoomEvent, RoomHandle, Shards, Socket, Stats};
use crate::access::Visitor;
use crate::room::{Access, Room, RoomKind, RoomSpec, TokenHash};
use crate::system::metrics::Metrics;

fn private_room() -> RoomSpec {
    let kind = RoomKind::Hosted {
        host_token: TokenHash::of("secret"),
        access: Access::Private,
        wait: false,
    };
    RoomSpec {
        code: "TEST".into(),
        settings: Settings::new(RuleSet::Party),
        kind,
        ranks_private: false,
    }
}

/// Both ends of a connection on which the host has asked to join.
fn arriving_host() -> (Socket, WebSocket<TcpStream>) {
    let listener = TcpListener::bind("127.0.0.1:0").unwrap();
    let stream = TcpStream::connect(listener.local_addr().unwrap()).unwrap();
    stream
        .set_read_timeout(Some(Duration::from_secs(60)))
        .unwrap();
    let near = Socket {
        stream: listener.accept().unwrap().0,
        unread: Vec::new(),
        permit: Box::new(()),
        visitor: Visitor {
            address: stream.local_addr().unwrap().ip().into(),
            is_owner: true,
        },
    };
    let mut far = WebSocket::from_raw_socket(stream, Role::Client, None);
    far.send(Message::text(
        r#"{"join":{"protocol":1,"host_token":"secret"}}"#,
    ))
    .unwrap();
    (near, far)
}

fn host_of_new_room(shards: &Shards) -> (RoomHandle, WebSocket<TcpStream>) {
    let (room, (near, far)) = (
        shards.open(Room::new(private_room(), rand::make_rng()), false),
        arriving_host(),
    );
    room.attach(near);
    (room, far)
}

fn read_until(socket: &mut WebSocket<TcpStream>, marker: &str) {
    while !socket.read().unwrap().to_text().unwrap().contains(marker) {}
}

#[test]
fn a_panic_ends_its_own_room_and_no_other() {
    let stats = Stats::new(&Metrics::default());
    let fault = |event| {
        assert!(
            !matches!(event, RoomEvent::Round(_)),
            "a fault within a room's tick"
        )
    };
    let shards = Shards::start(1, &stats, fault).unwrap();
    let (doomed, mut socket) = host_of_new_room(&shards);
    socket
        .send(Message::text(r#"{"enter_score":{"enter":true}}"#))
        .unwrap();
    read_until(&mut socket, r#""score":10,"#);
    let (neighbour, mut other) = host_of_new_room(&shards);
    socket.send(Message::text(r#"{"host":"restart"}"#)).unwrap();
    read_until(&mut socket, "room_closed");
    read_until(&mut other, r#""phase":"playing""#);
    assert_eq!(
        (
            doomed.has_ended(),
            neighbour.has_ended(),
            stats.room_panics.get()
        ),
        (true, false, 1)
    );
}

#[test]
fn a_room_is_not_ticked_once_everyone_has_left() {
    let stats = Stats::new(&Metrics::default());
    let shards = Shards::start(1, &stats, |_| {}).unwrap();
    let (room, mut socket) = host_of_new_room(&shards);
    read_until(&mut socket, "view");
    drop(socket);
    while room
        .empty_for(Instant::now())
        .is_none_or(|empty| empty < Duration::from_millis(500))
    {
        std::thread::sleep(Duration::from_millis(20));
    }
    let ticks = stats.room_ticks.get();
    std::thread::sleep(Duration::from_millis(200));
    assert_eq!(stats.room_ticks.get(), ticks);
}
