//! Many clients against a running server, ours or the peer, which is judged only by what they receive.

mod client;
mod colyseus;
mod light;
mod pacarena;
mod protocol;
mod turns;

use std::cell::RefCell;
use std::collections::HashMap;
use std::rc::Rc;
use std::time::Duration;

use anyhow::Result;
use pacarena_shared::dice::Dice;
use pacarena_shared::protocol::JoinRole;
use pacarena_shared::settings::GameRequest;
use serde::Serialize;
use tokio::task::LocalSet;
use tokio::time::{Instant, sleep};

use crate::statistics::quantile;
use client::{Client, Tally};
use protocol::Lobby;
use turns::{Relays, RoomTurns};

/// More at once would overflow the server's queue of new connections.
const JOINING_AT_ONCE: usize = 32;

/// For the countdowns to end and the clocks to settle.
const SETTLING: Duration = Duration::from_secs(4);

/// With time to spare, either server relays a turn within two ticks. One that takes over three is late.
const PROMPT_RELAY: Duration = Duration::from_millis(50);

/// How long the last turns are waited for.
const DRAINING: Duration = Duration::from_millis(500);

#[derive(Clone, Debug)]
pub struct Load {
    /// Such as `http://127.0.0.1:7450`.
    pub url: String,
    /// Whether that is the Colyseus server of `tests/peer`, whose rooms are of four.
    pub is_peer: bool,
    pub clients: usize,
    pub seats: u8,
    pub humans_per_room: usize,
    pub round_seconds: Option<u64>,
    /// Have every client watch one room of bots.
    pub spectate: bool,
    pub duration: Duration,
}

#[derive(Clone, Debug, Serialize)]
pub struct Report {
    pub clients: usize,
    pub frames_per_client_second: f64,
    pub payload_bytes_per_client_second: f64,
    pub turn_relay_p99_ms: Option<f32>,
    /// Of the turns that each player should have heard of, those that came within 50 ms.
    pub prompt_relay_share: f64,
    pub turns_per_client_second: f64,
    /// Of the load's own steers, those that it sent within a tick of their time.
    pub punctual_steer_share: f64,
    pub dropped: usize,
    pub desyncs: u32,
}

impl Load {
    /// Calls `on_ready` once everyone is in, and measures from then.
    pub fn run(&self, on_ready: impl FnOnce()) -> Result<Report> {
        let mut lobby = self.lobby()?;
        let runtime = tokio::runtime::Builder::new_current_thread()
            .enable_all()
            .build()?;
        LocalSet::new().block_on(&runtime, async {
            let (tally, relays) = (Rc::<Tally>::default(), Rc::<RefCell<Relays>>::default());
            let mut rooms = HashMap::<_, Rc<_>>::new();
            for number in 0..self.clients {
                wait_until_joined(&tally, number.saturating_sub(JOINING_AT_ONCE)).await?;
                let admission = lobby.admit(number)?;
                let new_room =
                    || RefCell::new(RoomTurns::new(self.seats.into(), relays.clone())).into();
                let client = Client {
                    player: admission.player,
                    dice: Dice::new(number as u64, 0),
                    turns: rooms.entry(admission.room).or_insert_with(new_room).clone(),
                    tally: tally.clone(),
                };
                tokio::task::spawn_local(client.run(admission.socket_url));
            }
            wait_until_joined(&tally, self.clients).await?;
            sleep(SETTLING).await;
            on_ready();
            Ok(self.measure(&tally, &relays).await)
        })
    }

    fn lobby(&self) -> Result<Box<dyn Lobby>> {
        let url = self.url.trim_end_matches('/');
        let url = url.replacen("ws", "http", usize::from(url.starts_with("ws://")));
        if self.is_peer {
            return Ok(Box::new(colyseus::Matchmaker::new(&url)));
        }
        let game = GameRequest {
            seats: Some(self.seats.into()),
            round_seconds: self.round_seconds,
            ..GameRequest::default()
        };
        let (per_room, role) = if self.spectate {
            (self.clients, JoinRole::Spectator)
        } else {
            (self.humans_per_room, JoinRole::Player)
        };
        let rooms = pacarena::Rooms::make(&url, &game, self.clients, per_room, role)?;
        Ok(Box::new(rooms))
    }

    async fn measure(&self, tally: &Tally, relays: &RefCell<Relays>) -> Report {
        let counts = [
            &tally.frames,
            &tally.bytes,
            &tally.steers,
            &tally.punctual_steers,
        ];
        let (start, before) = (Instant::now(), counts.map(|count| count.get()));
        relays.borrow_mut().is_measuring = true;
        sleep(self.duration).await;
        relays.borrow_mut().is_measuring = false;
        let client_seconds = self.clients as f64 * start.elapsed().as_secs_f64();
        let [frames, bytes, steers, punctual_steers] =
            std::array::from_fn(|index| (counts[index].get() - before[index]) as f64);
        sleep(DRAINING).await;

        let Relays {
            turns,
            expected,
            delays,
            ..
        } = &*relays.borrow();
        let prompt = delays.iter().filter(|&&delay| delay <= PROMPT_RELAY);
        let mut milliseconds: Vec<_> = delays
            .iter()
            .map(|delay| delay.as_secs_f32() * 1e3)
            .collect();
        milliseconds.resize(*expected as usize, f32::INFINITY);
        Report {
            clients: self.clients,
            frames_per_client_second: frames / client_seconds,
            payload_bytes_per_client_second: bytes / client_seconds,
            turn_relay_p99_ms: quantile(&mut milliseconds, 0.99),
            prompt_relay_share: prompt.count() as f64 / *expected as f64,
            turns_per_client_second: *turns as f64 / client_seconds,
            punctual_steer_share: punctual_steers / steers,
            dropped: tally.dropped.get(),
            desyncs: tally.desyncs.get(),
        }
    }
}

async fn wait_until_joined(tally: &Tally, count: usize) -> Result<()> {
    while tally.joined.get() < count {
        if let Some(failure) = tally.failure.take() {
            return Err(failure.context("a client could not join"));
        }
        sleep(Duration::from_millis(1)).await;
    }
    Ok(())
}
