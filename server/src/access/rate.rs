//! The server's one rate limiter. `now` is the time since any fixed moment, real or virtual.

use std::time::Duration;

use serde::{Deserialize, Serialize};

/// `burst` at once, then one more each `interval`.
#[derive(Clone, Copy, Debug)]
pub struct Rate {
    pub burst: u32,
    pub interval: Duration,
}

/// A token bucket, kept as the moment at which it is full again.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct RateLimiter {
    full_at: Duration,
}

impl RateLimiter {
    pub fn allows(self, now: Duration, rate: Rate) -> bool {
        self.full_at + rate.interval <= now + rate.interval * rate.burst
    }

    /// Spends `count` even into debt, for a cost that is known only afterwards.
    pub fn spend(&mut self, now: Duration, rate: Rate, count: u32) {
        self.full_at = self.full_at.max(now) + rate.interval * count;
    }

    /// Spends one, if the rate allows it.
    pub fn try_spend(&mut self, now: Duration, rate: Rate) -> bool {
        let allowed = self.allows(now, rate);
        self.spend(now, rate, allowed.into());
        allowed
    }

    pub fn is_full(self, now: Duration) -> bool {
        self.full_at <= now
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn it_gives_its_burst_and_then_its_rate() {
        let interval = Duration::from_secs(2);
        let mut limiter = RateLimiter::default();
        let mut seconds = vec![0, 0, 0, 0, 1, 2, 2, 3, 4, 60, 60, 60, 60];
        seconds.retain(|&now| {
            limiter.try_spend(Duration::from_secs(now), Rate { burst: 3, interval })
        });
        assert_eq!(seconds, [0, 0, 0, 2, 4, 60, 60, 60]);
        assert!(!limiter.is_full(Duration::from_secs(65)));
        assert!(limiter.is_full(Duration::from_secs(66)));
    }
}
