//! `pacarena-server`: the flags and the log around [`pacarena_server::Server`].

use std::io::{self, Write};
use std::net::{Ipv4Addr, SocketAddr};
use std::process::ExitCode;

use anyhow::Result;
use clap::Parser;
use pacarena_server::{Command, Config, Server, bind, runtime, termination};
use pacarena_shared::cli;
use pacarena_shared::protocol::http::DEFAULT_PORT;
use tracing::level_filters::LevelFilter;
use tracing_appender::non_blocking::{NonBlockingBuilder, WorkerGuard};
use tracing_subscriber::filter::Targets;
use tracing_subscriber::prelude::*;

/// Lines that may wait for standard error. Later ones are dropped, so that no tick waits for a log.
const MAX_WAITING_LOG_LINES: usize = 1_024;

/// Runs Pacarena rooms for browsers, native clients and bots, on one port.
#[derive(Parser)]
#[command(name = "pacarena-server", version, about, long_about = None)]
struct Flags {
    #[command(subcommand)]
    command: Option<Command>,

    /// Address and port to serve on; [::]:7450 takes IPv6 as well
    #[arg(long, env = "PACARENA_LISTEN", value_name = "ADDR")]
    #[arg(default_value_t = (Ipv4Addr::UNSPECIFIED, DEFAULT_PORT).into())]
    listen: SocketAddr,

    #[command(flatten)]
    config: Config,

    /// The least that is logged: off, error, warn, info or debug
    #[arg(long, env = "PACARENA_LOG", value_name = "LEVEL", default_value_t = LevelFilter::INFO)]
    log: LevelFilter,

    /// Log one JSON object a line
    #[arg(long, env = "PACARENA_LOG_JSON", value_parser = clap::builder::BoolishValueParser::new())]
    log_json: bool,
}

fn main() -> ExitCode {
    cli::main(run)
}

fn run(flags: Flags) -> Result<()> {
    let runtime = runtime()?;
    if let Some(command) = flags.command {
        return runtime.block_on(command.run(&flags.config, &mut io::stdout()));
    }
    let _within_runtime = runtime.enter();
    let _log = start_log(flags.log, flags.log_json);
    let shutdown = termination()?;
    let listener = bind(flags.listen)?;
    let address = listener.local_addr()?;
    let contest = flags
        .config
        .contest
        .as_ref()
        .map(|_| format!("contest at http://{address}/contest/\n"));
    let server = runtime.block_on(Server::start(listener, flags.config))?;
    let metrics = server
        .metrics_address()
        .map(|address| format!("metrics at http://{address}/metrics\n"));
    // A closed standard output is no reason to stop.
    write!(
        io::stdout(),
        "listening on http://{address}\n{}{}",
        metrics.unwrap_or_default(),
        contest.unwrap_or_default()
    )
    .ok();
    runtime.block_on(server.serve(shutdown));
    Ok(())
}

fn start_log(level: LevelFilter, as_json: bool) -> WorkerGuard {
    let builder = NonBlockingBuilder::default().buffered_lines_limit(MAX_WAITING_LOG_LINES);
    let (writer, guard) = builder.finish(io::stderr());
    let log = tracing_subscriber::fmt()
        .with_max_level(level)
        .with_target(false)
        .with_ansi(false)
        .with_writer(writer);
    // Libraries would log every query.
    let ours = Targets::new().with_target("pacarena_server", level);
    if as_json {
        log.json().flatten_event(true).finish().with(ours).init();
    } else {
        log.finish().with(ours).init();
    }
    guard
}
