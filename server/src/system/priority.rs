//! Keeping background threads out of the way of the tick.

use thread_priority::{ThreadPriority, set_current_thread_priority};

/// Out of 99; on Linux, nice 10, which still gets a tenth of a busy core.
const BACKGROUND_PRIORITY: u8 = 23;

/// Makes the calling thread give way to the threads that run rooms.
pub fn lower_priority() {
    if let Ok(priority) = BACKGROUND_PRIORITY.try_into()
        && let Err(error) = set_current_thread_priority(ThreadPriority::Crossplatform(priority))
    {
        tracing::debug!(%error, "background work runs at the usual priority");
    }
}
