//! Which rooms there are: making, finding, listing and expiring them, within the limits.
//!
//! [`Lobby`] answers requests, from this server's [`local`] rooms and in a cluster from the
//! database. [`Upkeep`] works in the background: it restores and takes over rooms, keeps the
//! permanent ones open, and obeys the admin command.

pub mod code;
mod directory;
mod local;
pub mod orders;
mod quick;
mod upkeep;

pub use directory::Lobby;
pub use upkeep::Upkeep;
