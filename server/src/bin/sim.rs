//! `pacarena-sim`: headless games, tournaments, mazes and replay checks.

use std::process::ExitCode;

use pacarena_server::command_line;
use pacarena_server::sim::Cli;

fn main() -> ExitCode {
    command_line::main(Cli::run)
}
