//! The server as its sockets show it: the HTTP API, the limits, bad input and what it stores.

mod admin;
mod api;
mod bad_input;
mod cluster;
mod disk;
mod limits;
mod program;
mod restarts;
mod scores;

use std::net::Ipv4Addr;
use std::path::Path;

use clap::Parser;
use pacarena_server::{Config, Embedded};
use pacarena_shared::protocol::http::{QuickRoom, RoomSummary};
use pacarena_shared::protocol::{Join, JoinRole};
use pacarena_tests::endurance::kills::DATABASE_OF_0_1;
use pacarena_tests::harness::wait_for;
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

fn folder_from_0_1() -> TempDir {
    let data = TempDir::new().unwrap();
    std::fs::write(data.path().join("server.sqlite"), DATABASE_OF_0_1).unwrap();
    data
}

fn rooms(site: &Site) -> Vec<RoomSummary> {
    site.get("/api/rooms").json()
}

fn quick(site: &Site) -> String {
    site.post("/api/quick", "").json::<QuickRoom>().code
}

fn player(name: &str) -> Join {
    Join::new(name, JoinRole::Player)
}

fn returning(token: &str) -> Join {
    Join {
        token: Some(token.to_owned()),
        ..player("")
    }
}

/// The people in a rule set's tables, best first.
fn people(site: &Site, rules: &str) -> Vec<String> {
    let people = site.scores(rules).into_iter().filter(|entry| !entry.bot);
    people.map(|entry| entry.name).collect()
}

/// Plays a little by Quick play, and drops out.
fn score_and_leave(site: &Site, name: &str) {
    site.join(&quick(site), name, JoinRole::Player)
        .play_until_scoring();
}

fn wait_for_score(site: &Site, name: &str) {
    let is_listed = || {
        site.get("/api/scores")
            .text()
            .contains(&format!(r#""name":"{name}""#))
    };
    wait_for("the score", || is_listed().then_some(()));
}

fn wait_for_health(site: &Site, word: &str) {
    wait_for(word, || {
        site.get("/healthz").text().starts_with(word).then_some(())
    });
}
