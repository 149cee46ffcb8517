//! The shards and their rooms, as the rest of the server sees them.

use std::io;
use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::thread::JoinHandle;
use std::time::Duration;

use crossbeam_channel::Sender;
use pacarena_shared::protocol::Refusal;
use pacarena_shared::protocol::http::RoomSummary;
use parking_lot::Mutex;

use super::connection::Socket;
use super::live_room::{LiveRoom, RoomStatus, RoundSink};
use super::stats::Stats;
use super::worker::{Command, RoomId, Worker};
use crate::room::{BotPool, Room, RoomSpec, RoundRecord};

pub struct Shards {
    workers: Vec<Sender<Command>>,
    threads: Mutex<Vec<JoinHandle<()>>>,
    next_room: AtomicUsize,
}

impl Shards {
    /// `on_round` is called on a shard's thread, and so must not block.
    pub fn start(
        threads: usize,
        stats: &Stats,
        on_round: impl Fn(RoundRecord) + Send + Sync + 'static,
    ) -> io::Result<Shards> {
        let on_round: RoundSink = Arc::new(on_round);
        let bot_pool = BotPool::start(threads.div_ceil(2).max(1))?;
        let spawned = (0..threads.max(1))
            .map(|_| Worker::spawn(on_round.clone(), stats.clone(), bot_pool.clone()));
        let (workers, handles) = spawned.collect::<io::Result<(Vec<_>, Vec<_>)>>()?;
        Ok(Shards {
            workers,
            threads: Mutex::new(handles),
            next_room: AtomicUsize::new(0),
        })
    }

    /// Makes a room on the caller's thread, and hands it to a shard.
    pub fn open(&self, spec: RoomSpec) -> RoomHandle {
        let number = self.next_room.fetch_add(1, Ordering::Relaxed);
        let room = Room::new(spec, rand::make_rng());
        let status = RoomStatus::of(&room);
        let handle = RoomHandle {
            id: number / self.workers.len(),
            worker: self.workers[number % self.workers.len()].clone(),
            status: Arc::new(Mutex::new(status)),
        };
        handle.send(Command::Open(
            handle.id,
            Box::new(LiveRoom::new(room, handle.status.clone())),
        ));
        handle
    }

    /// Turns a socket away, in the encoding of its first frame.
    pub fn refuse(&self, socket: Socket, refusal: Refusal) {
        // After `stop`, dropping the socket is all that can be done.
        self.workers[0].send(Command::Refuse(socket, refusal)).ok();
    }

    /// Tells every client why, hands over the rounds in progress and closes the sockets. It
    /// blocks for at most a couple of seconds.
    pub fn stop(&self) {
        for worker in &self.workers {
            worker.send(Command::Stop).ok();
        }
        for thread in self.threads.lock().drain(..) {
            if thread.join().is_err() {
                tracing::error!("a shard had failed");
            }
        }
    }
}

/// A room, as the rest of the server sees it.
#[derive(Clone)]
pub struct RoomHandle {
    id: RoomId,
    worker: Sender<Command>,
    status: Arc<Mutex<RoomStatus>>,
}

impl RoomHandle {
    pub fn attach(&self, socket: Socket) {
        self.status.lock().empty_since = None;
        self.send(Command::Attach(self.id, socket));
    }

    pub fn summary(&self) -> RoomSummary {
        self.status.lock().summary.clone()
    }

    /// How long it has had no sockets, if it has none.
    pub fn empty_for(&self) -> Option<Duration> {
        self.status.lock().empty_since.map(|since| since.elapsed())
    }

    pub fn close(&self) {
        self.status.lock().closed = true;
        self.send(Command::Close(self.id));
    }

    /// A room is closed also after it has panicked.
    pub fn is_closed(&self) -> bool {
        self.status.lock().closed
    }

    fn send(&self, command: Command) {
        if self.worker.send(command).is_err() {
            self.status.lock().closed = true;
        }
    }
}
