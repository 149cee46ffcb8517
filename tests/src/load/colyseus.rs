//! The load's side of the peer in `tests/peer`. Each steer carries a mark, which the peer puts in
//! its state, so that its relay can be found without decoding patches.

use std::collections::HashMap;
use std::time::Duration;

use anyhow::{Context, Result};
use pacarena_shared::dice::Dice;
use pacarena_shared::units::Dir;
use serde::Deserialize;

use super::protocol::{Admission, Lobby, Player};
use super::turns::RoomTurns;
use crate::wire::http;

const JOIN_ROOM: u8 = 10;
const ROOM_DATA: u8 = 13;
const STEER_TYPE: u8 = 0;
const MESSAGEPACK_U32: u8 = 0xce;

pub(super) struct Matchmaker {
    url: String,
    seats_taken: HashMap<String, usize>,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct Reservation {
    process_id: String,
    room_id: String,
    session_id: String,
}

impl Matchmaker {
    pub fn new(url: &str) -> Matchmaker {
        Matchmaker {
            url: url.to_owned(),
            seats_taken: HashMap::new(),
        }
    }
}

impl Lobby for Matchmaker {
    fn admit(&mut self, number: usize) -> Result<Admission> {
        let request = http().post(format!("{}/matchmake/joinOrCreate/maze", self.url));
        let mut answer = request.content_type("application/json").send("{}")?;
        let Reservation {
            process_id,
            room_id,
            session_id,
        } = serde_json::from_str(&answer.body_mut().read_to_string()?)
            .context("the peer gave no seat")?;
        let url = self.url.replacen("http", "ws", 1);
        let taken = self.seats_taken.entry(room_id.clone()).or_default();
        Ok(Admission {
            socket_url: format!("{url}/{process_id}/{room_id}?sessionId={session_id}"),
            room: room_id,
            player: Box::new(PeerPlayer {
                seat: std::mem::replace(taken, *taken + 1),
                dice: Dice::new(number as u64, 1),
                has_joined: false,
                outbox: None,
            }),
        })
    }
}

struct PeerPlayer {
    seat: usize,
    dice: Dice,
    has_joined: bool,
    outbox: Option<Vec<u8>>,
}

impl Player for PeerPlayer {
    fn has_joined(&self) -> bool {
        self.has_joined
    }

    fn steer(&mut self, _now: Duration, dir: Dir, turns: &mut RoomTurns) {
        let mark = self.dice.below(1 << 30) << 2 | dir as u32;
        turns.note_sent(self.seat, mark);
        let head = [ROOM_DATA, STEER_TYPE, MESSAGEPACK_U32];
        self.outbox = Some([&head[..], &mark.to_be_bytes()].concat());
    }

    fn receive(&mut self, _now: Duration, frame: &[u8], turns: &mut RoomTurns) {
        if !std::mem::replace(&mut self.has_joined, true) {
            self.outbox = Some(vec![JOIN_ROOM]);
        }
        for seat in 0..turns.seat_count() {
            turns.note_heard(self.seat, seat, true, |turn| {
                frame
                    .windows(4)
                    .any(|bytes| bytes == turn.mark.to_le_bytes())
            });
        }
    }

    fn poll_send(&mut self) -> Result<Option<Vec<u8>>> {
        Ok(self.outbox.take())
    }
}
