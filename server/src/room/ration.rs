//! A token bucket on the room's own ticks, so that limits can be tested on virtual time.

use pacarena_shared::units::Tick;

#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Ration {
    /// When all that has been spent is paid off, in ticks times the rate's `count`.
    paid_off: u64,
}

impl Ration {
    /// Spends one, if fewer than `burst` are owed at a rate of `count` every `ticks`.
    pub fn spend(&mut self, now: Tick, (count, ticks): (u32, Tick), burst: u32) -> bool {
        let now = u64::from(now) * u64::from(count);
        let paid_off = self.paid_off.max(now) + u64::from(ticks);
        let allowed = paid_off - now <= u64::from(burst) * u64::from(ticks);
        if allowed {
            self.paid_off = paid_off;
        }
        allowed
    }
}
