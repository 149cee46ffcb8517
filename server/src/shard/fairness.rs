//! Keeps costly rooms from delaying cheap ones on the same thread.
//!
//! Cheap rooms always tick, and tick first. Costly ones follow, the least costly first, in the time
//! that is left of the turn, or else out of a share of the thread. Rooms whose ticks are long have
//! a share of their own, so they cannot use up that of an ordinary big party. A room that gets no
//! time misses the tick, and so runs slow for its own players alone.

use std::time::{Duration, Instant};

use cpu_time::ThreadTime;

/// A room's usage forgets this fraction of itself each tick, so it spans about two seconds.
const MEMORY_TICKS: u32 = 128;

/// Half a percent of a thread, which is several rooms of four people.
const CHEAP_TICK: Duration = Duration::from_micros(80);

/// A cheap room is charged no more for one tick, so that its next board is not held against it.
pub(super) const LONG_TICK: Duration = Duration::from_millis(1);

/// A share is one part in this many of the thread, of which this much may be taken at once.
const SHARE_DIVISOR: u32 = 4;
const SHARE_BURST: Duration = Duration::from_millis(5);

/// Tells a tick's own work from time in which a busy machine ran something else.
pub(super) struct Meter {
    read_at: ThreadTime,
    /// The short ticks since, which are taken at their word: the CPU clock is a system call.
    unread: Duration,
}

impl Meter {
    pub fn start() -> Meter {
        Meter {
            read_at: ThreadTime::now(),
            unread: Duration::ZERO,
        }
    }

    /// The work in a tick that has just ended, and lasted `elapsed`.
    pub fn worked(&mut self, elapsed: Duration) -> Duration {
        if elapsed <= CHEAP_TICK {
            self.unread += elapsed;
            return elapsed;
        }
        let before = std::mem::replace(self, Meter::start());
        let used = self.read_at.duration_since(before.read_at);
        used.saturating_sub(before.unread).min(elapsed)
    }
}

/// The time that one room has taken lately.
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Usage {
    total: Duration,
    longest: Duration,
}

impl Usage {
    /// Call it for every tick, played or missed.
    pub fn fade(&mut self) {
        self.total -= self.total / MEMORY_TICKS;
    }

    pub fn add(&mut self, tick: Duration) {
        self.total += tick;
        self.longest = tick.max(self.longest / 2);
    }

    pub fn is_costly(self) -> bool {
        self.total > CHEAP_TICK * MEMORY_TICKS
    }

    pub fn has_long_ticks(self) -> bool {
        self.longest > LONG_TICK
    }
}

/// What some rooms have used of their share.
#[derive(Clone, Copy)]
pub(super) struct Share {
    paid_off: Instant,
}

impl Share {
    pub fn new(now: Instant) -> Share {
        Share { paid_off: now }
    }

    pub fn is_left(&self, now: Instant) -> bool {
        self.paid_off < now + SHARE_BURST * SHARE_DIVISOR
    }

    pub fn spend(&mut self, since: Instant, time: Duration) {
        self.paid_off = self.paid_off.max(since) + time * SHARE_DIVISOR;
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_room_is_costly_for_its_steady_cost_or_for_a_while_after_a_spike() {
        let after = |spike_ms, each_tick: Duration, ticks| {
            let mut usage = Usage::default();
            usage.add(Duration::from_millis(spike_ms));
            for _ in 0..ticks {
                usage.fade();
                usage.add(each_tick);
            }
            (usage.is_costly(), usage.has_long_ticks())
        };
        assert_eq!(after(0, CHEAP_TICK / 2, 10_000), (false, false));
        assert_eq!(after(0, CHEAP_TICK * 2, 120), (true, false));
        assert_eq!(after(40, Duration::ZERO, 1), (true, true));
        assert_eq!(after(40, Duration::ZERO, 120), (true, false));
        assert_eq!(after(40, Duration::ZERO, 240), (false, false));
    }

    #[test]
    fn a_pause_is_not_work() {
        let pause = Duration::from_secs(3_600);
        assert!(Meter::start().worked(pause) < pause / 2);
    }

    #[test]
    fn a_share_is_a_quarter_of_the_time() {
        let (start, step) = (Instant::now(), Duration::from_millis(1));
        let mut share = Share::new(start);
        let mut takes = |now| share.is_left(now).then(|| share.spend(now, step)).is_some();
        let taken = (0..4_000)
            .filter(|&index| takes(start + step * index))
            .count();
        assert!((1_000..1_010).contains(&taken), "{taken}");
    }
}
