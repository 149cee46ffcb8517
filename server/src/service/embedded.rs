//! A server on a background thread of another program, which then needs no async code.

use std::net::SocketAddr;
use std::thread::{self, JoinHandle};

use anyhow::{Result, anyhow};
use tokio::sync::oneshot;

use super::server::Server;
use crate::config::Config;
use crate::net::bind;
use crate::system::process::{runtime, termination};
use pacarena_shared::cli::one_line;

/// The server inside a client. Dropping it tells the players, saves the scores and waits for that.
pub struct Embedded {
    address: SocketAddr,
    owner_secret: String,
    stop: Option<oneshot::Sender<()>>,
    thread: Option<JoinHandle<()>>,
}

impl Embedded {
    /// Returns once the server takes connections.
    ///
    /// # Errors
    /// If the port is in use, or a `PACARENA_` variable is malformed.
    pub fn start(listen: SocketAddr) -> Result<Self> {
        let config = Config::embedded().map_err(|error| anyhow!(one_line(&error)))?;
        Self::start_with(listen, config)
    }

    /// As [`start`](Self::start), with other settings.
    pub fn start_with(listen: SocketAddr, mut config: Config) -> Result<Self> {
        let owner_secret = config.owner_secret.get_or_insert_with(fresh_secret).clone();
        let listener = bind(listen)?;
        let address = listener.local_addr()?;
        let runtime = runtime()?;
        let server = runtime.block_on(Server::start(listener, config))?;
        let (stop, stopped) = oneshot::channel();
        let serve =
            move || runtime.block_on(server.serve(async { stopped.await.unwrap_or_default() }));
        let thread = thread::Builder::new().name("server".into()).spawn(serve)?;
        Ok(Self {
            address,
            owner_secret,
            stop: Some(stop),
            thread: Some(thread),
        })
    }

    /// Where it listens, with the real port if it was given port 0.
    pub fn address(&self) -> SocketAddr {
        self.address
    }

    /// Requests that carry `Authorization: Bearer` and this have the owner's rights.
    pub fn owner_secret(&self) -> &str {
        &self.owner_secret
    }

    /// Blocks until Ctrl-C or SIGTERM, then stops.
    pub fn serve_until_signal(self) -> Result<()> {
        runtime()?.block_on(async {
            termination()?.await;
            Ok(())
        })
    }
}

fn fresh_secret() -> String {
    format!("{:032x}", rand::random::<u128>())
}

impl Drop for Embedded {
    fn drop(&mut self) {
        self.stop.take();
        if let Some(thread) = self.thread.take() {
            // A panic there has already been printed.
            thread.join().ok();
        }
    }
}
