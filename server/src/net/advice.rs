//! Tells the operator what to change when requests show that a proxy is set up wrongly.

use std::net::IpAddr;
use std::time::{Duration, Instant};

use parking_lot::Mutex;
use tracing::warn;

use crate::access::{Denial, Rate, RateLimiter};

/// Anyone can send such requests, and so could fill the log.
const LOG_RATE: Rate = Rate {
    burst: 1,
    interval: Duration::from_hours(1),
};

pub const UNTRUSTED_PROXY: &str =
    "everyone behind the proxy counts as one address until --trusted-proxy names it";

pub struct Advice {
    epoch: Instant,
    origin: Mutex<RateLimiter>,
    upgrade: Mutex<RateLimiter>,
    proxy: Mutex<RateLimiter>,
}

impl Advice {
    pub fn new() -> Self {
        Self {
            epoch: Instant::now(),
            origin: Mutex::default(),
            upgrade: Mutex::default(),
            proxy: Mutex::default(),
        }
    }

    pub fn note_denial(&self, denial: &Denial) {
        let limiter = match denial {
            Denial::ForeignOrigin => &self.origin,
            Denial::NoUpgrade(_) => &self.upgrade,
            _ => return,
        };
        if self.is_due(limiter) {
            warn!("a request was refused: {denial}");
        }
    }

    pub fn note_untrusted_proxy(&self, peer: IpAddr) {
        if self.is_due(&self.proxy) {
            warn!(%peer, "a request was forwarded; if that proxy is yours, {UNTRUSTED_PROXY}");
        }
    }

    fn is_due(&self, limiter: &Mutex<RateLimiter>) -> bool {
        limiter.lock().try_spend(self.epoch.elapsed(), LOG_RATE)
    }
}
