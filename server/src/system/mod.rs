//! What the server uses of its process, and what it reports about itself.

pub mod clock;
pub mod metrics;
pub mod priority;
pub mod process;
