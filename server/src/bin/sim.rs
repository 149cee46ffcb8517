//! `pacarena-sim`: headless games, tournaments, mazes and replay checks.

use std::io;
use std::process::ExitCode;

use clap::Parser;
use clap::error::ErrorKind::DisplayHelpOnMissingArgumentOrSubcommand as NoCommand;
use pacarena_server::one_line;
use pacarena_server::sim::Cli;

fn main() -> ExitCode {
    let cause = match Cli::try_parse().map(Cli::run) {
        Ok(Err(error)) if !reader_has_left(&error) => format!("{error:#}"),
        Ok(_) => return ExitCode::SUCCESS,
        Err(error) if error.use_stderr() && error.kind() != NoCommand => one_line(&error),
        Err(help) => help.exit(),
    };
    eprintln!("error: {cause}");
    ExitCode::FAILURE
}

/// Whether whoever was reading, such as `head`, has seen enough.
fn reader_has_left(error: &anyhow::Error) -> bool {
    error.downcast_ref().map(io::Error::kind) == Some(io::ErrorKind::BrokenPipe)
}
