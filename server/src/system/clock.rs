//! The time of day, for what must mean the same after a restart and on another node.

use std::time::UNIX_EPOCH;

/// Seconds since 1970.
pub type UnixTime = i64;

pub fn unix_time() -> UnixTime {
    UNIX_EPOCH.elapsed().unwrap_or_default().as_secs() as UnixTime
}
