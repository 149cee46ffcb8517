//! Scores, replays, rooms and bans, in one SQLite file or in a PostgreSQL that nodes share.
//!
//! Rooms hand things over without waiting, and two tasks write them. Tables are read back from the
//! database, so a score that anyone has seen is on disk. No fault of the database stops play.
//!
//! [`scores`], [`rooms`] and [`moderation`] hold the queries, each written once for both databases.
//! What differs between those is in [`schema`], [`sqlite`] and [`postgres`].

mod backlog;
mod copy;
mod counters;
mod database;
mod handle;
pub mod moderation;
#[cfg_attr(not(feature = "postgres"), allow(dead_code))]
mod node;
mod postgres;
mod room_writer;
pub mod rooms;
mod round_writer;
mod schema;
pub mod scores;
#[cfg(feature = "postgres")]
mod session;
mod sqlite;

pub use copy::copy;
pub use database::{Database, Location};
pub use handle::{Store, StoreOptions};
pub use node::{NOBODY, NodeId};
