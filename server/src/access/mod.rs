//! Who is asking, what they may have, and the reasons for turning them down.

mod denial;
mod names;
mod origin;
mod quota;
mod rate;
mod visitor;

pub(crate) use denial::Denial;
pub use names::is_abusive;
pub(crate) use origin::is_foreign;
pub(crate) use quota::{AddressLimiter, Quota, QuotaPermit};
pub use rate::{Rate, RateLimiter};
pub(crate) use visitor::{Address, FORWARDED_FOR, Visitor, is_proxy};
