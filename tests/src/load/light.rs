//! A player who sends what a session would on a clean link, but runs no copy of the game. With a
//! session for each, the load would cost more than our server does, and give out first.

use std::time::Duration;

use anyhow::{Result, bail};
use pacarena_shared::codec;
use pacarena_shared::protocol::{ClientMessage, Join, JoinRole, LinkReport, ServerMessage};
use pacarena_shared::units::{Dir, Seat, TICK_RATE, Tick};

use super::protocol::Player;
use super::turns::RoomTurns;

/// The tick after the one shown, and a tick of lead.
const LEAD_TICKS: Tick = 2;

pub(super) struct LightPlayer {
    seat: Option<Seat>,
    /// The latest tick that it has had, and when.
    seen: Option<(Tick, Duration)>,
    seq: u16,
    outbox: Option<ClientMessage>,
    refusal: Option<String>,
}

impl LightPlayer {
    pub fn new() -> LightPlayer {
        LightPlayer {
            seat: None,
            seen: None,
            seq: 0,
            outbox: Some(ClientMessage::Join(Join::new("", JoinRole::Player))),
            refusal: None,
        }
    }
}

impl Player for LightPlayer {
    fn has_joined(&self) -> bool {
        self.seen.is_some()
    }

    fn steer(&mut self, now: Duration, dir: Dir, turns: &mut RoomTurns) {
        let Some((seat, (seen, then))) = self.seat.zip(self.seen) else {
            return;
        };
        self.seq = self.seq.wrapping_add(1);
        turns.note_sent(seat.into(), self.seq.into());
        self.outbox = Some(ClientMessage::Steer {
            seq: self.seq,
            tick: seen + ((now - then) * TICK_RATE).as_secs() as Tick + LEAD_TICKS,
            dir,
            link: Some(LinkReport {
                seen,
                ping_ticks: 1,
            }),
        });
    }

    fn receive(&mut self, now: Duration, frame: &[u8], turns: &mut RoomTurns) {
        match codec::decode(frame) {
            Ok(ServerMessage::Welcome(welcome)) => self.seat = welcome.seat,
            Ok(ServerMessage::Snapshot(snapshot)) => self.seen = Some((snapshot.state.tick, now)),
            Ok(ServerMessage::Update(update)) => {
                self.seen = Some((update.tick, now));
                self.seat.inspect(|&seat| turns.note_update(seat, &update));
            }
            Ok(other) => self.refusal = other.refusal().map(|refusal| refusal.message),
            Err(error) => self.refusal = Some(error.to_string()),
        }
    }

    fn poll_send(&mut self) -> Result<Option<Vec<u8>>> {
        if let Some(cause) = &self.refusal {
            bail!("{cause}");
        }
        Ok(self.outbox.take().as_ref().map(codec::encode))
    }
}
