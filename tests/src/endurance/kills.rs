//! Kills a server with SIGKILL while it is saving rounds, again and again on one data folder, and
//! checks after each restart that every score ever shown in a table is still in the database.

use std::collections::HashSet;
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

use crate::harness::{Server, wait_for};
use crate::wire::{PATIENCE, Peer, Site};

const ROOMS: usize = 12;

/// The rooms' rounds end over this many ticks, and the kill falls among them.
const SPREAD_TICKS: Tick = 30;
const SPREAD: Duration = Duration::from_millis(500);

/// A name, a score and a replay's id.
type Row = (String, u32, String);

/// Returns how many different scores were shown. Panics if one is lost.
pub fn run(times: u32, seed: u64) -> usize {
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
        thread::scope(|scope| {
            for rules in RuleSet::ALL.iter().cycle().take(ROOMS) {
                let host = site.join_as_host(
                    &site.make_room(json!({"rules": rules, "public": true})),
                    "Ada",
                );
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
        check(&Site::new(server.address()), data.path(), &shown);
    }
    shown.len()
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
    let mut query = database
        .prepare("SELECT name, score, replay FROM scores")
        .unwrap();
    let kept: HashSet<Row> = query
        .query_map([], |row| row.try_into())
        .unwrap()
        .map(Result::unwrap)
        .collect();
    assert_eq!(
        shown.difference(&kept).next(),
        None,
        "a score that was shown is lost"
    );
}
