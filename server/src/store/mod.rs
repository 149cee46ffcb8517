//! High scores and replays, in one SQLite file.
//!
//! Rooms hand over finished rounds without waiting. Tables are read back from the file, so a score
//! that anyone has seen is on disk. No fault of the disk stops play.

mod backlog;
mod counters;
mod database;
mod handle;
mod schema;
mod scores;
mod writer;

pub use handle::Store;
