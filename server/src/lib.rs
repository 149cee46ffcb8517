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
//! A [`Server`] joins those parts. It takes a bound listener, a [`Config`] and a future that says
//! when to stop, and the client runs one on a thread with [`Embedded`].
//!
//! ```
//! use clap::Parser;
//! use pacarena_server::{Config, Server, bind, runtime};
//!
//! let folder = tempfile::tempdir()?;
//! let config = Config { data: Some(folder.path().into()), ..Config::parse_from(["server"]) };
//! let stop_at_once = async {};
//! runtime()?.block_on(async {
//!     let server = Server::start(bind("127.0.0.1:0".parse()?)?, config)?;
//!     server.serve(stop_at_once).await;
//!     anyhow::Ok(())
//! })?;
//! assert!(folder.path().join("server.sqlite").exists());
//! # anyhow::Ok(())
//! ```

mod config;
mod denial;
mod embedded;
mod lobby;
mod metrics;
mod net;
mod priority;
mod process;
mod quota;
pub mod room;
mod server;
mod shard;
mod store;
mod visitor;

pub use config::Config;
pub use embedded::Embedded;
pub use net::accept::bind;
pub use process::{runtime, termination};
pub use server::Server;
