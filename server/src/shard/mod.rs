//! The threads that run rooms. Each owns some rooms and their sockets outright.
//!
//! A shard sleeps until its next tick, then asks the kernel which sockets have spoken, ticks
//! its rooms and writes to their sockets itself. So there is no task, channel or wake-up for each
//! socket, and a shard whose rooms are all empty does not wake at all.

mod closing;
mod connection;
mod context;
mod executor;
mod live_room;
mod pool;
mod scheduler;
mod stats;
#[cfg(test)]
mod tests;
mod worker;

pub use connection::Socket;
pub use context::{PersonReport, RoomEvent};
pub use pool::{RoomHandle, Shards};
pub use stats::Stats;
