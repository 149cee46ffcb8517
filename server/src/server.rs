//! Joins the parts into one server, runs it, and stops it in order.

use std::convert::Infallible;
use std::future::pending;
use std::net::SocketAddr;
use std::num::NonZeroUsize;
use std::sync::Arc;
use std::thread::available_parallelism;
use std::time::{Duration, Instant};

use anyhow::{Context, Result};
use parking_lot::Mutex;
use tokio::sync::Semaphore;
use tokio::task::spawn_blocking;
use tokio::time::sleep;
use tracing::{error, info};

use crate::config::Config;
use crate::lobby::Lobby;
use crate::metrics::Metrics;
use crate::net::accept::{Door, bind};
use crate::net::admission::{Admission, MAX_REFUSING};
use crate::net::metrics_page::{self, MetricsPage};
use crate::net::{self, Front};
use crate::process::{affordable_connections, release_freed_memory, survive_file_size_limit};
use crate::shard::{Shards, Stats};
use crate::store::Store;

const SWEEP_INTERVAL: Duration = Duration::from_secs(2);

/// Connections to the metrics port, which has its own cap so that a flood can still be watched.
const MAX_SCRAPERS: u32 = 16;

/// A server that has started: nothing can fail from here on.
pub struct Server {
    front: Arc<Front>,
    door: Door,
    metrics_door: Option<Door>,
}

impl Server {
    /// Opens the database, the threads and the first rooms. Call it inside a tokio runtime.
    pub fn start(listener: std::net::TcpListener, config: Config) -> Result<Self> {
        let metrics_listener = config.metrics.map(bind).transpose()?;
        let front = Arc::new(assemble(Arc::new(config))?);
        let door = Door::new(
            listener,
            front.admission.clone(),
            net::router(&front),
            &front,
        )?;
        let open_metrics = |listener| {
            let admission = Arc::new(Admission::new(MAX_SCRAPERS, None));
            Door::new(listener, admission, metrics_page::router(&front), &front)
        };
        let metrics_door = metrics_listener.map(open_metrics).transpose()?;
        Ok(Self {
            front,
            door,
            metrics_door,
        })
    }

    /// Where metrics are served, with the real port if it was given port 0.
    pub fn metrics_address(&self) -> Option<SocketAddr> {
        self.metrics_door.as_ref()?.address().ok()
    }

    /// Serves until `shutdown` ends, then tells clients why and saves their scores.
    pub async fn serve(self, shutdown: impl Future<Output = ()>) {
        let Self {
            front,
            door,
            metrics_door,
        } = self;
        let serve_metrics = async {
            match metrics_door {
                Some(door) => door.serve().await,
                None => pending().await,
            }
        };
        tokio::select! {
            () = shutdown => {}
            never = door.serve() => match never {},
            never = serve_metrics => match never {},
            never = sweep(&front) => match never {},
        }
        info!(connections = front.admission.connections(), "stopping");
        let shards = front.shards.clone();
        if let Err(error) = spawn_blocking(move || shards.stop()).await {
            error!(%error, "the rooms did not stop cleanly");
        }
        front.store.close().await;
        info!("stopped");
    }
}

fn assemble(config: Arc<Config>) -> Result<Front> {
    survive_file_size_limit()?;
    let max_connections = affordable_connections(config.max_connections, MAX_REFUSING)?;
    let per_address = Some(config.per_address_limit).filter(|&limit| limit > 0);
    let threads = config
        .threads
        .or(available_parallelism().ok())
        .map_or(1, NonZeroUsize::get);
    let metrics = Metrics::default();
    let store = Store::start(&config, &metrics)?;
    let inbox = store.clone();
    let shards = Shards::start(threads, &Stats::new(&metrics), move |round| {
        inbox.submit(round)
    });
    let shards = Arc::new(shards.context("cannot start the threads that run rooms")?);
    info!(node = %config.node, threads, max_connections, "started");
    Ok(Front {
        admission: Arc::new(Admission::new(max_connections, per_address)),
        lobby: Mutex::new(Lobby::new(config.clone(), shards.clone(), Instant::now())),
        checking_settings: Arc::new(Semaphore::new(1)),
        large_uploads: Semaphore::new(net::MAX_LARGE_UPLOADS),
        download_bytes: Arc::new(Semaphore::new(net::MAX_DOWNLOAD_BYTES)),
        config,
        shards,
        store,
        metrics: MetricsPage::new(metrics),
    })
}

async fn sweep(front: &Front) -> Infallible {
    loop {
        sleep(SWEEP_INTERVAL).await;
        front.lobby.lock().sweep(Instant::now());
        // Inside a client the heap is the window's too, and trimming it could cost a frame.
        if !front.config.embedded {
            release_freed_memory();
        }
    }
}
