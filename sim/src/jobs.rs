//! Spreads numbered games over threads, and hands back their results in order.

use std::collections::BTreeMap;
use std::num::NonZeroUsize;
use std::sync::Mutex;

use anyhow::Result;
use rayon::prelude::*;

/// Calls `take` on `work(0)`, `work(1)` and so on up to `count`, stopping at the first error.
pub fn in_order<T: Send>(
    count: u64,
    jobs: NonZeroUsize,
    work: impl Fn(u64) -> Result<T> + Sync,
    take: impl FnMut(T) -> Result<()> + Send,
) -> Result<()> {
    let threads = (jobs.get() as u64).min(count.max(1)) as usize;
    let pool = rayon::ThreadPoolBuilder::new().num_threads(threads);
    let queue = Mutex::new((0, BTreeMap::new(), take));
    let run = |index| {
        let result = work(index);
        let (next, early, take) = &mut *queue.lock().expect("no job has panicked");
        early.insert(index, result);
        while let Some(result) = early.remove(next) {
            take(result?)?;
            *next += 1;
        }
        Ok(())
    };
    pool.build()?
        .install(|| (0..count).par_bridge().try_for_each(run))
}
