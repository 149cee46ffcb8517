//! Cross-crate tests and benchmarks of Pacarena, and what they share.
//!
//! | Module | Its part |
//! |---|---|
//! | [`virtual_net`] | real sessions and a real room over simulated links, on virtual time |
//! | [`wire`] | HTTP and WebSockets as an outside program speaks them |
//! | [`harness`] | the real programs, in Xvfb and Chromium |
//! | [`lag`] | `pacarena-lag`: how much a link's lag can be felt |
//! | [`balance`] | `pacarena-balance`: how model people fare against the bots and each other |
//! | [`load`] | `pacarena-load`, which `pacarena-bench` runs beside a peer |
//! | [`endurance`] | `pacarena-endure`: floods, kills and soaks |
//!
//! The tests themselves are one program, in `tests/all`. Those that need outside tools are
//! ignored by `cargo test` and run by `scripts/test`.

pub mod balance;
pub mod endurance;
pub mod harness;
pub mod lag;
pub mod load;
pub mod statistics;
pub mod virtual_net;
pub mod wire;
