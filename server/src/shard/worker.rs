//! A shard's thread: its timer, its commands and its rooms.

use std::collections::{BTreeMap, HashMap};
use std::io;
use std::thread::JoinHandle;
use std::time::Instant;

use crossbeam_channel::{Receiver, Sender, TryRecvError};
use pacarena_shared::protocol::{Refusal, RefusalCode};
use tokio::runtime::Runtime;

use super::closing::ClosingSockets;
use super::connection::{Connection, Socket};
use super::executor::RealTime;
use super::live_room::{LiveRoom, RoundSink, ShardContext};
use super::scheduler::{Scheduler, Usage};
use super::stats::Stats;
use crate::room::BotPool;

pub(super) type RoomId = usize;

/// The queue of these is bounded by the limits on connections and rooms.
pub(super) enum Command {
    Open(RoomId, Box<LiveRoom>),
    Attach(RoomId, Socket),
    Refuse(Socket, Refusal),
    Close(RoomId),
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
    pub fn spawn(
        on_round: RoundSink,
        stats: Stats,
        bot_pool: BotPool,
    ) -> io::Result<(Sender<Command>, JoinHandle<()>)> {
        let (sender, commands) = crossbeam_channel::unbounded();
        let worker = Worker {
            runtime: tokio::runtime::Builder::new_current_thread()
                .enable_io()
                .build()?,
            commands,
            busy_rooms: BTreeMap::new(),
            empty_rooms: HashMap::new(),
            context: ShardContext {
                closing: ClosingSockets::default(),
                on_round,
                stats,
                bot_pool,
            },
            scheduler: Scheduler::default(),
            epoch: Instant::now(),
            stopping: false,
        };
        Ok((
            sender,
            std::thread::Builder::new()
                .name("shard".into())
                .spawn(move || worker.run())?,
        ))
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
                self.obey(command);
            }
        }
    }

    fn run_tick(&mut self) {
        std::thread::sleep(self.scheduler.due().saturating_sub(self.epoch.elapsed()));
        self.take_commands();
        let mut executor = RealTime::new(
            &mut self.context,
            &self.runtime,
            self.epoch,
            &self.scheduler,
        );
        let missed = self
            .scheduler
            .run(self.busy_rooms.values_mut(), &mut executor);
        self.context.closing.poll(self.scheduler.tick());

        let stats = &self.context.stats;
        stats.room_ticks.inc_by(self.busy_rooms.len() as u64);
        stats.missed_ticks.inc_by(missed);
        stats
            .skipped_ticks
            .inc_by(self.scheduler.skip_to(self.epoch.elapsed()));
        let done = self
            .busy_rooms
            .extract_if(.., |_, (room, _)| room.has_failed() || room.is_empty());
        self.empty_rooms
            .extend(done.filter(|(_, (room, _))| !room.has_failed()));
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
        let now = self.scheduler.tick();
        let closed = || Refusal::new(RefusalCode::RoomClosed, "this room has closed");
        match command {
            Command::Open(id, mut room) => {
                room.first_tick = now;
                self.empty_rooms.insert(id, (room, Usage::default()));
            }
            Command::Attach(id, socket) => match self.take_room(id) {
                Some((mut room, usage)) => {
                    let from_this_machine = socket.from_this_machine;
                    if let Some(connection) = self.connect(socket) {
                        room.attach(now, connection, from_this_machine);
                    }
                    self.busy_rooms.insert(id, (room, usage));
                }
                None => self.obey(Command::Refuse(socket, closed())),
            },
            Command::Refuse(socket, refusal) => {
                if let Some(connection) = self.connect(socket) {
                    self.context.closing.refuse(now, connection, refusal);
                }
            }
            Command::Close(id) => {
                if let Some((room, _)) = self.take_room(id) {
                    room.close(now, &closed(), &mut self.context);
                }
            }
            Command::Stop => {
                self.stopping = true;
                let refusal =
                    Refusal::new(RefusalCode::ShuttingDown, "the server is shutting down");
                let busy = std::mem::take(&mut self.busy_rooms).into_iter();
                for (_, (room, _)) in busy.chain(self.empty_rooms.drain()) {
                    room.close(now, &refusal, &mut self.context);
                }
            }
        }
    }

    fn take_room(&mut self, id: RoomId) -> Option<(Box<LiveRoom>, Usage)> {
        self.busy_rooms
            .remove(&id)
            .or_else(|| self.empty_rooms.remove(&id))
    }

    fn connect(&self, socket: Socket) -> Option<Connection> {
        let _within_runtime = self.runtime.enter();
        Connection::new(socket)
            .inspect_err(|error| tracing::debug!(%error, "a socket failed on arrival"))
            .ok()
    }
}
