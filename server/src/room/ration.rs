//! A token bucket on the room's own ticks, so that limits can be tested on virtual time.

use pacarena_shared::units::Tick;

/// `burst` at once, then `count` more every `ticks`.
#[derive(Clone, Copy, Debug)]
pub struct Rate {
    pub burst: u32,
    pub count: u32,
    pub ticks: Tick,
}

#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Ration {
    /// When all that has been spent is paid off, in ticks times the rate's `count`.
    paid_off: u64,
}

impl Ration {
    /// Spends one, if the rate allows it.
    pub fn spend(&mut self, now: Tick, rate: Rate) -> bool {
        let now = u64::from(now) * u64::from(rate.count);
        let paid_off = self.paid_off.max(now) + u64::from(rate.ticks);
        let allowed = paid_off - now <= u64::from(rate.burst) * u64::from(rate.ticks);
        if allowed {
            self.paid_off = paid_off;
        }
        allowed
    }
}
