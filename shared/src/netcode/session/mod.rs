//! One client's side of a room: what it knows and sends, and what it makes of what it hears.

mod inbound;
mod state;

pub use state::{NetStats, Session};
