//! The rules, protocol, netcode and bots of Pacarena.

pub mod dice;
pub mod maze;
pub mod tile_set;
pub mod units;
