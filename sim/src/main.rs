//! `pacarena-sim`: headless games, tournaments, mazes and replay checks.

use std::process::ExitCode;

use pacarena_shared::cli;
use pacarena_sim::Cli;

fn main() -> ExitCode {
    cli::main(Cli::run)
}
