//! One client of the load: a real socket, on which a player steers four times a second.

use std::cell::{Cell, RefCell};
use std::convert::Infallible;
use std::rc::Rc;
use std::time::Duration;

use anyhow::{Result, bail};
use futures_util::{SinkExt, StreamExt};
use pacarena_shared::dice::Dice;
use pacarena_shared::units::Dir;
use tokio::time::{Instant, sleep_until, timeout};
use tokio_tungstenite::connect_async_with_config;
use tokio_tungstenite::tungstenite::Message;
use tokio_tungstenite::tungstenite::protocol::WebSocketConfig;

use super::protocol::Player;
use super::turns::RoomTurns;
use crate::wire::PATIENCE;

const STEER_INTERVAL: Duration = Duration::from_millis(250);

/// A steer that goes out later than this shows that the load's own core is not keeping up.
const PUNCTUAL: Duration = Duration::from_millis(17);

/// What all the clients count together.
#[derive(Default)]
pub(super) struct Tally {
    pub joined: Cell<usize>,
    pub dropped: Cell<usize>,
    pub desyncs: Cell<u32>,
    pub frames: Cell<u64>,
    pub bytes: Cell<u64>,
    pub steers: Cell<u64>,
    pub punctual_steers: Cell<u64>,
    pub failure: RefCell<Option<anyhow::Error>>,
}

pub(super) struct Client {
    pub player: Box<dyn Player>,
    pub dice: Dice,
    pub turns: Rc<RefCell<RoomTurns>>,
    pub tally: Rc<Tally>,
}

impl Client {
    pub async fn run(mut self, socket_url: String) {
        let mut has_joined = false;
        let Err(failure) = self.play(socket_url, &mut has_joined).await;
        self.tally.dropped.update(|dropped| dropped + 1);
        if !has_joined {
            self.tally.failure.replace(Some(failure));
        }
    }

    async fn play(&mut self, socket_url: String, has_joined: &mut bool) -> Result<Infallible> {
        let config = WebSocketConfig::default().read_buffer_size(2048);
        let connecting = connect_async_with_config(socket_url, Some(config), true);
        let (mut socket, _) = timeout(PATIENCE, connecting).await??;
        let (epoch, mut dir) = (Instant::now(), Dir::Left);
        let mut steer_at = epoch + STEER_INTERVAL * self.dice.below(1000) / 1000;
        let mut alarm = std::pin::pin!(sleep_until(steer_at));
        loop {
            while let Some(bytes) = self.player.poll_send()? {
                socket.send(Message::binary(bytes)).await?;
            }
            tokio::select! {
                frame = socket.next() => match frame.transpose()? {
                    Some(Message::Binary(bytes)) => self.receive(epoch.elapsed(), &bytes),
                    Some(Message::Close(_)) | None => bail!("the server closed the socket"),
                    Some(_) => {}
                },
                () = &mut alarm => {
                    let now = Instant::now();
                    if now >= steer_at {
                        dir = Dir::from_index(dir as u32 + 1 + self.dice.below(3));
                        self.steer(now - epoch, dir, now - steer_at);
                        steer_at += STEER_INTERVAL;
                    }
                    self.player.advance(now - epoch);
                    let due = self.player.due().map_or(steer_at, |due| epoch + due);
                    alarm.as_mut().reset(due.min(steer_at));
                }
            }
            if self.player.has_joined() && !std::mem::replace(has_joined, true) {
                self.tally.joined.update(|joined| joined + 1);
            }
        }
    }

    fn steer(&mut self, now: Duration, dir: Dir, lateness: Duration) {
        if self.player.has_joined() {
            self.player.steer(now, dir, &mut self.turns.borrow_mut());
            self.tally.steers.update(|steers| steers + 1);
            let is_punctual = u64::from(lateness <= PUNCTUAL);
            self.tally
                .punctual_steers
                .update(|steers| steers + is_punctual);
        }
    }

    fn receive(&mut self, now: Duration, bytes: &[u8]) {
        let (tally, desyncs) = (&self.tally, self.player.desyncs());
        tally.frames.update(|frames| frames + 1);
        tally.bytes.update(|total| total + bytes.len() as u64);
        self.player
            .receive(now, bytes, &mut self.turns.borrow_mut());
        tally
            .desyncs
            .update(|total| total + self.player.desyncs() - desyncs);
    }
}
