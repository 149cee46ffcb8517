//! What the server needs from its process: threads, signals, descriptors and the heap.

use std::io;

use tokio::runtime::{Builder, Runtime};
use tracing::warn;

/// For listeners, the database, event queues and scrapers of metrics.
const SPARE_DESCRIPTORS: u64 = 128;

/// One to check settings and one to stop the shards. Each further thread that ever ran would
/// leave a part-used heap of its own behind, about 300 KiB with glibc.
const BLOCKING_THREADS: usize = 2;

/// The runtime that a server needs. Rooms have threads of their own, so it runs on the caller's.
pub fn runtime() -> io::Result<Runtime> {
    Builder::new_current_thread()
        .max_blocking_threads(BLOCKING_THREADS)
        .enable_all()
        .build()
}

/// Ends at Ctrl-C or SIGTERM. Signals are caught from the call on, not from the first poll.
#[cfg(unix)]
pub fn termination() -> io::Result<impl Future<Output = ()>> {
    use tokio::signal::unix::{SignalKind, signal};

    let mut interrupt = signal(SignalKind::interrupt())?;
    let mut terminate = signal(SignalKind::terminate())?;
    Ok(async move {
        tokio::select! {
            _ = interrupt.recv() => {}
            _ = terminate.recv() => {}
        }
    })
}

/// Ends at Ctrl-C.
#[cfg(windows)]
pub fn termination() -> io::Result<impl Future<Output = ()>> {
    let mut interrupt = tokio::signal::windows::ctrl_c()?;
    Ok(async move { interrupt.recv().await.unwrap_or_default() })
}

/// Raises the limit on descriptors, and says how many of the `wanted` connections it allows.
///
/// Capping them below that limit leaves the database its files, and `refusing` more connections
/// a socket on which to hear why they cannot come in.
pub fn affordable_connections(wanted: u32, refusing: u32) -> io::Result<u32> {
    let reserve = SPARE_DESCRIPTORS + u64::from(refusing);
    let limit = rlimit::increase_nofile_limit(u64::from(wanted) + reserve)?;
    let allowed = limit
        .saturating_sub(reserve)
        .max(limit / 2)
        .min(wanted.into()) as u32;
    if allowed < wanted {
        warn!(
            allowed,
            "the limit on open files lowers the limit on connections"
        );
    }
    Ok(allowed)
}

/// Makes a write past a limit on file size fail as on a full disk. By default it ends the process.
pub fn survive_file_size_limit() -> io::Result<()> {
    // The handler stays when its stream is dropped.
    #[cfg(unix)]
    drop(tokio::signal::unix::signal(libc::SIGXFSZ.into())?);
    Ok(())
}

/// Gives freed memory back to the system. glibc would keep the peak of a flood for good.
pub fn release_freed_memory() {
    #[cfg(all(target_os = "linux", target_env = "gnu"))]
    // SAFETY: `malloc_trim` takes the allocator's own locks and touches no live allocation.
    unsafe {
        libc::malloc_trim(0);
    }
}
