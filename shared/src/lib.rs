//! The rules, protocol, netcode and bots of Pacarena: all that its server and clients share.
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
//! | [`bot`] | the built-in players |
//! | [`settings`] | the choices that make a game, checked once |
//! | [`scene`] | what a player sees, free of the rules |
//! | [`protocol`] | the messages, in bincode and JSON |
//! | [`netcode`] | a client's session: prediction, repair and reconnecting |
//! | [`replay`] | stored rounds |
//!
//! A whole round of bots, with no server:
//!
//! ```
//! use pacarena_shared::bot::{BotKind, Lineup};
//! use pacarena_shared::game::{RuleSet, State};
//! use pacarena_shared::settings::Settings;
//!
//! let board = Settings::new(RuleSet::Party).board(7, false)?;
//! let mut bots = Lineup::new((0..4).map(|seat| BotKind::Careful.build(&board, seat)));
//! let mut state = State::new(&board, 0);
//! while state.outcome().is_none() {
//!     bots.advance(&board, &mut state);
//! }
//! assert!(!state.winners(&board).is_empty());
//! # Ok::<(), pacarena_shared::game::BoardError>(())
//! ```

pub mod bot;
pub mod codec;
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
