//! The Pacarena server: many rooms on one port.
//!
//! ```text
//! connection ─> net ─> lobby ─> shard ─> room        net:   caps, HTTP, the WebSocket upgrade
//!                │                │                   lobby: room codes, limits and expiry
//!                └──> store <─────┘                   shard: threads that own rooms and sockets
//!                                                     room:  seats and rounds, with no I/O
//!                                                     store: scores and replays, off the tick
//! ```
//!
//! [`run`] takes a bound listener, a [`Config`] and a future that says when to stop. The
//! `pacarena-server` program takes its two steps apart with [`Server`], and the client runs it on a
//! thread with [`Embedded`].
//!
//! ```
//! use clap::Parser;
//! use pacarena_server::{Config, bind, run, runtime};
//!
//! let folder = tempfile::tempdir()?;
//! let config = Config { data: Some(folder.path().into()), ..Config::parse_from(["server"]) };
//! let stop_at_once = async {};
//! runtime()?.block_on(run(bind("127.0.0.1:0".parse()?)?, config, stop_at_once))?;
//! assert!(folder.path().join("server.sqlite").exists());
//! # anyhow::Ok(())
//! ```

mod config;
mod embedded;
mod lobby;
mod metrics;
mod net;
mod priority;
mod process;
mod quota;
pub mod room;
mod server;
pub mod shard;
pub mod sim;
mod store;

pub use config::{Config, one_line};
pub use embedded::Embedded;
pub use net::accept::bind;
pub use process::{runtime, termination};
pub use server::{Server, run};
