//! `pacarena-sim join`: any bot takes a seat in a live room.
//!
//! It is a client like the game's own, so the bot sees the predicted game, and a dropped link is
//! taken up again.

mod bot_thread;
mod client;
mod socket;

pub use client::run;
