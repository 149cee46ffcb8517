//! The shards and their rooms, as the rest of the server sees them.

use std::io;
use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::thread::JoinHandle;
use std::time::{Duration, Instant};

use crossbeam_channel::Sender;
use ipnet::IpNet;
use pacarena_shared::protocol::http::RoomSummary;
use pacarena_shared::protocol::{Refusal, RefusalCode};
use pacarena_shared::standing::PersonId;
use parking_lot::Mutex;
use tokio::sync::mpsc;

use super::closing::ClosingSockets;
use super::connection::Socket;
use super::context::{EventSink, PersonReport, RoomEvent, RoomStatus, ShardContext};
use super::live_room::LiveRoom;
use super::stats::Stats;
use super::worker::{Command, RoomId, Worker, room_closed};
use crate::room::{BotPool, Keep, Room};
use crate::store::rooms::Checkpoint;

pub struct Shards {
    workers: Vec<Sender<Command>>,
    threads: Mutex<Vec<JoinHandle<()>>>,
    next_room: AtomicUsize,
    on_event: EventSink,
}

impl Shards {
    /// `on_event` is called on a shard's thread, and so must not block.
    pub fn start(
        threads: usize,
        stats: &Stats,
        on_event: impl Fn(RoomEvent) + Send + Sync + 'static,
    ) -> io::Result<Shards> {
        let on_event: EventSink = Arc::new(on_event);
        let bot_pool = BotPool::start(threads.div_ceil(2))?;
        let spawn = |_| {
            Worker::spawn(ShardContext {
                now: 0,
                closing: ClosingSockets::default(),
                on_event: on_event.clone(),
                stats: stats.clone(),
                bot_pool: bot_pool.clone(),
            })
        };
        let (workers, handles) = (0..threads)
            .map(spawn)
            .collect::<io::Result<(Vec<_>, Vec<_>)>>()?;
        Ok(Shards {
            workers,
            threads: Mutex::new(handles),
            next_room: AtomicUsize::new(0),
            on_event,
        })
    }

    /// Hands a new room to a shard. It is queued to be saved before this returns.
    pub fn open(&self, room: Room, is_public: bool) -> RoomHandle {
        let (summary, state) = (room.summary(), room.save(Keep::People));
        (self.on_event)(RoomEvent::Saved(Checkpoint {
            summary,
            is_public,
            state,
        }));
        self.reopen(room, is_public)
    }

    /// Hands a restored room to a shard. It stays saved with its round until somebody returns.
    pub fn reopen(&self, room: Room, is_public: bool) -> RoomHandle {
        let id = self.next_room.fetch_add(1, Ordering::Relaxed);
        let live = Box::new(LiveRoom::new(room, is_public));
        let worker = self.workers[id % self.workers.len()].clone();
        let handle = RoomHandle {
            id,
            worker,
            status: live.status.clone(),
        };
        handle.send(Command::Open(id, live));
        handle
    }

    /// Turns a socket away, in the encoding of its first frame.
    pub fn refuse(&self, socket: Socket, refusal: Refusal) {
        // After `stop`, dropping the socket is all that can be done.
        self.workers[0].send(Command::Refuse(socket, refusal)).ok();
    }

    pub fn save_all(&self) {
        self.in_every_room(|room, context| room.save(Keep::People, context));
    }

    /// Closes every socket that comes from a network.
    pub fn disconnect(&self, network: IpNet, refusal: Refusal) {
        self.in_every_room(move |room, context| room.disconnect(&network, &refusal, context));
    }

    /// Tells every client why, and hands over the scores and, if they are kept, the rooms.
    pub async fn stop(&self, keeps_rooms: bool) {
        let (working, mut done) = mpsc::channel::<()>(1);
        self.in_every_room(move |room, context| {
            // The channel closes when every shard has dropped this job.
            let _working = &working;
            if keeps_rooms {
                room.suspend();
                room.save(Keep::Round, context);
            } else {
                room.close(
                    &Refusal::new(RefusalCode::RoomClosed, "the server has stopped"),
                    context,
                );
            }
        });
        for worker in &self.workers {
            worker.send(Command::Stop).ok();
        }
        done.recv().await;
    }

    /// After [`stop`](Self::stop), blocks for a couple of seconds at most while the sockets close.
    pub fn join(&self) {
        for thread in self.threads.lock().drain(..) {
            if thread.join().is_err() {
                tracing::error!("a shard had failed");
            }
        }
    }

    fn in_every_room(
        &self,
        job: impl FnMut(&mut LiveRoom, &mut ShardContext) + Clone + Send + 'static,
    ) {
        for worker in &self.workers {
            worker
                .send(Command::InEveryRoom(Box::new(job.clone())))
                .ok();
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
    pub fn empty_for(&self, now: Instant) -> Option<Duration> {
        self.status.lock().empty_since.map(|since| now - since)
    }

    /// True also after it has panicked.
    pub fn has_ended(&self) -> bool {
        self.status.lock().has_ended
    }

    pub fn close(&self) {
        self.run(|room, context| room.close(&room_closed(), context));
    }

    /// Ends it here without saving or deleting it.
    pub fn give_up(&self) {
        self.run(|room, _| room.suspend());
    }

    pub async fn people(&self) -> Vec<PersonReport> {
        let (sender, mut answer) = mpsc::channel(1);
        self.run(move |room, _| drop(sender.try_send(room.people())));
        answer.recv().await.unwrap_or_default()
    }

    pub fn remove(&self, person: PersonId, length: Duration) {
        self.run(move |room, context| room.remove(person, length, context));
    }

    fn run(&self, job: impl FnMut(&mut LiveRoom, &mut ShardContext) + Send + 'static) {
        self.send(Command::InRoom(self.id, Box::new(job)));
    }

    fn send(&self, command: Command) {
        if self.worker.send(command).is_err() {
            self.status.lock().has_ended = true;
        }
    }
}
