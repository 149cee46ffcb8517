//! Ctrl-C and SIGTERM, which close the window as its own button does.

use std::sync::Once;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

use pacarena_server::termination;

use super::runtime::RUNTIME;

static INTERRUPTED: AtomicBool = AtomicBool::new(false);

/// Whether a signal has come since the first call. A second one ends the program at once.
pub fn is_interrupted() -> bool {
    static LISTENING: Once = Once::new();
    LISTENING.call_once(|| {
        let _within_runtime = RUNTIME.enter();
        let Ok(first) = termination() else { return };
        RUNTIME.spawn(async {
            first.await;
            INTERRUPTED.store(true, Relaxed);
            if let Ok(second) = termination() {
                second.await;
                std::process::exit(1);
            }
        });
    });
    INTERRUPTED.load(Relaxed)
}
