//! What every request's handler can reach.

use std::sync::Arc;

use parking_lot::Mutex;
use prometheus::{IntCounterVec, IntGauge};
use tokio::sync::Semaphore;

use super::admission::Admission;
use crate::access::Denial;
use crate::config::Config;
use crate::lobby::Lobby;
use crate::shard::Shards;
use crate::store::Store;
use crate::system::metrics::Metrics;

/// The memory that replays on their way to slow readers may hold.
pub const MAX_DOWNLOAD_BYTES: usize = 64 << 20;

/// How many bodies as large as a maze may be arriving or waiting to be checked.
const MAX_LARGE_UPLOADS: usize = 64;

pub struct AppState {
    pub config: Arc<Config>,
    pub admission: Arc<Admission>,
    pub lobby: Mutex<Lobby>,
    pub shards: Arc<Shards>,
    pub store: Store,
    /// One turn, so that strangers' mazes never take more than one thread.
    pub checking_settings: Arc<Semaphore>,
    /// What is left of [`MAX_LARGE_UPLOADS`].
    pub large_uploads: Semaphore,
    /// What is left of [`MAX_DOWNLOAD_BYTES`].
    pub download_bytes: Arc<Semaphore>,
    refusals: IntCounterVec,
    connections: IntGauge,
    rooms: IntGauge,
    metrics: Metrics,
}

impl AppState {
    pub fn new(
        config: Arc<Config>,
        admission: Admission,
        lobby: Lobby,
        shards: Arc<Shards>,
        store: Store,
        metrics: Metrics,
    ) -> Self {
        Self {
            config,
            admission: Arc::new(admission),
            lobby: Mutex::new(lobby),
            shards,
            store,
            checking_settings: Arc::new(Semaphore::new(1)),
            large_uploads: Semaphore::new(MAX_LARGE_UPLOADS),
            download_bytes: Arc::new(Semaphore::new(MAX_DOWNLOAD_BYTES)),
            refusals: metrics.counters(
                "refusals_total",
                "Requests turned down before reaching a room.",
                "code",
            ),
            connections: metrics.gauge("connections", "Open connections to the game's port."),
            rooms: metrics.gauge("rooms", "Open rooms, empty ones included."),
            metrics,
        }
    }

    pub fn count_refusal(&self, denial: &Denial) {
        self.refusals.with_label_values(&[denial.code()]).inc();
    }

    pub fn metrics_page(&self) -> String {
        self.connections.set(self.admission.connections() as i64);
        self.rooms.set(self.lobby.lock().room_count() as i64);
        self.metrics.to_text()
    }
}
