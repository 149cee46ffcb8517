//! What the command lines of the three programs share: the flags that choose a game, the files
//! that people name, and how a failure is reported.

mod files;
mod game_flags;

use std::io;
use std::process::ExitCode;

use anyhow::Result;
use clap::Parser;
use clap::error::ErrorKind::DisplayHelpOnMissingArgumentOrSubcommand as NoCommand;

pub use files::{MAZE_FORMS, find_maze, read_file, read_replay};
pub use game_flags::GameFlags;

/// Runs a program on its flags. Whatever goes wrong is one line on standard error.
pub fn main<Flags: Parser>(run: impl FnOnce(Flags) -> Result<()>) -> ExitCode {
    let cause = match Flags::try_parse().map(run) {
        Ok(Err(error)) if !reader_has_left(&error) => format!("{error:#}"),
        Ok(_) => return ExitCode::SUCCESS,
        Err(error) if error.use_stderr() && error.kind() != NoCommand => one_line(&error),
        Err(help) => help.exit(),
    };
    eprintln!("error: {cause}");
    ExitCode::FAILURE
}

/// The cause of a mistake in the flags, without the paragraphs of advice that follow it.
pub fn one_line(error: &clap::Error) -> String {
    let text = error.to_string();
    let lines = text.trim_start_matches("error: ").lines().map(str::trim);
    let cause: Vec<&str> = lines.take_while(|line| !line.is_empty()).collect();
    cause.join(" ")
}

/// Whether whoever was reading, such as `head`, has seen enough.
fn reader_has_left(error: &anyhow::Error) -> bool {
    error.downcast_ref().map(io::Error::kind) == Some(io::ErrorKind::BrokenPipe)
}
