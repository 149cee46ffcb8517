//! The Pacarena server: many rooms on one port.
//!
//! ```text
//! connection ─> net ─> lobby ─> shard ─> room        net:   caps, HTTP, the WebSocket upgrade
//!                │                │                   lobby: which rooms there are, and where
//!                └──> store <─────┘                   shard: threads that own rooms and sockets
//!                                                     room:  seats and rounds, with no I/O
//!                                                     store: the database, off the tick
//! ```
//!
//! A [`Server`] joins those parts. It takes a bound listener, a [`Config`] and a future that says
//! when to stop, and the client runs one on a thread with [`Embedded`]. `access` holds the
//! limits that the parts share, and `system` their metrics, signals and thread priorities.
//!
//! ```
//! use clap::Parser;
//! use pacarena_server::{Config, Server, bind, runtime};
//!
//! let folder = tempfile::tempdir()?;
//! let config = Config { data: Some(folder.path().into()), ..Config::parse_from(["server"]) };
//! let stop_at_once = async {};
//! runtime()?.block_on(async {
//!     let server = Server::start(bind("127.0.0.1:0".parse()?)?, config).await?;
//!     server.serve(stop_at_once).await;
//!     anyhow::Ok(())
//! })?;
//! assert!(folder.path().join("server.sqlite").exists());
//! # anyhow::Ok(())
//! ```

pub mod access;
mod admin;
mod config;
mod lobby;
mod net;
pub mod room;
mod service;
mod shard;
mod store;
mod system;

pub use admin::Command;
pub use config::Config;
pub use net::bind;
pub use service::embedded::Embedded;
pub use service::server::Server;
pub use system::process::{runtime, termination};
