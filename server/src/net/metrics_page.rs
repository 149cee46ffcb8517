//! `GET /metrics`, on a port of its own, and what the game's port adds to it.

use std::sync::Arc;

use axum::Router;
use axum::extract::State;
use axum::http::header::CONTENT_TYPE;
use axum::response::IntoResponse;
use axum::routing::get;
use prometheus::{IntCounterVec, IntGauge, TEXT_FORMAT};

use super::Front;
use crate::denial::Denial;
use crate::metrics::Metrics;

pub struct MetricsPage {
    refusals: IntCounterVec,
    connections: IntGauge,
    rooms: IntGauge,
    metrics: Metrics,
}

impl MetricsPage {
    pub fn new(metrics: Metrics) -> Self {
        Self {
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

    pub fn count(&self, denial: &Denial) {
        self.refusals.with_label_values(&[denial.code()]).inc();
    }
}

pub fn router(front: &Arc<Front>) -> Router {
    Router::new()
        .route("/metrics", get(show))
        .with_state(front.clone())
}

async fn show(State(front): State<Arc<Front>>) -> impl IntoResponse {
    let page = &front.metrics;
    page.connections.set(front.admission.connections() as i64);
    page.rooms.set(front.lobby.lock().room_count() as i64);
    ([(CONTENT_TYPE, TEXT_FORMAT)], page.metrics.to_text())
}
