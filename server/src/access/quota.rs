//! What each address may hold and how fast it may ask. The time is always an argument.

use std::collections::HashMap;
use std::sync::Arc;
use std::time::Instant;

use parking_lot::Mutex;

use super::rate::{Rate, RateLimiter};
use super::visitor::Address;

/// A cap on how many of something one address holds at once.
pub struct Quota {
    limit: Option<u32>,
    held: Mutex<HashMap<Address, u32>>,
}

/// One of an address's [`Quota`], given back when dropped.
pub struct QuotaPermit {
    quota: Arc<Quota>,
    address: Address,
}

impl Quota {
    pub fn new(limit: Option<u32>) -> Arc<Self> {
        Arc::new(Self {
            limit,
            held: Mutex::default(),
        })
    }

    pub fn take(self: &Arc<Self>, address: Address) -> Option<QuotaPermit> {
        let mut held = self.held.lock();
        let count = held.entry(address).or_default();
        if self.limit.is_some_and(|limit| *count >= limit) {
            return None;
        }
        *count += 1;
        Some(QuotaPermit {
            quota: self.clone(),
            address,
        })
    }
}

impl Drop for QuotaPermit {
    fn drop(&mut self) {
        let mut held = self.quota.held.lock();
        match held.get_mut(&self.address) {
            Some(count @ 2..) => *count -= 1,
            _ => drop(held.remove(&self.address)),
        }
    }
}

/// A cap on how often each address does something.
///
/// Asking is apart from spending, as only the outcome tells whether a guess was wrong.
pub struct AddressLimiter {
    rate: Option<Rate>,
    epoch: Instant,
    limiters: HashMap<Address, RateLimiter>,
}

impl AddressLimiter {
    pub fn new(rate: Option<Rate>, now: Instant) -> Self {
        Self {
            rate,
            epoch: now,
            limiters: HashMap::new(),
        }
    }

    pub fn is_spent(&self, address: Address, now: Instant) -> bool {
        let limited = self.rate.zip(self.limiters.get(&address));
        limited.is_some_and(|(rate, limiter)| !limiter.allows(now - self.epoch, rate))
    }

    pub fn spend(&mut self, address: Address, now: Instant) {
        if let Some(rate) = self.rate {
            self.limiters
                .entry(address)
                .or_default()
                .spend(now - self.epoch, rate, 1);
        }
    }

    /// Forgets the addresses that owe nothing.
    pub fn sweep(&mut self, now: Instant) {
        self.limiters
            .retain(|_, limiter| !limiter.is_full(now - self.epoch));
        self.limiters.shrink_to_fit();
    }
}

#[cfg(test)]
mod tests {
    use std::net::IpAddr;

    use super::*;

    fn address(last: u8) -> Address {
        IpAddr::from([192, 0, 2, last]).into()
    }

    #[test]
    fn a_quota_is_for_each_address_and_comes_back() {
        let quota = Quota::new(Some(2));
        let mut held: Vec<_> = (0..5).filter_map(|_| quota.take(address(1))).collect();
        assert_eq!(held.len(), 2);
        assert!(quota.take(address(2)).is_some());
        held.pop();
        assert!(quota.take(address(1)).is_some());
        held.pop();
        assert!(quota.held.lock().is_empty());
    }
}
