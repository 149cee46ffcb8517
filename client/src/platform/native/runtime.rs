//! The thread that serves sockets, signals and dialogs between frames.

use std::sync::LazyLock;
use std::time::Duration;

use tokio::runtime::{Builder, Runtime};

/// How long a server may take to accept a connection.
pub const CONNECT_LIMIT: Duration = Duration::from_secs(5);

pub static RUNTIME: LazyLock<Runtime> = LazyLock::new(|| {
    let runtime = Builder::new_multi_thread()
        .worker_threads(1)
        .enable_all()
        .build();
    runtime.expect("the network thread starts")
});
