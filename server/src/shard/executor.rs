//! Runs one tick of a shard's rooms on the real clocks.

use std::time::{Duration, Instant};

use cpu_time::ThreadTime;
use prometheus::local::LocalHistogram;
use tokio::runtime::Runtime;

use super::context::ShardContext;
use super::live_room::LiveRoom;
use super::scheduler::{CHEAP_TICK, Executor};
use crate::access::Address;

/// On a busy thread the kernel is asked again this often, so that later rooms read fresh input.
const POLL_INTERVAL: Duration = Duration::from_millis(2);

pub(super) struct RealTime<'a> {
    context: &'a mut ShardContext,
    runtime: &'a Runtime,
    epoch: Instant,
    due: Duration,
    /// When the last room was done.
    now: Duration,
    next_poll: Duration,
    lateness: LocalHistogram,
    cpu_read_at: ThreadTime,
    /// The short ticks since, which are taken at their word: the CPU clock is a system call.
    unmeasured: Duration,
}

impl<'a> RealTime<'a> {
    pub fn new(
        context: &'a mut ShardContext,
        runtime: &'a Runtime,
        epoch: Instant,
        due: Duration,
    ) -> Self {
        let mut executor = Self {
            lateness: context.stats.tick_lateness.local(),
            context,
            runtime,
            epoch,
            due,
            now: Duration::ZERO,
            next_poll: Duration::ZERO,
            cpu_read_at: ThreadTime::now(),
            unmeasured: Duration::ZERO,
        };
        executor.poll_sockets();
        executor
    }

    /// Yielding makes the runtime ask the kernel for events, and so mark the ready connections.
    fn poll_sockets(&mut self) {
        self.runtime.block_on(tokio::task::yield_now());
        self.now = self.epoch.elapsed();
        self.next_poll = self.now + POLL_INTERVAL;
    }

    /// The work in the room's tick that has just ended, without the time that other programs took.
    fn finish_room(&mut self) -> Duration {
        let started = std::mem::replace(&mut self.now, self.epoch.elapsed());
        let mut work = self.now - started;
        self.lateness
            .observe(self.now.saturating_sub(self.due).as_secs_f64());
        if work <= CHEAP_TICK {
            self.unmeasured += work;
        } else {
            let before = std::mem::replace(&mut self.cpu_read_at, ThreadTime::now());
            let used = self.cpu_read_at.duration_since(before);
            work = work.min(used.saturating_sub(std::mem::take(&mut self.unmeasured)));
        }
        if self.now >= self.next_poll {
            self.poll_sockets();
        }
        work
    }
}

impl Executor<Box<LiveRoom>> for RealTime<'_> {
    fn now(&self) -> Duration {
        self.now
    }

    fn tick_if_short(&mut self, room: &mut Box<LiveRoom>) -> Option<Duration> {
        room.tick_if_short(self.context).then(|| self.finish_room())
    }

    fn tick(&mut self, room: &mut Box<LiveRoom>) -> Duration {
        room.tick(self.context);
        self.finish_room()
    }

    fn may_take_long(&self, room: &Box<LiveRoom>) -> bool {
        room.may_take_long()
    }

    fn charged_to(&self, room: &Box<LiveRoom>) -> Option<Address> {
        room.first_address
    }
}
