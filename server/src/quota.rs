//! What each address may hold and how fast it may ask. The time is always an argument.

use std::collections::HashMap;
use std::sync::Arc;
use std::time::{Duration, Instant};

use parking_lot::Mutex;

use crate::visitor::Address;

/// A cap on how many of something one address holds at once.
pub struct Holdings {
    limit: Option<u32>,
    held: Mutex<HashMap<Address, u32>>,
}

/// One of an address's [`Holdings`], given back when dropped.
pub struct Holding {
    holdings: Arc<Holdings>,
    address: Address,
}

impl Holdings {
    pub fn new(limit: Option<u32>) -> Arc<Self> {
        Arc::new(Self {
            limit,
            held: Mutex::default(),
        })
    }

    pub fn take(self: &Arc<Self>, address: Address) -> Option<Holding> {
        let mut held = self.held.lock();
        let count = held.entry(address).or_default();
        if self.limit.is_some_and(|limit| *count >= limit) {
            return None;
        }
        *count += 1;
        Some(Holding {
            holdings: self.clone(),
            address,
        })
    }
}

impl Drop for Holding {
    fn drop(&mut self) {
        let mut held = self.holdings.held.lock();
        match held.get_mut(&self.address) {
            Some(count @ 2..) => *count -= 1,
            _ => drop(held.remove(&self.address)),
        }
    }
}

/// `burst` at once, then one more each `interval`.
#[derive(Clone, Copy)]
pub struct Rate {
    pub burst: u32,
    pub interval: Duration,
}

/// A cap on how often one address does something.
///
/// Asking is apart from spending, as only the outcome tells whether a guess was wrong.
pub struct Allowance {
    rate: Option<Rate>,
    whole_again_at: HashMap<Address, Instant>,
}

impl Allowance {
    pub fn new(rate: Option<Rate>) -> Self {
        Self {
            rate,
            whole_again_at: HashMap::new(),
        }
    }

    pub fn is_spent(&self, address: Address, now: Instant) -> bool {
        let debt = self.rate.zip(self.whole_again_at.get(&address));
        debt.is_some_and(|(rate, &whole_at)| whole_at > now + rate.interval * (rate.burst - 1))
    }

    pub fn spend(&mut self, address: Address, now: Instant) {
        if let Some(rate) = self.rate {
            let whole_at = self.whole_again_at.entry(address).or_insert(now);
            *whole_at = now.max(*whole_at) + rate.interval;
        }
    }

    /// Forgets the addresses whose allowance is whole again.
    pub fn sweep(&mut self, now: Instant) {
        self.whole_again_at.retain(|_, whole_at| *whole_at > now);
        self.whole_again_at.shrink_to_fit();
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
    fn holdings_are_capped_for_each_address_and_come_back() {
        let holdings = Holdings::new(Some(2));
        let mut held: Vec<_> = (0..5).filter_map(|_| holdings.take(address(1))).collect();
        assert_eq!(held.len(), 2);
        assert!(holdings.take(address(2)).is_some());
        held.pop();
        assert!(holdings.take(address(1)).is_some());
        held.pop();
        assert!(holdings.held.lock().is_empty());
    }

    #[test]
    fn an_allowance_gives_its_burst_and_then_its_rate() {
        let interval = Duration::from_secs(2);
        let mut allowance = Allowance::new(Some(Rate { burst: 3, interval }));
        let start = Instant::now();
        let mut granted = Vec::new();
        for second in [0, 0, 0, 0, 1, 2, 2, 3, 4, 60, 60, 60, 60] {
            let now = start + Duration::from_secs(second);
            if !allowance.is_spent(address(1), now) {
                allowance.spend(address(1), now);
                granted.push(second);
            }
            assert!(!allowance.is_spent(address(2), now));
        }
        assert_eq!(granted, [0, 0, 0, 2, 4, 60, 60, 60]);
        allowance.sweep(start + Duration::from_secs(66));
        assert!(allowance.whole_again_at.is_empty());
    }
}
