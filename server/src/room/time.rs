//! A room's own time.

use std::time::Duration;

use pacarena_shared::units::{TICK_RATE, Tick};
use serde::{Deserialize, Serialize};

/// Sixtieths of a second since a room was made or restored. Unlike the game's tick, it runs on
/// while the room is empty or paused.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct RoomTime(pub u64);

impl RoomTime {
    pub fn ticks_since(self, earlier: RoomTime) -> Tick {
        Tick::try_from(self.0.saturating_sub(earlier.0)).unwrap_or(Tick::MAX)
    }

    pub fn after(self, length: Duration) -> RoomTime {
        RoomTime(
            self.0
                .saturating_add(length.as_secs().saturating_mul(TICK_RATE.into())),
        )
    }

    /// Says whether `interval` has passed since this time, and if so moves it to `now`.
    pub(super) fn renew_after(&mut self, interval: Tick, now: RoomTime) -> bool {
        let is_due = now.ticks_since(*self) >= interval;
        if is_due {
            *self = now;
        }
        is_due
    }
}

impl From<RoomTime> for Duration {
    fn from(time: RoomTime) -> Duration {
        Duration::from_secs(time.0) / TICK_RATE
    }
}
