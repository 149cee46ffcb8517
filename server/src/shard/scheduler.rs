//! When a shard ticks, and which of its rooms get the time. It reads no clock and does no I/O.
//!
//! Cheap rooms always tick, and tick first. Costly ones follow until the next tick is due, starting
//! with those of the address that has taken least, so that opening more rooms wins no more time.
//! On a thread that is late, those whose ticks are short still get a slice of each tick, and those
//! whose ticks are long share a budget. A room that gets no time misses the tick, and so runs slow
//! for its own players alone.

use std::collections::HashMap;
use std::time::Duration;

use pacarena_shared::units::TICK_RATE;

use crate::access::{Address, Rate, RateLimiter};

/// Sixtieths of a second since a shard started. A room's 32 bits would run out after 27 months.
pub type ShardTick = u64;

/// After a longer stall the lost time is skipped, as racing through it would be no fairer.
const CATCH_UP_TICKS: ShardTick = 12;

/// A room's usage forgets this fraction of itself each tick, so it spans about two seconds.
const MEMORY_TICKS: u32 = 128;

/// Half a percent of a thread, which is several rooms of four people.
pub const CHEAP_TICK: Duration = Duration::from_micros(80);

/// A cheap room is charged no more for one tick, so that its next board is not held against it.
const LONG_TICK: Duration = Duration::from_millis(1);

/// What costly rooms with short ticks get however late the thread is.
const SLICE: Duration = Duration::from_millis(4);

/// Microseconds of long ticks on a late thread: a quarter of its time.
const LONG_TICK_BUDGET: Rate = Rate {
    burst: 5_000,
    interval: Duration::from_micros(4),
};

/// What a scheduler runs its rooms on. A tick returns the work that it took.
pub trait Executor<Room> {
    fn now(&self) -> Duration;
    /// Does not tick a room that may be about to take long.
    fn tick_if_short(&mut self, room: &mut Room) -> Option<Duration>;
    fn tick(&mut self, room: &mut Room) -> Duration;
    fn may_take_long(&self, room: &Room) -> bool;
    fn charged_to(&self, room: &Room) -> Option<Address>;
}

/// The time that one room has taken lately.
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Usage {
    total: Duration,
    longest: Duration,
}

impl Usage {
    fn add(&mut self, work: Duration) {
        self.total += work;
        self.longest = work.max(self.longest / 2);
    }
}

/// Times are since the shard started.
#[derive(Default)]
pub struct Scheduler {
    tick: ShardTick,
    budget: RateLimiter,
}

impl Scheduler {
    /// The tick that is run next.
    pub fn tick(&self) -> ShardTick {
        self.tick
    }

    pub fn due(&self) -> Duration {
        Duration::from_secs(self.tick) / TICK_RATE
    }

    /// Starts again after a time in which there was nothing to run.
    pub fn resume(&mut self, now: Duration) {
        self.tick = self.tick.max((now * TICK_RATE).as_secs() + 1);
    }

    /// Gives up the ticks that a stall has put out of reach, and counts them.
    pub fn skip_to(&mut self, now: Duration) -> u64 {
        let behind = (now * TICK_RATE).as_secs().saturating_sub(self.tick);
        let skipped = if behind > CATCH_UP_TICKS { behind } else { 0 };
        self.tick += skipped;
        skipped
    }

    /// Runs the next tick. Returns how many rooms missed it.
    pub fn run<'a, Room: 'a>(
        &mut self,
        rooms: impl Iterator<Item = &'a mut (Room, Usage)>,
        executor: &mut impl Executor<Room>,
    ) -> u64 {
        let (mut costly, mut by_address) = (Vec::new(), HashMap::<_, Duration>::new());
        for (room, usage) in rooms {
            usage.total -= usage.total / MEMORY_TICKS;
            if usage.total <= CHEAP_TICK * MEMORY_TICKS
                && let Some(work) = executor.tick_if_short(room)
            {
                usage.add(work.min(LONG_TICK));
            } else {
                *by_address.entry(executor.charged_to(room)).or_default() += usage.total;
                costly.push((
                    usage.longest > LONG_TICK || executor.may_take_long(room),
                    usage,
                    room,
                ));
            }
        }
        costly.sort_by_cached_key(|(is_long, usage, room)| {
            (*is_long, by_address[&executor.charged_to(room)], **usage)
        });
        self.tick += 1;
        let (slice_end, mut missed) = (executor.now() + SLICE, 0);
        for (is_long, usage, room) in costly {
            let now = executor.now();
            if now < self.due() || (!is_long && now < slice_end) {
                usage.add(executor.tick(room));
            } else if is_long && self.budget.allows(now, LONG_TICK_BUDGET) {
                let work = executor.tick(room);
                usage.add(work);
                self.budget
                    .spend(now, LONG_TICK_BUDGET, work.as_micros() as u32);
            } else {
                missed += 1;
            }
        }
        missed
    }
}

