//! Times what a server does besides ticking, small and large. Each figure is a median.

use std::hint::black_box;
use std::io::{BufRead, BufReader};
use std::path::Path;
use std::process::Stdio;
use std::sync::Arc;
use std::time::Instant;

use pacarena_bots::{Lineup, new_bot};
use pacarena_shared::bot::BotKind;
use pacarena_shared::dice::Dice;
use pacarena_shared::game::{Recording, RuleSet, State};
use pacarena_shared::maze::{Maze, MazeSpec};
use pacarena_shared::replay::{self, Replay};
use pacarena_shared::settings::Settings;
use rusqlite::Connection;
use serde_json::json;

use crate::harness::{Server, program};
use crate::wire::Site;

const RUNS: usize = 51;

fn time<T>(what: &str, mut work: impl FnMut() -> T) {
    let once = |_| {
        let started = Instant::now();
        let outcome = black_box(work());
        let time = started.elapsed();
        drop(outcome);
        time
    };
    let mut times: Vec<_> = (0..RUNS).map(once).collect();
    times.sort();
    println!("{:>9.3} ms  {what}", times[RUNS / 2].as_secs_f64() * 1e3);
}

/// Making rooms, and starting up and reading scores as the tables grow.
pub fn server() {
    let server = Server::start(&["--per-address-limit=0"]);
    let site = Site::new(server.address());
    let largest = "symmetric:128x128"
        .parse::<MazeSpec>()
        .unwrap()
        .build(1, 64)
        .to_string();
    time("GET /healthz, on a new connection like all these", || {
        site.get("/healthz")
    });
    time("make a room", || site.make_room(json!({})));
    time("make a room of 64 seats", || {
        site.make_room(json!({"seats": 64}))
    });
    time("make a room of 64 seats from 128x128 text", || {
        site.make_room(json!({"seats": 64, "maze_text": largest}))
    });
    drop(server);

    // A folder of its own, or each start would restore those rooms.
    let data = tempfile::tempdir().unwrap();
    let start = || Server::start(&["--data", data.path().to_str().unwrap()]);
    drop(start());
    let mut rows = 0;
    for wanted in [1_000, 100_000, 1_000_000] {
        add_scores(data.path(), wanted - std::mem::replace(&mut rows, wanted));
        let server = start();
        let site = Site::new(server.address());
        time(&format!("read the score tables, of {rows} rows"), || {
            site.get("/api/scores?rules=party")
        });
        // Another would wait for this one to give up the folder.
        drop(server);
        time(&format!("start up and be killed, with {rows} rows"), || {
            start_up(data.path())
        });
    }
}

fn add_scores(data: &Path, rows: u32) {
    let fill = "WITH RECURSIVE count (n) AS (SELECT 1 UNION ALL SELECT n + 1 FROM count WHERE n < ?)
        INSERT INTO results (ranking, bot, score, name, replay, seat, tick, played_at)
        SELECT 'party', n % 2, abs(random() % 50000), 'Player ' || n, hex(randomblob(16)), 0, 0, 0 FROM count";
    Connection::open(data.join("server.sqlite"))
        .unwrap()
        .execute(fill, [rows])
        .unwrap();
}

fn start_up(data: &Path) {
    let mut command = program("pacarena-server");
    command
        .args(["--listen=127.0.0.1:0", "--log=off", "--data"])
        .arg(data);
    let mut child = command.stdout(Stdio::piped()).spawn().unwrap();
    let first_line = BufReader::new(child.stdout.take().unwrap()).lines().next();
    child.kill().unwrap();
    child.wait().unwrap();
    assert!(first_line.unwrap().unwrap().starts_with("listening on"));
}

/// Generating and parsing mazes of the usual and the largest size.
pub fn mazes() {
    for name in ["symmetric:28x31", "symmetric:128x128"] {
        let (spec, mut seed) = (name.parse::<MazeSpec>().unwrap(), 0);
        time(&format!("generate {name}"), || {
            seed += 1;
            spec.build(seed, 4)
        });
        let text = spec.build(seed, 4).to_string();
        time("parse its text", || text.parse::<Maze>().unwrap());
    }
}

/// Making and seeking in replays of whole `party` rounds.
pub fn rounds() {
    for seats in [4, 64] {
        let recording = party_round(seats);
        time(
            &format!("make the replay of a round of {seats} seats"),
            || replay::record(&recording, &[], &[]),
        );
        seeking(&replay::record(&recording, &[], &[]));
    }
}

fn party_round(seats: u8) -> Recording {
    let board = Arc::new(
        Settings {
            seats,
            ..Settings::new(RuleSet::Party)
        }
        .board(1, false)
        .unwrap(),
    );
    let (mut state, mut recording) = (State::new(&board, 0), Recording::new(board.clone(), 0));
    let mut bots = Lineup::new((0..seats).map(|seat| new_bot(BotKind::default(), &board, seat)));
    while state.outcome().is_none() {
        bots.advance_recording(&mut state, &mut recording);
    }
    recording
}

/// Opening a replay's file, and going to a random tick in it and to the next.
pub fn seeking(file: &[u8]) {
    let mut replay = Replay::open(file.to_vec()).unwrap();
    let (start, end) = replay.ticks().into_inner();
    time(
        &format!("open {} ticks in {} bytes", end - start, file.len()),
        || Replay::open(file.to_vec()),
    );
    let (mut dice, mut tick) = (Dice::new(1, 0), start);
    time("seek in it", || {
        tick = start + dice.below(end - start);
        replay.scene_at(tick).unwrap()
    });
    time("show its next tick", || {
        tick += 1;
        replay.scene_at(tick).unwrap()
    });
}
