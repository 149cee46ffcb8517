//! What every request's handler can reach.

use std::sync::Arc;

use axum::body::Bytes;
use prometheus::{IntCounterVec, IntGauge};
use tokio::sync::{OwnedSemaphorePermit, Semaphore};

use super::admission::Admission;
use super::advice::Advice;
use crate::access::Denial;
use crate::config::Config;
use crate::lobby::Lobby;
use crate::shard::Shards;
use crate::store::Store;
use crate::system::metrics::Metrics;

/// The memory that replays on their way to slow readers may hold.
const MAX_DOWNLOAD_BYTES: usize = 64 << 20;

/// How many bodies as large as a maze may be arriving or waiting to be checked.
const MAX_LARGE_UPLOADS: usize = 256;

/// A file's bytes, which count against [`MAX_DOWNLOAD_BYTES`] until the last is written.
struct Download {
    file: Vec<u8>,
    _share: OwnedSemaphorePermit,
}

impl AsRef<[u8]> for Download {
    fn as_ref(&self) -> &[u8] {
        &self.file
    }
}

pub struct AppState {
    pub config: Arc<Config>,
    pub admission: Arc<Admission>,
    pub lobby: Arc<Lobby>,
    pub shards: Arc<Shards>,
    pub store: Arc<Store>,
    pub advice: Advice,
    /// One turn, so that strangers' mazes never take more than one thread.
    pub checking_settings: Arc<Semaphore>,
    /// What is left of [`MAX_LARGE_UPLOADS`].
    pub large_uploads: Semaphore,
    /// What is left of [`MAX_DOWNLOAD_BYTES`].
    download_bytes: Arc<Semaphore>,
    refusals: IntCounterVec,
    connections: IntGauge,
    rooms: IntGauge,
    saving: IntGauge,
    metrics: Metrics,
}

impl AppState {
    pub fn new(
        config: Arc<Config>,
        admission: Admission,
        lobby: Arc<Lobby>,
        shards: Arc<Shards>,
        store: Arc<Store>,
        metrics: Metrics,
    ) -> Self {
        Self {
            config,
            admission: Arc::new(admission),
            lobby,
            shards,
            store,
            advice: Advice::new(),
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
            saving: metrics.gauge(
                "store_saving",
                "1 while scores and rooms can be saved, else 0.",
            ),
            metrics,
        }
    }

    pub fn download(&self, file: Vec<u8>) -> Result<Bytes, Denial> {
        let bytes = file.len().min(MAX_DOWNLOAD_BYTES) as u32;
        let share = self.download_bytes.clone().try_acquire_many_owned(bytes);
        Ok(Bytes::from_owner(Download {
            file,
            _share: share.or(Err(Denial::ServerFull))?,
        }))
    }

    pub fn count_refusal(&self, denial: &Denial) {
        self.refusals.with_label_values(&[denial.code()]).inc();
    }

    pub fn metrics_page(&self) -> String {
        self.connections.set(self.admission.connections() as i64);
        self.rooms.set(self.lobby.room_count() as i64);
        self.saving.set(self.store.is_saving().into());
        self.metrics.to_text()
    }
}