#[cfg(test)]
mod tests {
    use std::net::{IpAddr, Ipv4Addr};

    use super::*;

    /// A room that takes this long stands for one that is never ticked as cheap.
    const LARGE_MAZE_TICK: Duration = Duration::from_micros(500);
    const TICKS: u32 = 20 * TICK_RATE;

    #[derive(Clone, Default)]
    struct Room {
        work: Duration,
        address: Option<Address>,
        ticks: u32,
        last_tick: Option<Duration>,
        longest_gap: Duration,
    }

    struct VirtualTime(Duration);

    impl Executor<Room> for VirtualTime {
        fn now(&self) -> Duration {
            self.0
        }

        fn tick_if_short(&mut self, room: &mut Room) -> Option<Duration> {
            (room.work < LARGE_MAZE_TICK).then(|| self.tick(room))
        }

        fn tick(&mut self, room: &mut Room) -> Duration {
            self.0 += room.work;
            let last = room.last_tick.replace(self.0).unwrap_or(self.0);
            room.longest_gap = room.longest_gap.max(self.0 - last);
            room.ticks += 1;
            room.work
        }

        fn may_take_long(&self, room: &Room) -> bool {
            room.work > LONG_TICK
        }

        fn charged_to(&self, room: &Room) -> Option<Address> {
            room.address
        }
    }

    /// Runs so many rooms of so many microseconds a tick, each kind from its own address, and
    /// returns the last of each kind.
    fn simulate<const KINDS: usize>(kinds: [(usize, u64); KINDS]) -> [Room; KINDS] {
        let mut rooms = kinds.map(|(count, micros)| {
            let work = Duration::from_micros(micros);
            let address = Some(IpAddr::from(Ipv4Addr::from(micros as u32)).into());
            vec![
                (
                    Room {
                        work,
                        address,
                        ..Room::default()
                    },
                    Usage::default()
                );
                count
            ]
        });
        let (mut scheduler, mut time) = (Scheduler::default(), VirtualTime(Duration::ZERO));
        for _ in 0..TICKS {
            time.0 = time.0.max(scheduler.due());
            scheduler.skip_to(time.0);
            scheduler.run(rooms.iter_mut().flatten(), &mut time);
        }
        rooms.map(|mut kind| kind.pop().unwrap().0)
    }

    #[test]
    fn hogs_run_slow_while_a_cheap_room_and_a_big_party_miss_nothing() {
        for hog_micros in [2_000, 20_000, 40_000] {
            let [hog, party, cheap] = simulate([(32, hog_micros), (1, 400), (100, 20)]);
            assert_eq!((cheap.ticks, party.ticks), (TICKS, TICKS));
            assert!((1..TICKS / 2).contains(&hog.ticks), "{}", hog.ticks);
            let two_hog_ticks = Duration::from_micros(2 * hog_micros);
            assert!(cheap.longest_gap < Duration::from_millis(25) + two_hog_ticks);
        }
    }

    #[test]
    fn hundreds_of_rooms_win_their_address_no_time_from_anothers_party() {
        let [hog, party] = simulate([(384, 600), (1, 400)]);
        assert!(party.ticks >= TICKS - 2, "{}", party.ticks);
        assert!(hog.ticks > 0);
    }

    #[test]
    fn no_room_starves_on_a_thread_that_cheap_rooms_overload() {
        let [_, party, hog] = simulate([(500, 40), (1, 400), (4, 20_000)]);
        assert_eq!(party.ticks, TICKS);
        assert!((50..TICKS / 8).contains(&hog.ticks), "{}", hog.ticks);
    }

    #[test]
    fn a_short_stall_is_caught_up_and_a_long_one_is_skipped_and_counted() {
        let mut scheduler = Scheduler::default();
        assert_eq!(scheduler.skip_to(Duration::from_millis(150)), 0);
        assert_eq!(scheduler.skip_to(Duration::from_secs(2)), 120);
        assert_eq!(scheduler.due(), Duration::from_secs(2));
    }
}
