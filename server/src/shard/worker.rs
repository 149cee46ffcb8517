//! A shard's thread: its timer, its commands and its rooms.

use std::collections::{BTreeMap, HashMap};
use std::io;
use std::thread::JoinHandle;
use std::time::Instant;

use crossbeam_channel::{Receiver, Sender, TryRecvError};
use pacarena_shared::protocol::{Refusal, RefusalCode};
use tokio::runtime::Runtime;

use super::connection::{Connection, Socket};
use super::context::ShardContext;
use super::executor::RealTime;
use super::live_room::LiveRoom;
use super::scheduler::{Scheduler, Usage};

pub(super) type RoomId = usize;

/// Something to do to a room between its ticks.
pub(super) type Job = Box<dyn FnMut(&mut LiveRoom, &mut ShardContext) + Send>;

/// The queue of these is bounded by the limits on connections and rooms.
pub(super) enum Command {
    Open(RoomId, Box<LiveRoom>),
    Attach(RoomId, Socket),
    Refuse(Socket, Refusal),
    InRoom(RoomId, Job),
    InEveryRoom(Job),
    /// The thread ends once its last sockets have closed.
    Stop,
}

pub(super) struct Worker {
    /// Only its I/O driver is used: it runs no tasks.
    runtime: Runtime,
    commands: Receiver<Command>,
    busy_rooms: BTreeMap<RoomId, (Box<LiveRoom>, Usage)>,
    empty_rooms: HashMap<RoomId, (Box<LiveRoom>, Usage)>,
    context: ShardContext,
    scheduler: Scheduler,
    epoch: Instant,
    stopping: bool,
}

impl Worker {
    pub fn spawn(context: ShardContext) -> io::Result<(Sender<Command>, JoinHandle<()>)> {
        let (sender, commands) = crossbeam_channel::unbounded();
        let worker = Worker {
            runtime: tokio::runtime::Builder::new_current_thread()
                .enable_io()
                .build()?,
            commands,
            busy_rooms: BTreeMap::new(),
            empty_rooms: HashMap::new(),
            context,
            scheduler: Scheduler::default(),
            epoch: Instant::now(),
            stopping: false,
        };
        let thread = std::thread::Builder::new().name("shard".into());
        Ok((sender, thread.spawn(move || worker.run())?))
    }

    fn run(mut self) {
        loop {
            if !self.busy_rooms.is_empty() || !self.context.closing.is_empty() {
                self.run_tick();
            } else if self.stopping {
                return;
            } else {
                let command = self.commands.recv().unwrap_or(Command::Stop);
                self.scheduler.resume(self.epoch.elapsed());
                self.context.now = self.scheduler.tick();
                self.obey(command);
            }
        }
    }

    fn run_tick(&mut self) {
        let due = self.scheduler.due();
        std::thread::sleep(due.saturating_sub(self.epoch.elapsed()));
        self.context.now = self.scheduler.tick();
        self.take_commands();
        let mut executor = RealTime::new(&mut self.context, &self.runtime, self.epoch, due);
        let missed = self
            .scheduler
            .run(self.busy_rooms.values_mut(), &mut executor);
        self.context.closing.poll(self.context.now);

        let skipped = self.scheduler.skip_to(self.epoch.elapsed());
        let stats = &self.context.stats;
        stats.room_ticks.inc_by(self.busy_rooms.len() as u64);
        stats.missed_ticks.inc_by(missed);
        stats.skipped_ticks.inc_by(skipped);
        let done = self
            .busy_rooms
            .extract_if(.., |_, (room, _)| room.has_ended() || room.is_empty());
        self.empty_rooms
            .extend(done.filter(|(_, (room, _))| !room.has_ended()));
    }

    fn take_commands(&mut self) {
        while !self.stopping {
            match self.commands.try_recv() {
                Ok(command) => self.obey(command),
                Err(TryRecvError::Disconnected) => self.obey(Command::Stop),
                Err(TryRecvError::Empty) => return,
            }
        }
    }

    fn obey(&mut self, command: Command) {
        match command {
            Command::Open(id, mut room) => {
                room.first_tick = self.context.now;
                self.empty_rooms.insert(id, (room, Usage::default()));
            }
            Command::Attach(id, socket) if self.has_room(id) => {
                let visitor = socket.visitor;
                if let Some(connection) = self.connect(socket) {
                    self.in_room(id, |room, context| {
                        room.attach(connection, visitor, context)
                    });
                }
            }
            Command::Attach(_, socket) => self.obey(Command::Refuse(socket, room_closed())),
            Command::Refuse(socket, refusal) => {
                if let Some(connection) = self.connect(socket) {
                    self.context
                        .closing
                        .refuse(self.context.now, connection, refusal);
                }
            }
            Command::InRoom(id, job) => self.in_room(id, job),
            Command::InEveryRoom(mut job) => {
                let ids = self.busy_rooms.keys().chain(self.empty_rooms.keys());
                for id in ids.copied().collect::<Vec<_>>() {
                    self.in_room(id, &mut job);
                }
            }
            Command::Stop => {
                self.stopping = true;
                self.busy_rooms.clear();
            }
        }
    }

    fn has_room(&self, id: RoomId) -> bool {
        self.busy_rooms.contains_key(&id) || self.empty_rooms.contains_key(&id)
    }

    fn in_room(&mut self, id: RoomId, job: impl FnOnce(&mut LiveRoom, &mut ShardContext)) {
        let found = self
            .busy_rooms
            .remove(&id)
            .or_else(|| self.empty_rooms.remove(&id));
        let Some((mut room, usage)) = found else {
            return;
        };
        room.guarded(&mut self.context, job);
        if room.has_ended() {
            return;
        }
        if room.is_empty() {
            self.empty_rooms.insert(id, (room, usage));
        } else {
            self.busy_rooms.insert(id, (room, usage));
        }
    }

    fn connect(&self, socket: Socket) -> Option<Connection> {
        let _within_runtime = self.runtime.enter();
        Connection::new(socket)
            .inspect_err(|error| tracing::debug!(%error, "a socket failed on arrival"))
            .ok()
    }
}

pub(super) fn room_closed() -> Refusal {
    Refusal::new(RefusalCode::RoomClosed, "this room has closed")
}
