//! The built-in players. A bot sees the state that a client sees, and acts only by steering.
//!
//! To add one, write a file like `greedy.rs` and name it in `BotKind` and [`BuiltIn`]. Most bots only plan a
//! route, and leave it to the pilot to press the keys.
//!
//! A whole round of bots, with no server:
//!
//! ```
//! use pacarena_bots::{Lineup, new_bot};
//! use pacarena_shared::bot::BotKind;
//! use pacarena_shared::game::{RuleSet, State};
//! use pacarena_shared::settings::Settings;
//!
//! let board = Settings::new(RuleSet::Party).board(7, false)?;
//! let mut bots = Lineup::new((0..4).map(|seat| new_bot(BotKind::Careful, &board, seat)));
//! let mut state = State::new(&board, 0);
//! while state.outcome().is_none() {
//!     bots.advance(&board, &mut state);
//! }
//! assert!(!state.winners(&board).is_empty());
//! # Ok::<(), pacarena_shared::game::BoardError>(())
//! ```

mod ace;
mod bot;
mod built_in;
mod careful;
mod greedy;
mod lineup;
mod pacer;
mod pilot;
mod random;
#[cfg(test)]
mod tests;

pub use bot::{Bot, Decision};
pub use built_in::{BuiltIn, new_bot};
pub use lineup::Lineup;
