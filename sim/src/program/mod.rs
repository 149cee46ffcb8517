//! The `pacarena-sim` program.
//!
//! Nothing here depends on the clock or on the number of threads, so a seed always gives the same
//! game. Only an `exec:` bot that runs out of time can make two runs differ.

mod cli;
mod contest;
mod driver;
mod entrant;
mod exec;
mod game;
mod join;
mod play;
mod replays;
mod report;
mod runner;
pub mod stats;
mod table;
mod tournament;

pub use cli::Cli;
