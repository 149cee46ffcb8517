//! The rules, protocol and netcode of Pacarena: all that its server and clients share.
//!
//! Nothing here does I/O, reads a clock or asks the OS for randomness, and the game is played in
//! integers. So it builds for the browser, and the same inputs give the same game everywhere.
//!
//! Each module uses only those above it.
//!
//! | Module | Its part |
//! |---|---|
//! | [`units`], [`tile_set`] | ticks, tiles and directions; sets of tiles |
//! | [`dice`], [`codec`] | seeded randomness; bincode, within limits |
//! | [`maze`] | the ground: its text format, generators and paths |
//! | [`game`] | the one `step` function, and the rule sets that it reads |
//! | [`bot`] | the names of the built-in players |
//! | [`settings`] | the choices that make a game, checked once |
//! | [`scene`] | what a player sees, free of the rules |
//! | [`standing`] | what each player earned in a round |
//! | [`protocol`] | the messages, in bincode and JSON |
//! | [`netcode`] | a client's session: prediction, repair and reconnecting |
//! | [`address`] | links to servers, rooms and replays, as people type them |
//! | [`replay`] | stored rounds |
//! | [`story`] | how a round went: the lead and its best moment |
//! | `cli` | with that feature, the flags that the programs share; it alone reads files |

// The maze generator of the tests is also compiled into the bots' tests, under this name.
#[cfg(test)]
extern crate self as pacarena_shared;

pub mod address;
pub mod bot;
#[cfg(feature = "cli")]
pub mod cli;
pub mod codec;
pub mod dice;
pub mod game;
pub mod maze;
pub mod netcode;
pub mod protocol;
pub mod replay;
pub mod scene;
pub mod settings;
pub mod standing;
pub mod story;
pub mod tile_set;
pub mod units;
