//! Keeping background threads out of the way of the tick.

use thread_priority::{ThreadPriority, set_current_thread_priority};

/// On the library's scale of 0 to 99, where 50 is usual: about a tenth of a contended core.
const BACKGROUND_PRIORITY: u8 = 25;

/// Makes the calling thread give way to the threads that run rooms.
pub fn lower_priority() {
    if let Ok(priority) = BACKGROUND_PRIORITY.try_into()
        && let Err(error) = set_current_thread_priority(ThreadPriority::Crossplatform(priority))
    {
        tracing::debug!(%error, "background work runs at the usual priority");
    }
}
