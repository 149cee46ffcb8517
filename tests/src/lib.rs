//! Cross-crate tests and benchmarks of Pacarena, and what they share.

pub mod harness;
