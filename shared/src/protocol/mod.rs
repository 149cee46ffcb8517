//! What clients and servers say to each other.
//!
//! The game's own clients exchange [`ClientMessage`] and [`ServerMessage`] as binary frames,
//! through [`crate::codec`]. Anyone's program can use the text frames of [`json`] instead.

mod client;
pub mod http;
pub mod json;
mod names;
mod refusal;
mod server;

pub use client::{ClientMessage, HostCommand, Join, JoinRole, Pace};
pub use names::{MAX_NAME_CHARS, clean_name, invent_name};
pub use refusal::{Refusal, RefusalCode};
pub use server::{Receipt, Roster, SeatInfo, ServerMessage, Snapshot, Update, Welcome};

/// Changes whenever an older client could misread a binary message or mispredict the game.
pub const BINARY_VERSION: u32 = 2;
