//! The Prometheus metrics, and the page that shows them.

use std::sync::Arc;

use axum::Router;
use axum::extract::State;
use axum::http::header::CONTENT_TYPE;
use axum::routing::get;
use prometheus::core::Collector;
use prometheus::{IntCounter, IntCounterVec, IntGauge, Opts, Registry, TEXT_FORMAT, TextEncoder};

use crate::net::Front;
use crate::net::denial::Denial;
use crate::shard::Stats;

pub struct Metrics {
    registry: Registry,
    refusals: IntCounterVec,
    connections: IntGauge,
    rooms: IntGauge,
    pub store: StoreCounters,
}

#[derive(Clone)]
pub struct StoreCounters {
    pub backlog: IntGauge,
    pub stored: IntCounter,
    pub lost: IntCounter,
    pub errors: IntCounter,
}

impl Metrics {
    pub fn new() -> prometheus::Result<Self> {
        let registry = Registry::new();
        let gauge = |name, help| register(&registry, IntGauge::new(name, help)?);
        let counter = |name, help| register(&registry, IntCounter::new(name, help)?);
        let refusals = Opts::new(
            "pacarena_refusals_total",
            "Requests turned down before reaching a room.",
        );
        Ok(Self {
            refusals: register(&registry, IntCounterVec::new(refusals, &["code"])?)?,
            connections: gauge(
                "pacarena_connections",
                "Open connections to the game's port.",
            )?,
            rooms: gauge("pacarena_rooms", "Open rooms, empty ones included.")?,
            store: StoreCounters {
                backlog: gauge(
                    "pacarena_store_backlog_rounds",
                    "Rounds waiting to be stored.",
                )?,
                stored: counter("pacarena_store_rounds_total", "Rounds stored.")?,
                lost: counter(
                    "pacarena_store_lost_rounds_total",
                    "Rounds whose replay could not be stored.",
                )?,
                errors: counter(
                    "pacarena_store_errors_total",
                    "Writes that the database refused.",
                )?,
            },
            registry,
        })
    }

    /// Adds what the threads that run rooms count.
    pub fn include(&self, stats: &Stats) -> prometheus::Result<()> {
        stats
            .collectors()
            .into_iter()
            .try_for_each(|collector| self.registry.register(collector))
    }

    pub fn count(&self, denial: &Denial) {
        self.refusals.with_label_values(&[denial.code()]).inc();
    }
}

fn register<T: Collector + Clone + 'static>(
    registry: &Registry,
    metric: T,
) -> prometheus::Result<T> {
    registry.register(Box::new(metric.clone()))?;
    Ok(metric)
}

/// Everything on the metrics port.
pub fn router(front: &Arc<Front>) -> Router {
    let page =
        async |State(front): State<Arc<Front>>| ([(CONTENT_TYPE, TEXT_FORMAT)], render(&front));
    Router::new()
        .route("/metrics", get(page))
        .with_state(front.clone())
}

fn render(front: &Front) -> String {
    let metrics = &front.metrics;
    metrics
        .connections
        .set(front.admission.connections() as i64);
    metrics.rooms.set(front.lobby.lock().room_count() as i64);
    let families = metrics.registry.gather();
    TextEncoder::new()
        .encode_to_string(&families)
        .unwrap_or_default()
}
