//! `pacarena-sim`: headless games, tournaments, mazes and replay checks.

use std::io::{Error, ErrorKind};
use std::process::ExitCode;

use clap::Parser;
use pacarena_server::sim::Cli;

fn main() -> ExitCode {
    match Cli::parse().run() {
        Ok(()) => ExitCode::SUCCESS,
        // Whoever was reading, such as `head`, has seen enough.
        Err(error)
            if error.downcast_ref::<Error>().map(Error::kind) == Some(ErrorKind::BrokenPipe) =>
        {
            ExitCode::SUCCESS
        }
        Err(error) => {
            eprintln!("pacarena-sim: {error:#}");
            ExitCode::FAILURE
        }
    }
}
