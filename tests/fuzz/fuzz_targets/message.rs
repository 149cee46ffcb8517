//! Every message and request body, in both directions. What parses is then used.

#![no_main]

use std::sync::Arc;

use pacarena_fuzz::{BOARDS, play};
use pacarena_shared::codec;
use pacarena_shared::game::{Board, State};
use pacarena_shared::protocol::http::NewRoom;
use pacarena_shared::protocol::json::Request;
use pacarena_shared::protocol::{
    ClientMessage, HostCommand, MAX_NAME_CHARS, ServerMessage, Snapshot, clean_name,
};
use pacarena_shared::settings::Settings;

libfuzzer_sys::fuzz_target!(|data: &[u8]| match data {
    [0, bytes @ ..] => from_binary_client(bytes),
    [1, bytes @ ..] => from_json_client(&String::from_utf8_lossy(bytes)),
    [2, bytes @ ..] =>
        drop(serde_json::from_slice(bytes).map(|room: NewRoom| Settings::from_request(&room.game))),
    [board, bytes @ ..] => from_server(&BOARDS[usize::from(*board) % BOARDS.len()], bytes),
    [] => {}
});

fn from_binary_client(bytes: &[u8]) {
    match ClientMessage::from_bytes(bytes) {
        Ok(ClientMessage::Join(join)) => check_name(&join.name),
        Ok(ClientMessage::Host(HostCommand::Configure(game))) => {
            drop(Settings::from_request(&game))
        }
        _ => {}
    }
}

fn from_json_client(text: &str) {
    match Request::from_text(text) {
        Ok(Request::Join(join)) => check_name(&join.name),
        Ok(Request::Host(HostCommand::Configure(game))) => drop(Settings::from_request(&game)),
        _ => {}
    }
}

fn check_name(name: &str) {
    let name = clean_name(name);
    assert!(name.chars().count() <= MAX_NAME_CHARS && !name.contains(char::is_control));
}

fn from_server(board: &Arc<Board>, bytes: &[u8]) {
    match codec::decode(bytes) {
        Ok(ServerMessage::Snapshot(Snapshot {
            mut state,
            upcoming,
        })) if state.fits(board) => {
            play(board, &mut state, &upcoming, 120);
        }
        Ok(ServerMessage::Update(update)) => {
            drop(play(board, &mut State::new(board, 0), &update.inputs, 300))
        }
        Ok(ServerMessage::Board { setup, maze }) => {
            if let Some(board) = maze
                .parse()
                .ok()
                .and_then(|maze| Board::new(setup, Arc::new(maze)).ok())
            {
                let mut state = State::new(&board, 0);
                play(&Arc::new(board), &mut state, &[], 240);
            }
        }
        _ => {}
    }
}
