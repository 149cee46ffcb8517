//! Which handler answers which address.

use std::sync::Arc;

use axum::Router;
use axum::extract::State;
use axum::http::header::CONTENT_TYPE;
use axum::middleware::{from_fn, from_fn_with_state};
use axum::routing::get;
use prometheus::TEXT_FORMAT;

use super::state::AppState;
use super::{api, assets, contest, guard, upgrade};
use crate::access::Denial;

/// Everything on the game's port.
pub fn router(app: &Arc<AppState>) -> Router {
    api::router()
        .merge(assets::router())
        .merge(contest::router())
        .route("/healthz", get(health))
        .fallback(async || Denial::NotFound)
        .layer(from_fn(guard::enforce_caps))
        // A socket past a cap is upgraded first, and refused then.
        .route("/r/{code}/ws", get(upgrade::open_socket))
        .method_not_allowed_fallback(async || Denial::WrongMethod)
        .layer(from_fn_with_state(app.clone(), guard::identify))
        .with_state(app.clone())
}

/// A server that cannot save still takes players, so a proxy must go on sending them.
async fn health(State(app): State<Arc<AppState>>) -> &'static str {
    if app.store.is_saving() {
        "ok\n"
    } else {
        "degraded: the store cannot save; see the log\n"
    }
}

/// The metrics have a port of their own.
pub fn metrics_router(app: &Arc<AppState>) -> Router {
    let app = app.clone();
    let show = async move || ([(CONTENT_TYPE, TEXT_FORMAT)], app.metrics_page());
    Router::new().route("/metrics", get(show))
}
