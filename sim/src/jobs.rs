//! Spreads numbered games over threads, and hands back their results in order.

use std::num::NonZeroUsize;
use std::sync::mpsc::sync_channel;

use anyhow::{Context, Result};

/// How many results a thread may get ahead by.
const BACKLOG: usize = 256;

/// Calls `take` on `work(0)`, `work(1)` and so on up to `count`, stopping at the first error.
pub(super) fn in_order<T: Send>(
    count: u64,
    jobs: NonZeroUsize,
    work: impl Fn(u64) -> Result<T> + Sync,
    mut take: impl FnMut(T) -> Result<()>,
) -> Result<()> {
    let threads = (jobs.get() as u64).min(count);
    if threads <= 1 {
        return (0..count).try_for_each(|index| take(work(index)?));
    }
    std::thread::scope(|scope| {
        let start = |first| {
            let (done, results) = sync_channel(BACKLOG);
            let mut share = (first..count).step_by(threads as usize).map(&work);
            let thread = std::thread::Builder::new()
                .spawn_scoped(scope, move || share.all(|result| done.send(result).is_ok()));
            thread
                .map(|_| results)
                .context("cannot start that many jobs")
        };
        let queues = (0..threads).map(start).collect::<Result<Vec<_>>>()?;
        (0..count)
            .zip(queues.iter().cycle())
            .try_for_each(|(_, queue)| take(queue.recv()??))
    })
}
