//! Kills a server with SIGKILL while it is saving rounds or migrating, again and again, and checks
//! after each restart that every score ever shown and every link ever given is still there.

use std::collections::HashSet;
use std::fs;
use std::path::Path;
use std::thread;
use std::time::{Duration, Instant};

use pacarena_shared::dice::Dice;
use pacarena_shared::game::RuleSet;
use pacarena_shared::protocol::HostCommand;
use pacarena_shared::protocol::json::{Notice, Request};
use pacarena_shared::replay::Replay;
use pacarena_shared::scene::ScenePhase;
use pacarena_shared::units::{Dir, Tick};
use rusqlite::Connection;
use serde_json::json;

use crate::harness::{Running, Server, program, wait_for};
use crate::wire::{PATIENCE, Peer, Site};

const ROOMS: usize = 12;

/// The rooms' rounds end over this many ticks, and the kill falls among them.
const SPREAD_TICKS: Tick = 30;
const SPREAD: Duration = Duration::from_millis(500);

/// Written by release 0.1.0, with two rounds of `party` and one of `classic`.
pub const DATABASE_OF_0_1: &[u8] = include_bytes!("version-1.sqlite");

/// A name, a score and a replay's id.
type Row = (String, u32, String);

/// Returns how many different scores were shown. Panics if one is lost.
pub fn during_saves(times: u32, seed: u64) -> usize {
    let data = tempfile::tempdir().unwrap();
    let start = || {
        Server::start(&[
            "--data",
            data.path().to_str().unwrap(),
            "--per-address-limit=0",
            "--replay-space=0",
        ])
    };
    let (mut server, mut shown, mut dice) = (start(), HashSet::new(), Dice::new(seed, 0));
    for life in 0..times {
        let site = Site::new(server.address());
        let rules = RuleSet::ALL.iter().cycle().take(ROOMS);
        let rooms = Vec::from_iter(
            rules.map(|rules| site.make_room(json!({"rules": rules, "public": true}))),
        );
        thread::scope(|scope| {
            for (number, room) in rooms.iter().enumerate() {
                let host = site.join_as_host(room, &format!("Ada {life}-{number}"));
                // Each life's rounds are longer, so that their scores still enter the tables.
                let ticks = SPREAD_TICKS + 2 * life + dice.below(SPREAD_TICKS);
                scope.spawn(move || play_short_rounds(host, ticks));
            }
            let before = shown.len();
            wait_for("a new score", || {
                shown.extend(tables(&site));
                (shown.len() > before).then_some(())
            });
            let kill_at = Instant::now() + SPREAD * dice.below(1_000) / 1_000;
            while Instant::now() < kill_at {
                shown.extend(tables(&site));
            }
            server.process.kill();
        });
        server = start();
        let site = Site::new(server.address());
        check(&site, data.path(), &shown);
        for room in &rooms {
            site.join_as_host(room, "");
        }
    }
    shown.len()
}

/// Returns how many of the kills left the migration begun and not finished. Panics on any loss.
pub fn during_migration(times: u32, seed: u64) -> usize {
    const LONGEST_DELAY_MICROSECONDS: u32 = 8_000;
    let mut dice = Dice::new(seed, 0);
    let is_cut_short = |_: &u32| {
        let data = tempfile::tempdir().unwrap();
        let file = data.path().join("server.sqlite");
        fs::write(&file, DATABASE_OF_0_1).unwrap();
        let before = rows(&Connection::open(&file).unwrap(), "scores");
        let flags = ["--data", data.path().to_str().unwrap()];
        let mut doomed = Running::start(
            program("pacarena-server")
                .arg("--listen=127.0.0.1:0")
                .args(flags),
        );
        let started = Instant::now();
        while !file.with_extension("sqlite-wal").exists() && started.elapsed() < PATIENCE {}
        thread::sleep(Duration::from_micros(
            dice.below(LONGEST_DELAY_MICROSECONDS).into(),
        ));
        doomed.kill();
        // On a copy, as opening the file would repair it for the server.
        let copy = tempfile::tempdir().unwrap();
        for name in ["server.sqlite", "server.sqlite-wal"] {
            // There is no log while no connection is open.
            fs::copy(data.path().join(name), copy.path().join(name)).ok();
        }
        let left = Connection::open(copy.path().join("server.sqlite")).unwrap();
        let is_unfinished = !left.table_exists(None, "results").unwrap();
        let server = Server::start(&flags);
        let site = Site::new(server.address());
        assert_eq!(tables(&site).collect::<HashSet<_>>(), before);
        check(&site, data.path(), &before);
        is_unfinished
    };
    (0..times).filter(is_cut_short).count()
}

fn rows(database: &Connection, table: &str) -> HashSet<Row> {
    let mut query = database
        .prepare(&format!("SELECT name, score, replay FROM {table}"))
        .unwrap();
    let rows = query.query_map([], |row| row.try_into()).unwrap();
    rows.map(Result::unwrap).collect()
}

fn tables(site: &Site) -> impl Iterator<Item = Row> {
    let entries = RuleSet::ALL
        .iter()
        .flat_map(|rules| site.scores(&rules.to_string()));
    entries.map(|entry| (entry.name, entry.score, entry.replay))
}

fn play_short_rounds(mut host: Peer, ticks: Tick) {
    let (started, mut restart_at) = (Instant::now(), None);
    while started.elapsed() < PATIENCE
        && let Some(notice) = host.notice()
    {
        match notice {
            Notice::View(view) if view.phase == ScenePhase::Playing => {
                host.send(&Request::Steer {
                    dir: Dir::from_index(view.tick / 16),
                });
                if view.tick >= *restart_at.get_or_insert(view.tick + ticks) {
                    host.send(&Request::Host(HostCommand::Restart));
                    restart_at = None;
                }
            }
            _ => restart_at = None,
        }
    }
}

fn check(site: &Site, data: &Path, shown: &HashSet<Row>) {
    for id in tables(site).map(|(_, _, id)| id).collect::<HashSet<_>>() {
        Replay::open(site.get(&format!("/api/replays/{id}")).body).expect("a score's replay opens");
    }
    let database = Connection::open(data.join("server.sqlite")).unwrap();
    let health: String = database
        .query_row("PRAGMA integrity_check", [], |row| row.get(0))
        .unwrap();
    assert_eq!(health, "ok");
    let kept = &rows(&database, "scores") | &rows(&database, "results");
    assert_eq!(
        shown.difference(&kept).next(),
        None,
        "a score that was shown is lost"
    );
}
