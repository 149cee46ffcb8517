//! `pacarena-load`

use std::process::ExitCode;
use std::time::Duration;

use clap::{Parser, value_parser};
use pacarena_shared::cli;
use pacarena_tests::load::Load;
use pacarena_tests::statistics::print_report;

/// Drives a running server with clients that speak the real protocol and steer four times a second.
#[derive(Parser)]
#[command(name = "pacarena-load")]
struct Arguments {
    /// The server, such as http://127.0.0.1:7450
    url: String,
    #[arg(long, value_parser = value_parser!(u16).range(1..))]
    clients: u16,
    #[arg(long, default_value_t = 4)]
    seats: u8,
    /// [default: as many as there are seats]
    #[arg(long, value_parser = value_parser!(u8).range(1..))]
    humans_per_room: Option<u8>,
    /// [default: the rule set's own]
    #[arg(long)]
    round_seconds: Option<u64>,
    /// The server is the Colyseus one of tests/peer
    #[arg(long, conflicts_with_all = ["seats", "humans_per_room", "round_seconds", "spectate"])]
    peer: bool,
    /// Have every client watch one room of bots instead
    #[arg(long)]
    spectate: bool,
    /// How long to measure for, once all are in
    #[arg(long, default_value_t = 10, value_parser = value_parser!(u16).range(1..))]
    seconds: u16,
    #[arg(long)]
    json: bool,
}

fn main() -> ExitCode {
    cli::main(run)
}

fn run(arguments: Arguments) -> anyhow::Result<()> {
    let Arguments {
        url,
        clients,
        seats,
        humans_per_room,
        round_seconds,
        peer,
        spectate,
        seconds,
        json,
    } = arguments;
    let humans_per_room = humans_per_room.unwrap_or(seats).min(seats).max(1).into();
    let load = Load {
        url,
        is_peer: peer,
        round_seconds,
        clients: clients.into(),
        seats,
        humans_per_room,
        spectate,
        duration: Duration::from_secs(seconds.into()),
    };
    rlimit::increase_nofile_limit(u64::MAX)?;
    print_report(&load.run(|| eprintln!("ready"))?, json);
    Ok(())
}
