//! The rules, protocol, netcode and bots of Pacarena.

pub mod bot;
pub mod dice;
pub mod game;
pub mod maze;
pub mod netcode;
pub mod protocol;
pub mod replay;
pub mod scene;
pub mod settings;
pub mod tile_set;
pub mod units;
