//! Waiting for something to happen, and for one's turn.

use std::time::{Duration, Instant};

use tokio::sync::{Semaphore, SemaphorePermit};

use crate::wire::PATIENCE;

const POLL_INTERVAL: Duration = Duration::from_millis(20);

/// Polls until `check` gives a value.
#[track_caller]
pub fn wait_for<T>(what: &str, mut check: impl FnMut() -> Option<T>) -> T {
    let start = Instant::now();
    loop {
        if let Some(value) = check() {
            return value;
        }
        assert!(start.elapsed() < PATIENCE, "gave up waiting for {what}");
        std::thread::sleep(POLL_INTERVAL);
    }
}

/// Lets only two tests draw at a time, since software rendering takes a core for each.
pub fn take_the_stage() -> SemaphorePermit<'static> {
    static STAGE: Semaphore = Semaphore::const_new(2);
    loop {
        if let Ok(permit) = STAGE.try_acquire() {
            return permit;
        }
        std::thread::sleep(POLL_INTERVAL);
    }
}
