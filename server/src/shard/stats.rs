//! What the shards count, for the metrics page.

use prometheus::{Histogram, IntCounter};

use crate::system::metrics::Metrics;

/// One tick is the line between a server that keeps up and one that does not.
const LATENESS_BUCKETS_SECONDS: [f64; 8] = [0.001, 0.002, 0.004, 0.008, 0.016, 0.032, 0.064, 0.256];

#[derive(Clone)]
pub struct Stats {
    pub room_ticks: IntCounter,
    pub missed_ticks: IntCounter,
    pub skipped_ticks: IntCounter,
    pub room_panics: IntCounter,
    pub sent_bytes: IntCounter,
    pub tick_lateness: Histogram,
}

impl Stats {
    pub fn new(metrics: &Metrics) -> Stats {
        Stats {
            room_ticks: metrics.counter(
                "room_ticks_total",
                "Ticks of rooms that had someone in them.",
            ),
            missed_ticks: metrics.counter(
                "missed_ticks_total",
                "Ticks that costly rooms missed so that cheap ones were on time.",
            ),
            skipped_ticks: metrics.counter(
                "skipped_ticks_total",
                "Ticks that a thread left out for all its rooms after a stall.",
            ),
            room_panics: metrics
                .counter("room_panics_total", "Rooms that ended because of a fault."),
            sent_bytes: metrics
                .counter("sent_bytes_total", "Payload of the WebSocket frames sent."),
            tick_lateness: metrics.histogram(
                "tick_lateness_seconds",
                "From when a room's tick was due until it was sent.",
                &LATENESS_BUCKETS_SECONDS,
            ),
        }
    }
}
