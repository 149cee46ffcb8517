//! Many of the game's own clients against a running server.

mod client;

use std::cell::{Cell, RefCell};
use std::rc::Rc;
use std::time::Duration;

use anyhow::{Context, Result, bail};
use pacarena_shared::protocol::JoinRole;
use pacarena_shared::protocol::http::{ErrorBody, RoomCreated};
use serde::Serialize;
use serde_json::json;
use tokio::task::LocalSet;
use tokio::time::{Instant, sleep};

use crate::statistics::quantile;
use crate::wire::http;
use client::{Client, Presses};

/// More at once would overflow the server's queue of new connections.
const JOINING_AT_ONCE: usize = 32;

/// For the countdowns to end and the clocks to settle.
const SETTLING: Duration = Duration::from_secs(4);

#[derive(Clone, Debug)]
pub struct Load {
    /// Such as `http://127.0.0.1:7450`.
    pub url: String,
    pub clients: usize,
    pub seats: u8,
    pub humans_per_room: usize,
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
    pub dropped: usize,
    pub desyncs: u32,
}

/// What all the clients count together.
#[derive(Default)]
struct Tally {
    joined: Cell<usize>,
    dropped: Cell<usize>,
    desyncs: Cell<u32>,
    frames: Cell<u64>,
    bytes: Cell<u64>,
    relays_ms: RefCell<Vec<f32>>,
    failure: RefCell<Option<anyhow::Error>>,
}

impl Load {
    /// Calls `on_ready` once everyone is in, and measures from then.
    pub fn run(&self, on_ready: impl FnOnce()) -> Result<Report> {
        let per_room = if self.spectate {
            self.clients
        } else {
            self.humans_per_room
        };
        let rooms = (0..self.clients.div_ceil(per_room))
            .map(|_| self.make_room())
            .collect::<Result<Vec<_>>>()?;
        let runtime = tokio::runtime::Builder::new_current_thread()
            .enable_all()
            .build()?;
        LocalSet::new().block_on(&runtime, async {
            let tally = Rc::new(Tally::default());
            for index in 0..self.clients {
                wait_until_joined(&tally, index.saturating_sub(JOINING_AT_ONCE)).await?;
                let (address, presses) = rooms[index / per_room].clone();
                let role = if self.spectate {
                    JoinRole::Spectator
                } else {
                    JoinRole::Player
                };
                tokio::task::spawn_local(
                    Client::new(index, role, presses, tally.clone()).run(address),
                );
            }
            wait_until_joined(&tally, self.clients).await?;
            sleep(SETTLING).await;
            on_ready();
            Ok(self.measure(&tally).await)
        })
    }

    fn make_room(&self) -> Result<(String, Presses)> {
        let url = self.url.trim_end_matches('/').replacen(
            "ws",
            "http",
            usize::from(self.url.starts_with("ws://")),
        );
        let request = http()
            .post(format!("{url}/api/rooms"))
            .content_type("application/json");
        let mut answer = request
            .send(json!({ "seats": self.seats }).to_string())
            .with_context(|| format!("cannot reach {url}"))?;
        let body = answer.body_mut().read_to_string()?;
        if let Ok(ErrorBody { error }) = serde_json::from_str(&body) {
            bail!("the server would not make a room: {error}");
        }
        let RoomCreated { code, .. } =
            serde_json::from_str(&body).context("that is not a Pacarena server")?;
        Ok((
            format!("{}/r/{code}/ws", url.replacen("http", "ws", 1)),
            Presses::new(self.seats),
        ))
    }

    async fn measure(&self, tally: &Tally) -> Report {
        let (start, frames, bytes) = (Instant::now(), tally.frames.get(), tally.bytes.get());
        tally.relays_ms.borrow_mut().clear();
        sleep(self.duration).await;
        let client_seconds = self.clients as f64 * start.elapsed().as_secs_f64();
        Report {
            clients: self.clients,
            frames_per_client_second: (tally.frames.get() - frames) as f64 / client_seconds,
            payload_bytes_per_client_second: (tally.bytes.get() - bytes) as f64 / client_seconds,
            turn_relay_p99_ms: quantile(&mut tally.relays_ms.take(), 0.99),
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
