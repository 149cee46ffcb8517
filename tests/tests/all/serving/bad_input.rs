use std::io::Write;

use pacarena_shared::codec;
use pacarena_shared::protocol::json::Request;
use pacarena_shared::protocol::{BINARY_VERSION, ClientMessage, Join, JoinRole};
use pacarena_shared::units::Dir;
use pacarena_tests::harness::Observer;
use pacarena_tests::wire::Peer;
use serde_json::json;
use tokio_tungstenite::tungstenite::Message;

use super::serve;

/// The two bytes that start a final masked frame, a mask of zeros, and a short payload.
fn raw_frame(opcode: u8, payload: &[u8]) -> Vec<u8> {
    [
        &[0x80 | opcode, 0x80 | payload.len() as u8, 0, 0, 0, 0],
        payload,
    ]
    .concat()
}

#[test]
fn a_bad_first_message_gets_an_error_and_a_close_while_the_room_plays_on() {
    let (_server, site) = serve(&[]);
    let code = site.make_room(json!({})).code;
    let bystander = Observer::watch(site.address(), &code);
    let future_join = ClientMessage::Join(Join {
        protocol: 99,
        ..Join::new("Bo", JoinRole::Player)
    });
    let huge_name = [&[0, BINARY_VERSION as u8, 253][..], &u64::MAX.to_le_bytes()].concat();
    let cases = [
        (Message::text("hello"), "bad_message"),
        (Message::text(r#"{"steer":{"dir":"up"}}"#), "bad_message"),
        (
            Message::text(r#"{"join":{"protocol":1,"role":"god"}}"#),
            "bad_message",
        ),
        (
            Message::text(r#"{"join":{"protocol":99,"shape":[]}}"#),
            "wrong_version",
        ),
        (Message::text("[".repeat(1_000)), "bad_message"),
        (
            Message::binary(codec::encode(&future_join)),
            "wrong_version",
        ),
        (Message::binary(huge_name), "bad_message"),
        (Message::binary(Vec::new()), "bad_message"),
        (Message::text("x".repeat(100_000)), "too_large"),
        (Message::binary(vec![0; 4 << 20]), "too_large"),
    ];
    for (index, (message, expected)) in cases.into_iter().enumerate() {
        let mut peer = site.open(&code);
        peer.socket.send(message).ok();
        assert_eq!(peer.farewell(), expected, "case {index}");
    }
    let now = site.join(&code, "Cy", JoinRole::Spectator).view().tick;
    bystander.sees("play to go on", |view| view.tick > now);
}

#[test]
fn a_seated_player_that_breaks_the_protocol_is_told_and_closed() {
    let (_server, site) = serve(&[]);
    let code = site.make_room(json!({"seats": 8})).code;
    let announces_an_exabyte = [&[0x82, 0xff][..], &(1_u64 << 60).to_be_bytes(), &[0; 4]].concat();
    let cases = [
        (raw_frame(1, br#"{"steer":{"dir":"in"}}"#), "bad_message"),
        (raw_frame(1, b"\xff\xfe"), "bad_message"),
        (raw_frame(3, b""), "bad_message"),
        (b"\x81\x02{}".to_vec(), "bad_message"),
        (announces_an_exabyte, "too_large"),
        (
            raw_frame(1, br#"{"steer":{"dir":"up"}}"#).repeat(5_000),
            "too_fast",
        ),
        (raw_frame(9, b"").repeat(5_000), "too_fast"),
    ];
    for (index, (bytes, expected)) in cases.into_iter().enumerate() {
        let mut peer = site.join(&code, "Bo", JoinRole::Player);
        peer.socket.get_mut().write_all(&bytes).ok();
        assert_eq!(peer.farewell(), expected, "case {index}");
    }
}

#[test]
fn a_player_that_stops_reading_holds_up_nobody_and_a_bot_takes_over() {
    let (_server, site) = serve(&[]);
    let code = site.make_room(json!({})).code;
    let _stalled: Peer = site.join(&code, "Stalled", JoinRole::Player);
    let mut player = site.join(&code, "Ada", JoinRole::Player);
    player.send(&Request::Steer { dir: Dir::Up });
    player.view_where(|view| {
        view.players
            .iter()
            .any(|seat| seat.name == "Stalled" && seat.bot)
    });
}

#[test]
fn a_join_sent_along_with_the_handshake_is_not_lost() {
    let (_server, site) = serve(&[]);
    let code = site.make_room(json!({})).code;
    let handshake = format!(
        "GET /r/{code}/ws HTTP/1.1\r\nHost: a\r\nConnection: keep-alive, Upgrade\r\nUpgrade: websocket\r\n\
         Sec-WebSocket-Version: 13\r\nSec-WebSocket-Key: AAAAAAAAAAAAAAAAAAAAAA==\r\n\r\n"
    );
    let heard = site.exchange(
        &[
            handshake.as_bytes(),
            &raw_frame(1, br#"{"join":{"protocol":99}}"#),
        ]
        .concat(),
    );
    assert!(
        heard.starts_with("HTTP/1.1 101") && heard.contains("wrong_version"),
        "{heard}"
    );
}

#[test]
fn rubbish_in_place_of_http_is_refused() {
    let (_server, site) = serve(&[]);
    assert!(
        site.exchange(b"\x16\x03\x01\x02\x00rubbish\r\n\r\n")
            .starts_with("HTTP/1.1 400")
    );
    let long_head = format!("GET / HTTP/1.1\r\nCookie: {}\r\n\r\n", "x".repeat(100_000));
    assert!(!site.exchange(long_head.as_bytes()).contains("200 OK"));
    assert_eq!(site.get("/healthz").status, 200);
}
