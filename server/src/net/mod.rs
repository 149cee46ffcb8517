//! All that happens to a connection before it reaches a room.
//!
//! [`accept`] lets it in under the caps of [`admission`], [`guard`] checks each request, and
//! [`api`], [`assets`] or [`upgrade`] answers it.

pub mod accept;
pub mod admission;
mod api;
mod assets;
mod guard;
pub mod metrics_page;
mod upgrade;

use std::sync::Arc;

use axum::Router;
use axum::middleware::{from_fn, from_fn_with_state};
use axum::routing::get;
use parking_lot::Mutex;
use tokio::sync::Semaphore;

use self::admission::Admission;
use self::metrics_page::MetricsPage;
use crate::config::Config;
use crate::denial::Denial;
use crate::lobby::Lobby;
use crate::shard::Shards;
use crate::store::Store;

/// The memory that replays on their way to slow readers may hold.
pub const MAX_DOWNLOAD_BYTES: usize = 64 << 20;

/// How many bodies as large as a maze may be arriving or waiting to be checked.
pub const MAX_LARGE_UPLOADS: usize = 64;

/// What every handler can reach.
pub struct Front {
    pub config: Arc<Config>,
    pub admission: Arc<Admission>,
    pub lobby: Mutex<Lobby>,
    pub shards: Arc<Shards>,
    pub store: Store,
    pub metrics: MetricsPage,
    /// One turn, so that strangers' mazes never take more than one thread.
    pub checking_settings: Arc<Semaphore>,
    /// What is left of [`MAX_LARGE_UPLOADS`].
    pub large_uploads: Semaphore,
    /// What is left of [`MAX_DOWNLOAD_BYTES`].
    pub download_bytes: Arc<Semaphore>,
}

/// Everything on the game's port.
pub fn router(front: &Arc<Front>) -> Router {
    api::router()
        .merge(assets::router())
        .route("/healthz", get(async || "ok\n"))
        .fallback(async || Denial::NotFound)
        .layer(from_fn(guard::enforce_caps))
        // A socket past a cap is upgraded first, and refused then.
        .route("/r/{code}/ws", get(upgrade::open_socket))
        .method_not_allowed_fallback(async || Denial::WrongMethod)
        .layer(from_fn_with_state(front.clone(), guard::identify))
        .with_state(front.clone())
}
