//! Pacarena without a window or a server.
//!
//! | Module | Its part |
//! |---|---|
//! | [`environment`] | games to learn from, one step at a time; `sim/python` wraps it |
//! | `program` | `pacarena-sim`: games, tournaments and contests between bots, and `join` |

pub mod environment;
#[cfg(feature = "program")]
mod program;
mod series;
mod stall;

#[cfg(feature = "program")]
pub use program::{Cli, stats};
