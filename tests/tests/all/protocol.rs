//! The protocol page's examples, and the bytes that must never change.

use pacarena_shared::codec;
use pacarena_shared::protocol::http::{NewRoom, RoomCreated};
use pacarena_shared::protocol::json::{Notice, Request};
use pacarena_shared::protocol::{
    BINARY_VERSION, ClientMessage, Join, JoinRole, Refusal, RefusalCode, ServerMessage,
};
use pacarena_shared::settings::Settings;
use serde::Serialize;
use serde::de::DeserializeOwned;
use serde_json::Value;

const PAGE: &str = include_str!("../../../docs/protocol.md");

/// The JSON values that follow `marker` at the start of a line.
fn examples(marker: &str) -> Vec<Value> {
    let after = PAGE
        .split(&format!("\n{marker} "))
        .skip(1)
        .map(str::to_owned)
        .collect::<Vec<_>>();
    assert!(!after.is_empty(), "no example starts with {marker}");
    after
        .iter()
        .map(|text| {
            serde_json::Deserializer::from_str(text)
                .into_iter()
                .next()
                .unwrap()
                .unwrap()
        })
        .collect()
}

/// Reading it and writing it again gives the same, so no field is missing and none is made up.
fn assert_exact<T: Serialize + DeserializeOwned>(example: Value) {
    let text =
        serde_json::to_string(&serde_json::from_value::<T>(example.clone()).unwrap()).unwrap();
    assert_eq!(serde_json::from_str::<Value>(&text).unwrap(), example);
}

#[test]
fn the_protocol_pages_examples_are_true() {
    examples("<-").into_iter().for_each(assert_exact::<Notice>);
    examples("200")
        .into_iter()
        .for_each(assert_exact::<RoomCreated>);
    for example in examples("->") {
        assert!(
            Request::from_text(&example.to_string()).is_ok(),
            "{example}"
        );
    }
    for example in examples("POST") {
        Settings::from_request(&serde_json::from_value::<NewRoom>(example).unwrap().game).unwrap();
    }
    let errors = PAGE
        .split("## Errors")
        .nth(1)
        .unwrap()
        .lines()
        .filter(|line| line.starts_with("| `"));
    for code in errors.flat_map(|row| {
        row.split('|')
            .nth(1)
            .unwrap()
            .split(',')
            .map(move |code| (code.trim_matches([' ', '`']), row))
    }) {
        let refusal = Refusal::coded(code.0, "");
        assert_eq!(
            refusal.is_notice(),
            code.1.ends_with("stays open |"),
            "{}",
            code.0
        );
    }
}

#[test]
fn a_joins_start_and_an_error_have_fixed_bytes() {
    assert_eq!(
        codec::encode(&ClientMessage::Join(Join::new("A", JoinRole::Spectator)))[..2],
        [0, BINARY_VERSION as u8]
    );
    assert_eq!(
        codec::encode(&ServerMessage::from(Refusal::new(RefusalCode::Idle, "x"))),
        *b"\0\x04idle\x01x"
    );
}

#[test]
fn another_version_is_named_as_such_whatever_follows_it() {
    let binary = ClientMessage::from_bytes(&[0, 99, 0xFF, 0xFF]).unwrap_err();
    let text = Request::from_text(r#"{"join":{"protocol":2,"name":{"first":"Ada"}}}"#).unwrap_err();
    assert_eq!(
        [binary.kind(), text.kind()],
        [Some(RefusalCode::WrongVersion); 2]
    );
}

#[test]
fn a_huge_announced_length_and_trailing_bytes_are_errors() {
    let huge_name = [
        &[0, BINARY_VERSION as u8, 253][..],
        &(u64::MAX / 2).to_le_bytes(),
    ]
    .concat();
    let trailing = [codec::encode(&ClientMessage::Leave), vec![0]].concat();
    for bytes in [huge_name, trailing] {
        assert_eq!(
            ClientMessage::from_bytes(&bytes).unwrap_err().kind(),
            Some(RefusalCode::BadMessage)
        );
    }
}
