//! What the store counts, for the metrics page.

use prometheus::{IntCounter, IntGauge};

use crate::system::metrics::Metrics;

#[derive(Clone)]
pub struct Counters {
    pub backlog: IntGauge,
    pub stored: IntCounter,
    pub lost: IntCounter,
    pub errors: IntCounter,
}

impl Counters {
    pub fn new(metrics: &Metrics) -> Self {
        Self {
            backlog: metrics.gauge("store_backlog_rounds", "Rounds waiting to be stored."),
            stored: metrics.counter("store_rounds_total", "Rounds stored."),
            lost: metrics.counter(
                "store_lost_rounds_total",
                "Rounds whose replay could not be stored.",
            ),
            errors: metrics.counter("store_errors_total", "Writes that the database refused."),
        }
    }
}
