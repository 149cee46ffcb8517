//! Joins the parts into one server, runs it, and stops it in order.

use std::convert::Infallible;
use std::future::pending;
use std::net::SocketAddr;
use std::num::NonZeroUsize;
use std::sync::Arc;
use std::thread::available_parallelism;
use std::time::{Duration, Instant};

use anyhow::{Context, Result};
use tokio::task::spawn_blocking;
use tokio::time::sleep;
use tracing::info;

use crate::access::is_abusive;
use crate::config::Config;
use crate::lobby::{Lobby, Upkeep};
use crate::net::{self, Admission, AppState, Listener, MAX_REFUSING, bind};
use crate::shard::{RoomEvent, Shards, Stats};
use crate::store::{Store, StoreOptions};
use crate::system::metrics::Metrics;
use crate::system::process::{
    affordable_connections, release_freed_memory, survive_file_size_limit,
};

const SWEEP_INTERVAL: Duration = Duration::from_secs(2);

/// Connections to the metrics port, which has its own cap so that a flood can still be watched.
const MAX_SCRAPERS: u32 = 16;

/// A server that has started: nothing can fail from here on.
pub struct Server {
    app: Arc<AppState>,
    upkeep: Upkeep,
    listener: Listener,
    metrics_listener: Option<Listener>,
}

impl Server {
    /// Opens the database, the threads and the rooms that were saved.
    pub async fn start(port: std::net::TcpListener, config: Config) -> Result<Self> {
        let metrics_port = config.metrics.map(bind).transpose()?;
        let app = Arc::new(assemble(Arc::new(config)).await?);
        let open_metrics = |port| {
            let admission = Arc::new(Admission::new(MAX_SCRAPERS, None));
            Listener::new(port, admission, net::metrics_router(&app), &app)
        };
        Ok(Self {
            listener: Listener::new(port, app.admission.clone(), net::router(&app), &app)?,
            metrics_listener: metrics_port.map(open_metrics).transpose()?,
            upkeep: Upkeep::start(app.lobby.clone()).await,
            app,
        })
    }

    /// Where metrics are served, with the real port if it was given port 0.
    pub fn metrics_address(&self) -> Option<SocketAddr> {
        self.metrics_listener.as_ref()?.address().ok()
    }

    /// Serves until `shutdown` ends, then tells clients why and saves their rooms and scores.
    pub async fn serve(self, shutdown: impl Future<Output = ()>) {
        let app = self.app;
        let serve_metrics = async {
            match self.metrics_listener {
                Some(listener) => listener.serve().await,
                None => pending().await,
            }
        };
        tokio::select! {
            () = shutdown => {}
            never = self.listener.serve() => match never {},
            never = serve_metrics => match never {},
            never = self.upkeep.run() => match never {},
            never = sweep(&app) => match never {},
        }
        info!(connections = app.admission.connections(), "stopping");
        app.shards.stop(app.store.keeps_rooms).await;
        let shards = app.shards.clone();
        let _sockets_closed =
            tokio::join!(app.store.close(), spawn_blocking(move || shards.join()));
        info!("stopped");
    }
}

async fn assemble(config: Arc<Config>) -> Result<AppState> {
    survive_file_size_limit()?;
    // Builds the filter of names now, and not during a room's tick.
    spawn_blocking(|| is_abusive(""));
    let max_connections = affordable_connections(config.max_connections, MAX_REFUSING)?;
    let per_address = Some(config.per_address_limit).filter(|&limit| limit > 0);
    let threads = config
        .threads
        .or(available_parallelism().ok())
        .map_or(1, NonZeroUsize::get);
    let metrics = Metrics::default();
    let options = StoreOptions {
        location: config.location()?,
        replay_bytes: u64::from(config.replay_space) << 20,
        is_local: config.embedded,
    };
    let store = Arc::new(Store::start(options, &metrics).await?);
    let inbox = store.clone();
    let shards = Shards::start(threads, &Stats::new(&metrics), move |event| match event {
        RoomEvent::Round(round) => inbox.submit_round(*round),
        RoomEvent::Saved(saved) => inbox.submit_room(saved.summary.code.clone(), Some(saved)),
        RoomEvent::Closed(code) => inbox.submit_room(code, None),
    });
    let shards = Arc::new(shards.context("cannot start the threads that run rooms")?);
    info!(node = %config.node, threads, max_connections, "started");
    let admission = Admission::new(max_connections, per_address);
    let lobby = Arc::new(Lobby::new(config.clone(), store.clone(), shards.clone()));
    Ok(AppState::new(
        config, admission, lobby, shards, store, metrics,
    ))
}

async fn sweep(app: &AppState) -> Infallible {
    loop {
        sleep(SWEEP_INTERVAL).await;
        app.lobby.sweep(Instant::now());
        // Inside a client the heap is the window's too, and trimming it could cost a frame.
        if !app.config.embedded {
            release_freed_memory();
        }
    }
}
