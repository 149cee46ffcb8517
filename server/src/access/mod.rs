//! Who is asking, what they may have, and the reasons for turning them down.

mod denial;
mod quota;
mod rate;
mod visitor;

pub(crate) use denial::Denial;
pub(crate) use quota::{AddressLimiter, Quota, QuotaPermit};
pub use rate::{Rate, RateLimiter};
pub(crate) use visitor::{Address, Endpoints, Visitor, is_foreign, is_proxy};
