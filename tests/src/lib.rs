//! Cross-crate tests and benchmarks of Pacarena, and what they share.

pub mod endurance;
pub mod harness;
pub mod lag;
pub mod load;
pub mod statistics;
pub mod virtual_net;
pub mod wire;
