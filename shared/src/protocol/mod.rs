//! What clients and servers say to each other.
//!
//! The game's own clients exchange [`ClientMessage`] and [`ServerMessage`] as binary frames,
//! through [`crate::codec`]. Anyone's program can use the text frames of [`json`] instead.

mod client;
pub mod http;
pub mod json;
mod names;
mod refusal;
mod roster;
mod server;
mod version;
mod view;

pub use client::{ClientMessage, HostCommand, Join, JoinRole, LinkReport, Pace};
pub use names::{MAX_NAME_CHARS, clean_name, invent_name};
pub use refusal::{Refusal, RefusalCode};
pub use roster::{HostInfo, PersonInfo, Ranked, Roster, SeatInfo, VoteTally};
pub use server::{Receipt, ServerMessage, Snapshot, Update, Welcome};
pub use version::{BINARY_VERSION, JSON_VERSION};
