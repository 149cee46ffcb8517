//! Headless games between bots: the `pacarena-sim` program.
//!
//! Nothing here depends on the clock or on the number of threads, so a seed always gives the same
//! game. Only an `exec:` bot that runs out of time can make two runs differ.

mod cli;
mod entrant;
mod exec;
mod game;
mod jobs;
mod play;
mod replays;
pub mod stats;
mod tournament;

pub use cli::Cli;
