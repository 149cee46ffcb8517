//! One client of the load: a real session on a real socket, steering four times a second.

use std::cell::RefCell;
use std::collections::VecDeque;
use std::rc::Rc;
use std::time::Duration;

use anyhow::{Result, bail};
use futures_util::{SinkExt, StreamExt};
use pacarena_shared::codec;
use pacarena_shared::dice::Dice;
use pacarena_shared::netcode::{Session, Status, Transmit};
use pacarena_shared::protocol::{ClientMessage, Join, JoinRole, ServerMessage};
use pacarena_shared::units::{Dir, Seat};
use tokio::time::{Instant, sleep_until, timeout};
use tokio_tungstenite::connect_async_with_config;
use tokio_tungstenite::tungstenite::Message;
use tokio_tungstenite::tungstenite::protocol::WebSocketConfig;

use super::Tally;
use crate::wire::PATIENCE;

const STEER_INTERVAL: Duration = Duration::from_millis(250);

/// Two frames of a real client, which is when its session sends the follow-up to a steer.
const FOLLOW_UP_DELAY: Duration = Duration::from_millis(33);
const PRESSES_KEPT: usize = 32;

/// When each seat of one room sent its latest steers, by their sequence numbers.
#[derive(Clone)]
pub(super) struct Presses(Rc<[RefCell<LatestFirst>]>);

type LatestFirst = VecDeque<(u16, Instant)>;

impl Presses {
    pub fn new(seats: Seat) -> Presses {
        Presses((0..seats).map(|_| RefCell::default()).collect())
    }

    fn note(&self, seat: Seat, seq: u16) {
        let mut presses = self.0[usize::from(seat)].borrow_mut();
        presses.push_front((seq, Instant::now()));
        presses.truncate(PRESSES_KEPT);
    }

    /// How long ago the steer was sent that a receipt for `seq` covers.
    fn age(&self, seat: Seat, seq: u16) -> Option<Duration> {
        let presses = self.0[usize::from(seat)].borrow();
        presses
            .iter()
            .find(|(sent, _)| seq.wrapping_sub(*sent) as i16 >= 0)
            .map(|(_, at)| at.elapsed())
    }
}

pub(super) struct Client {
    session: Session,
    dice: Dice,
    presses: Presses,
    tally: Rc<Tally>,
    epoch: Instant,
    dir: Dir,
    joined: bool,
}

impl Client {
    pub fn new(index: usize, role: JoinRole, presses: Presses, tally: Rc<Tally>) -> Client {
        let (session, dice) = (
            Session::new(Join::new("", role)),
            Dice::new(index as u64, 0),
        );
        Client {
            session,
            dice,
            presses,
            tally,
            epoch: Instant::now(),
            dir: Dir::Left,
            joined: false,
        }
    }

    pub async fn run(mut self, address: String) {
        let Err(failure) = self.play(address).await;
        self.tally.dropped.update(|dropped| dropped + 1);
        if !self.joined {
            self.tally.failure.replace(Some(failure));
        }
    }

    async fn play(&mut self, address: String) -> Result<std::convert::Infallible> {
        let config = WebSocketConfig::default().read_buffer_size(2048);
        let (mut socket, _) = timeout(
            PATIENCE,
            connect_async_with_config(address, Some(config), true),
        )
        .await??;
        self.session.advance(self.epoch.elapsed());
        self.session.handle_opened(self.epoch.elapsed());
        let mut steer_at = Instant::now() + STEER_INTERVAL * self.dice.below(1000) / 1000;
        let mut alarm = std::pin::pin!(sleep_until(steer_at));
        loop {
            while let Some(transmit) = self.session.poll_transmit() {
                match transmit {
                    Transmit::Send(bytes) => socket.send(self.noted(bytes)).await?,
                    Transmit::Close => bail!("{:?}", self.session.status()),
                    Transmit::Connect => {}
                }
            }
            tokio::select! {
                frame = socket.next() => match frame.transpose()? {
                    Some(Message::Binary(bytes)) => self.receive(&bytes),
                    Some(Message::Close(_)) | None => bail!("the server closed the socket"),
                    Some(_) => {}
                },
                () = &mut alarm => {
                    self.session.advance(self.epoch.elapsed());
                    if alarm.deadline() >= steer_at {
                        self.dir = Dir::from_index(self.dir as u32 + 1 + self.dice.below(3));
                        self.session.steer(self.epoch.elapsed(), self.dir);
                        steer_at += STEER_INTERVAL;
                        alarm.as_mut().reset(Instant::now() + FOLLOW_UP_DELAY);
                    } else {
                        alarm.as_mut().reset(steer_at);
                    }
                }
            }
        }
    }

    fn noted(&self, bytes: Vec<u8>) -> Message {
        if let (Ok(ClientMessage::Steer { seq, .. }), Some(seat)) =
            (codec::decode(&bytes), self.session.seat())
        {
            self.presses.note(seat, seq);
        }
        Message::binary(bytes)
    }

    fn receive(&mut self, bytes: &[u8]) {
        let tally = &self.tally;
        tally.frames.update(|frames| frames + 1);
        tally.bytes.update(|total| total + bytes.len() as u64);
        if let Ok(ServerMessage::Update(update)) = codec::decode(bytes) {
            let steered = |seat: Seat| {
                Some(seat) != self.session.seat()
                    && update.inputs.iter().any(|timed| timed.input.seat == seat)
            };
            let receipts = update
                .receipts
                .iter()
                .filter(|receipt| steered(receipt.seat));
            let ages = receipts.filter_map(|receipt| self.presses.age(receipt.seat, receipt.seq));
            tally
                .relays_ms
                .borrow_mut()
                .extend(ages.map(|age| age.as_secs_f32() * 1000.0));
        }
        let desyncs = self.session.stats().desyncs;
        self.session.handle_message(self.epoch.elapsed(), bytes);
        tally
            .desyncs
            .update(|total| total + self.session.stats().desyncs - desyncs);
        if *self.session.status() == Status::Online && !std::mem::replace(&mut self.joined, true) {
            tally.joined.update(|joined| joined + 1);
        }
    }
}
