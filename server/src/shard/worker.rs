//! A shard's thread: its timer, its commands and its rooms.

use std::collections::{BTreeMap, HashMap};
use std::io;
use std::mem::replace;
use std::thread::JoinHandle;
use std::time::{Duration, Instant};

use crossbeam_channel::{Receiver, Sender, TryRecvError};
use pacarena_shared::protocol::{Refusal, RefusalCode};
use pacarena_shared::units::TICK_RATE;
use tokio::runtime::Runtime;

use super::connection::Connection;
use super::doorstep::Doorstep;
use super::fairness::{LONG_TICK, Meter, Share};
use super::live_room::{LiveRoom, Surroundings};
use super::{Beat, RoundSink, Socket, Stats};

/// Rooms tick in this many groups, spread over a tick, so that none waits for all the others.
const LANES: u64 = 4;
const TURNS_PER_SECOND: u64 = LANES * TICK_RATE as u64;
const TURN_TIME: Duration = Duration::from_micros(1_000_000 / TURNS_PER_SECOND);

/// After a longer hold-up the lost time is skipped, as racing through it would be no fairer.
const CATCH_UP_TURNS: u64 = 12 * LANES;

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
    lanes: [BTreeMap<RoomId, Box<LiveRoom>>; LANES as usize],
    empty_rooms: HashMap<RoomId, Box<LiveRoom>>,
    around: Surroundings,
    /// For costly rooms whose ticks are short, and for those whose ticks are long.
    shares: [Share; 2],
    epoch: Instant,
    /// Counts the lanes' turns since `epoch`.
    turn: u64,
    stopping: bool,
}

impl Worker {
    pub fn spawn(
        on_round: RoundSink,
        stats: Stats,
    ) -> io::Result<(Sender<Command>, JoinHandle<()>)> {
        let (sender, commands) = crossbeam_channel::unbounded();
        let worker = Worker {
            runtime: tokio::runtime::Builder::new_current_thread()
                .enable_io()
                .build()?,
            commands,
            lanes: Default::default(),
            empty_rooms: HashMap::new(),
            around: Surroundings {
                doorstep: Doorstep::default(),
                on_round,
                stats,
            },
            shares: [Share::new(Instant::now()); 2],
            epoch: Instant::now(),
            turn: 0,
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
            if !(0..LANES).any(|lane| self.has_work(lane)) {
                if self.stopping {
                    return;
                }
                let command = self.commands.recv().unwrap_or(Command::Stop);
                self.turn = self.turn.max(self.current_turn() + 1);
                self.obey(command);
            } else {
                if self.has_work(self.turn % LANES) {
                    self.take_turn();
                }
                self.turn += 1;
            }
        }
    }

    fn has_work(&self, lane: u64) -> bool {
        !self.lanes[lane as usize].is_empty() || (lane == 0 && !self.around.doorstep.is_empty())
    }

    fn current_turn(&self) -> u64 {
        (self.epoch.elapsed().as_micros() * u128::from(TURNS_PER_SECOND) / 1_000_000) as u64
    }

    fn now(&self) -> Beat {
        self.turn / LANES
    }

    fn take_turn(&mut self) {
        let behind = self.current_turn().saturating_sub(self.turn);
        let due = self.epoch + Duration::from_micros(self.turn * 1_000_000 / TURNS_PER_SECOND);
        if behind > CATCH_UP_TURNS {
            self.turn += behind / LANES * LANES;
        }
        std::thread::sleep(due.saturating_duration_since(Instant::now()));
        self.take_commands();
        // Yielding makes the runtime ask the kernel for events, and so stirs the connections.
        self.runtime.block_on(tokio::task::yield_now());

        let lane = (self.turn % LANES) as usize;
        for id in self.tick_rooms(lane, due) {
            let room = self.lanes[lane].remove_entry(&id);
            self.empty_rooms
                .extend(room.filter(|(_, room)| !room.has_failed()));
        }
        if lane == 0 {
            self.around.doorstep.tend(self.now());
        }
    }

    /// Ticks a lane as [`super::fairness`] says. Returns the rooms that emptied or failed.
    fn tick_rooms(&mut self, lane: usize, due: Instant) -> Vec<RoomId> {
        let (now, turn_ends) = (self.now(), due + TURN_TIME);
        let (mut finished, mut costly) = (Vec::new(), Vec::new());
        let lateness = self.around.stats.tick_lateness.local();
        let (mut clock, mut meter) = (Instant::now(), Meter::start());
        let mut settle = |id, room: &LiveRoom| {
            let done = Instant::now();
            lateness.observe(done.saturating_duration_since(due).as_secs_f64());
            finished.extend((room.has_failed() || room.is_empty()).then_some(id));
            done
        };
        for (&id, room) in &mut self.lanes[lane] {
            room.usage.fade();
            if !room.tick_if_cheap(now, &mut self.around) {
                costly.push((id, room));
                continue;
            }
            let started = replace(&mut clock, settle(id, room));
            room.usage.add(meter.worked(clock - started).min(LONG_TICK));
        }
        costly.sort_by_key(|(_, room)| room.usage);
        for (id, room) in costly {
            let share = &mut self.shares[usize::from(room.may_take_long())];
            if clock >= turn_ends && !share.is_left(clock) {
                self.around.stats.missed_ticks.inc();
                continue;
            }
            room.tick(now, &mut self.around);
            let started = replace(&mut clock, settle(id, room));
            let time = meter.worked(clock - started);
            room.usage.add(time);
            if started >= turn_ends {
                share.spend(started, time);
            }
        }
        self.around
            .stats
            .room_ticks
            .inc_by(self.lanes[lane].len() as u64);
        finished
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
        let now = self.now();
        let closed = || Refusal::new(RefusalCode::RoomClosed, "this room has closed");
        match command {
            Command::Open(id, room) => drop(self.empty_rooms.insert(id, room)),
            Command::Attach(id, socket) => match self.take_room(id) {
                Some(mut room) => {
                    let from_this_machine = socket.from_this_machine;
                    if let Some(connection) = self.connect(socket) {
                        room.attach(now, connection, from_this_machine);
                    }
                    self.lanes[id % LANES as usize].insert(id, room);
                }
                None => self.obey(Command::Refuse(socket, closed())),
            },
            Command::Refuse(socket, refusal) => {
                if let Some(connection) = self.connect(socket) {
                    self.around.doorstep.turn_away(now, connection, refusal);
                }
            }
            Command::Close(id) => {
                if let Some(room) = self.take_room(id) {
                    room.close(now, &closed(), &mut self.around);
                }
            }
            Command::Stop => {
                self.stopping = true;
                let refusal =
                    Refusal::new(RefusalCode::ShuttingDown, "the server is shutting down");
                let live = self.lanes.iter_mut().flat_map(std::mem::take);
                for (_, room) in live.chain(self.empty_rooms.drain()) {
                    room.close(now, &refusal, &mut self.around);
                }
            }
        }
    }

    fn take_room(&mut self, id: RoomId) -> Option<Box<LiveRoom>> {
        self.lanes[id % LANES as usize]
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
