//! What the shards count, for the metrics page.

use prometheus::core::Collector;
use prometheus::{Histogram, HistogramOpts, IntCounter};

/// Half a tick is the line between a server that keeps up and one that does not.
const LATENESS_BUCKETS_SECONDS: [f64; 8] = [0.001, 0.002, 0.004, 0.008, 0.016, 0.032, 0.064, 0.256];

/// Clones count together.
#[derive(Clone)]
pub struct Stats {
    pub room_ticks: IntCounter,
    pub missed_ticks: IntCounter,
    pub room_panics: IntCounter,
    pub sent_bytes: IntCounter,
    pub tick_lateness: Histogram,
}

impl Stats {
    pub(super) fn new() -> Stats {
        let counter =
            |name: &str, help: &str| IntCounter::new(name, help).expect("the name is valid");
        let lateness = HistogramOpts::new(
            "pacarena_tick_lateness_seconds",
            "From when a room's tick was due until it was sent.",
        );
        Stats {
            room_ticks: counter(
                "pacarena_room_ticks_total",
                "Ticks of rooms that had someone in them.",
            ),
            missed_ticks: counter(
                "pacarena_missed_ticks_total",
                "Ticks that costly rooms missed so that cheap ones were on time.",
            ),
            room_panics: counter(
                "pacarena_room_panics_total",
                "Rooms that ended because of a fault.",
            ),
            sent_bytes: counter(
                "pacarena_sent_bytes_total",
                "Payload of the WebSocket frames sent.",
            ),
            tick_lateness: Histogram::with_opts(
                lateness.buckets(LATENESS_BUCKETS_SECONDS.to_vec()),
            )
            .expect("the name is valid"),
        }
    }

    pub fn collectors(&self) -> [Box<dyn Collector>; 5] {
        let Stats {
            room_ticks,
            missed_ticks,
            room_panics,
            sent_bytes,
            tick_lateness,
        } = self.clone();
        [
            Box::new(room_ticks),
            Box::new(missed_ticks),
            Box::new(room_panics),
            Box::new(sent_bytes),
            Box::new(tick_lateness),
        ]
    }
}
