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

/// Ends at Ctrl-C, SIGTERM or SIGHUP. Signals are caught from the call on, not from the first poll.
#[cfg(unix)]
pub fn termination() -> io::Result<impl Future<Output = ()>> {
    use tokio::signal::unix::{SignalKind, signal};

    let outlives_terminal = is_hangup_ignored();
    let mut interrupt = signal(SignalKind::interrupt())?;
    let mut terminate = signal(SignalKind::terminate())?;
    let mut hangup = signal(SignalKind::hangup())?;
    Ok(async move {
        tokio::select! {
            _ = hangup.recv(), if !outlives_terminal => {}
            _ = interrupt.recv() => {}
            _ = terminate.recv() => {}
        }
    })
}

/// Whether the program was started by `nohup`. It is asked once, before a handler hides that.
#[cfg(unix)]
fn is_hangup_ignored() -> bool {
    static IGNORED: std::sync::LazyLock<bool> = std::sync::LazyLock::new(|| {
        // SAFETY: zeros are a valid `sigaction`, and with no new action the call only fills it in.
        unsafe {
            let mut current: libc::sigaction = std::mem::zeroed();
            libc::sigaction(libc::SIGHUP, std::ptr::null(), &mut current);
            current.sa_sigaction == libc::SIG_IGN
        }
    });
    *IGNORED
}

/// Ends at Ctrl-C, when the console is closed, or when the system shuts down.
#[cfg(windows)]
pub fn termination() -> io::Result<impl Future<Output = ()>> {
    use tokio::signal::windows::{ctrl_break, ctrl_c, ctrl_close, ctrl_shutdown};

    let (mut interrupt, mut stop) = (ctrl_c()?, ctrl_break()?);
    let (mut close, mut shutdown) = (ctrl_close()?, ctrl_shutdown()?);
    Ok(async move {
        tokio::select! {
            _ = interrupt.recv() => {}
            _ = stop.recv() => {}
            _ = close.recv() => {}
            _ = shutdown.recv() => {}
        }
    })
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
