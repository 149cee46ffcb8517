//! One room: its people, and its endless run of rounds. It does no I/O, reads no clock and draws
//! only on the generator that it is given.
//!
//! | Type | Lasts | Holds |
//! |---|---|---|
//! | `Connection` | until its socket closes | its encoding and what it is owed; it belongs to one person |
//! | `Person` | from first arrival on | token, name, wish to play or watch, wins |
//! | `RoomSeat` | with the settings | the person who holds it, and the bot that steers meanwhile |
//! | `Standings` | with the round, frozen at its end | what each person or bot earned while they steered |
//!
//! `RoomState` joins the last three, and is all that a [`SavedRoom`] needs. [`Room`] adds the
//! connections. It speaks messages, which [`websocket`] turns to and from frames.

mod admission;
mod bot_pool;
mod broadcast;
mod commands;
mod connection;
mod describe;
mod driver;
mod exhibition;
mod host;
pub mod limits;
mod machine;
mod message;
mod people;
mod person;
mod play;
mod record;
mod round;
mod saved;
mod scoring;
mod seats;
mod send_schedule;
mod spec;
mod standings;
mod state;
mod steering;
mod time;
mod token;
mod votes;
pub mod websocket;

pub use bot_pool::BotPool;
pub use machine::Room;
pub use message::{ConnectionId, Delivery, Encoding, Incoming, Outgoing, Output};
pub use record::RoundRecord;
pub use saved::{Keep, SavedRoom, SavedRoomError};
pub use spec::{Access, RoomKind, RoomSpec};
pub use time::RoomTime;
pub use token::{TokenHash, new_token};
