//! The server as its sockets show it: the HTTP API, the limits, bad input and what it stores.

mod api;
mod bad_input;
mod limits;
mod program;
mod scores;

use std::net::Ipv4Addr;
use std::path::Path;

use clap::Parser;
use pacarena_server::{Config, Embedded};
use pacarena_tests::wire::Site;
use tempfile::TempDir;

/// Makes `Site::from` stand for other addresses.
const BEHIND_PROXY: &str = "--trusted-proxy=127.0.0.1";

/// A server in this process, which stops before its folder goes.
struct Running {
    _server: Embedded,
    _data: TempDir,
}

fn config(data: &Path, flags: &[&str]) -> Config {
    let usual = ["server", "--threads=1", "--data", data.to_str().unwrap()];
    Config::parse_from(usual.iter().chain(flags))
}

fn start(config: Config) -> (Embedded, Site) {
    let server = Embedded::start_with((Ipv4Addr::LOCALHOST, 0).into(), config).unwrap();
    let site = Site::new(server.address());
    (server, site)
}

fn serve(flags: &[&str]) -> (Running, Site) {
    let data = TempDir::new().unwrap();
    let (server, site) = start(config(data.path(), flags));
    (
        Running {
            _server: server,
            _data: data,
        },
        site,
    )
}
