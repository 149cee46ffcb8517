//! Runs our server and the Colyseus peer in turn, each on core 0 with its load on core 1, and
//! prints the medians and ratios. Linux only; `scripts/bench` sets it up and runs it.

use std::fs;
use std::io::{BufRead, BufReader};
use std::path::Path;
use std::process::{Command, Stdio};
use std::thread;
use std::time::{Duration, Instant};

use clap::{Parser, ValueEnum};
use pacarena_shared::protocol::Wish;
use pacarena_tests::harness::{Running, checkout, program};
use pacarena_tests::statistics::{number_after, quantile};
use pacarena_tests::wire::{Site, http};
use serde_json::{Value, json};

const CLIENTS: u32 = 1000;

/// The countdown is over before measuring starts, so this covers a round, its end and the next.
const WHOLE_ROUND_SECONDS: u32 = 195;
const SHORT_SECONDS: u32 = 10;

/// For everyone to join and the countdowns to end.
const SETTLING: Duration = Duration::from_secs(4);
const CAPACITY_STEP: u32 = 250;
const MOST_CLIENTS: u32 = 12_000;

#[derive(Parser)]
struct Arguments {
    /// [default: all]
    work: Vec<Work>,
    #[arg(long, default_value_t = 5)]
    runs: usize,
}

#[derive(Clone, Copy, PartialEq, ValueEnum)]
enum Work {
    /// 1,000 people in rooms of four, against the peer
    Rooms,
    /// The most clients that each holds on one core
    Capacity,
    /// 1,000 rooms of one person and three bots, a room of 64, and 1,000 spectators
    Shapes,
    /// Clients of the JSON protocol, few and many, on the usual and the largest maze
    Json,
}

/// The first fields are those that the peer's script prints too.
type Figures = serde_json::Map<String, Value>;

fn pinned(core: &str, command: &Command) -> Command {
    let mut pinned = Command::new("taskset");
    pinned
        .args(["-c", core])
        .arg(command.get_program())
        .args(command.get_args());
    pinned
}

fn cpu_microseconds(process: u32) -> f64 {
    let threads = fs::read_dir(format!("/proc/{process}/task"))
        .unwrap()
        .flatten();
    let stats =
        threads.filter_map(|thread| fs::read_to_string(thread.path().join("schedstat")).ok());
    stats
        .filter_map(|stat| stat.split(' ').next()?.parse::<f64>().ok())
        .sum::<f64>()
        / 1e3
}

fn ticks_due_and_on_time(metrics_address: &str) -> [f64; 2] {
    let mut answer = http().get(metrics_address).call().unwrap();
    let page = answer.body_mut().read_to_string().unwrap();
    let played = |part| number_after(&page, &format!("pacarena_tick_lateness_seconds_{part}"));
    let due = played("count") + number_after(&page, "pacarena_missed_ticks_total");
    [due, played("bucket{le=\"0.008\"}")]
}

fn start_server(data: &Path) -> Running {
    let mut server = program("pacarena-server");
    server.args(["--listen=127.0.0.1:0", "--metrics=127.0.0.1:0"]);
    server.args(["--per-address-limit=0", "--data"]).arg(data);
    Running::start(&mut pinned("0", &server))
}

/// Clients of the JSON protocol, four to a room, that only read.
fn json_readers(clients: u32, maze: &str) -> Figures {
    let data = tempfile::tempdir().unwrap();
    let server = start_server(data.path());
    let site = Site::new(server.word_after("listening on http://").parse().unwrap());
    let rooms: Vec<_> = (0..clients / 4)
        .map(|_| site.make_room(json!({"maze": maze})).code)
        .collect();
    let from = Instant::now() + SETTLING;
    let span = from..from + Duration::from_secs(SHORT_SECONDS.into());
    let read = |code: &str| {
        let (mut peer, mut bytes) = (site.join(code, "", Wish::Player), 0);
        while Instant::now() < span.end {
            let length = peer.socket.read().unwrap().len();
            bytes += if span.contains(&Instant::now()) {
                length
            } else {
                0
            };
        }
        bytes
    };
    let (cpu, bytes) = thread::scope(|scope| {
        let seats = rooms.iter().flat_map(|code| [code; 4]);
        let readers: Vec<_> = seats.map(|code| scope.spawn(|| read(code))).collect();
        let [before, after] = [span.start, span.end].map(|moment| {
            thread::sleep(moment - Instant::now());
            cpu_microseconds(server.id())
        });
        let bytes = readers.into_iter().map(|reader| reader.join().unwrap());
        (after - before, bytes.sum::<usize>() as f64)
    });
    let each = |total: f64| (total / f64::from(clients * SHORT_SECONDS)).into();
    Figures::from_iter([
        ("cpu_us_per_client_second".into(), each(cpu)),
        ("payload_bytes_per_client_second".into(), each(bytes)),
    ])
}

fn ours(clients: u32, seconds: u32, shape: &[&str]) -> Figures {
    let data = tempfile::tempdir().unwrap();
    let server = start_server(data.path());
    let (address, metrics) = (
        server.word_after("listening on "),
        server.word_after("metrics at "),
    );
    let idle_kib = server.memory_kib("VmRSS");

    let mut load = program("pacarena-load");
    load.args([
        &address,
        "--json",
        "--clients",
        &clients.to_string(),
        "--seconds",
        &seconds.to_string(),
    ])
    .args(shape);
    let mut load = pinned("1", &load)
        .stdout(Stdio::piped())
        .stderr(Stdio::piped())
        .spawn()
        .unwrap();
    let first_line = BufReader::new(load.stderr.take().unwrap())
        .lines()
        .next()
        .unwrap()
        .unwrap();
    let (cpu_before, ticks_before, start) = (
        cpu_microseconds(server.id()),
        ticks_due_and_on_time(&metrics),
        Instant::now(),
    );
    let report = BufReader::new(load.stdout.take().unwrap()).lines().next();
    let (cpu, ticks_after) = (
        (cpu_microseconds(server.id()) - cpu_before) / start.elapsed().as_secs_f64(),
        ticks_due_and_on_time(&metrics),
    );
    load.wait().unwrap();

    let mut figures: Figures = serde_json::from_str(&report.expect(&first_line).unwrap()).unwrap();
    let mut add = |name: &str, value: f64| figures.insert(name.into(), value.into());
    add("cpu_us_per_client_second", cpu / f64::from(clients));
    // The peak, since it comes and goes with the end of a round.
    add(
        "kib_per_client",
        (server.memory_kib("VmHWM") - idle_kib) as f64 / f64::from(clients),
    );
    add("share_of_core", cpu / 1e6);
    add(
        "share_of_ticks_within_8_ms",
        (ticks_after[1] - ticks_before[1]) / (ticks_after[0] - ticks_before[0]),
    );
    figures
}

fn peer(clients: u32, patch_hz: u32) -> Figures {
    let mut node = Command::new("node");
    node.arg(checkout().join("tests/peer/measure.mjs"))
        .args([clients, patch_hz].map(|number| number.to_string()));
    let output = pinned("1", &node).stderr(Stdio::null()).output().unwrap();
    // With too many clients it fails outright, which counts as not keeping up.
    serde_json::from_slice(&output.stdout).unwrap_or_default()
}

fn number(figures: &Figures, name: &str) -> f64 {
    figures
        .get(name)
        .and_then(Value::as_f64)
        .unwrap_or(f64::NAN)
}

/// Prints and returns the median of each figure.
fn medians(title: &str, runs: &[Figures]) -> Figures {
    println!("{title}");
    let median = |name: &String| {
        let median = quantile(
            &mut runs
                .iter()
                .map(|run| number(run, name) as f32)
                .collect::<Vec<_>>(),
            0.5,
        )
        .unwrap();
        println!("  {name:<34}{median:.3}");
        (name.clone(), median.into())
    };
    runs[0].keys().map(median).collect()
}

fn compare_rooms(runs: usize) {
    let mut results = [const { Vec::new() }; 3];
    for _ in 0..runs {
        results[0].push(ours(CLIENTS, WHOLE_ROUND_SECONDS, &[]));
        results[1].push(peer(CLIENTS, 30));
        results[2].push(peer(CLIENTS, 20));
    }
    let ours = medians("Pacarena: 1,000 people in rooms of four", &results[0]);
    for (title, runs) in [
        ("Colyseus at 30 Hz", &results[1]),
        ("Colyseus at 20 Hz", &results[2]),
    ] {
        let peer = medians(title, runs);
        for name in [
            "cpu_us_per_client_second",
            "kib_per_client",
            "payload_bytes_per_client_second",
        ] {
            println!(
                "  ours / theirs, {name}: {:.3}",
                number(&ours, name) / number(&peer, name)
            );
        }
    }
}

/// Bisects for the most clients that `holds`. A later run starts from the last one's answer.
fn capacity(hint: Option<u32>, holds: impl Fn(u32) -> bool) -> u32 {
    let (mut held, mut failed) = (0, MOST_CLIENTS / CAPACITY_STEP + 1);
    let mut stride = if hint.is_some() { 1 } else { failed };
    let mut trial = hint.map_or(failed / 3, |clients| (clients / CAPACITY_STEP).max(1));
    while failed - held > 1 {
        if holds(trial * CAPACITY_STEP) {
            (held, trial) = (trial, (trial + stride).min((trial + failed) / 2));
        } else {
            (failed, trial) = (trial, trial.saturating_sub(stride).max((held + trial) / 2));
        }
        stride *= 2;
    }
    held * CAPACITY_STEP
}

fn compare_capacity(runs: usize) {
    let we_hold = |clients| {
        let figures = ours(clients, SHORT_SECONDS / 2, &[]);
        number(&figures, "share_of_ticks_within_8_ms") >= 0.99 && number(&figures, "dropped") == 0.0
    };
    let peer_holds =
        |clients| number(&peer(clients, 30), "frames_per_client_second") >= 0.97 * 30.0;
    let mut last = [None; 2];
    let run = |_| {
        last = [
            Some(capacity(last[0], we_hold)),
            Some(capacity(last[1], peer_holds)),
        ];
        Figures::from_iter([
            ("pacarena".into(), last[0].into()),
            ("colyseus".into(), last[1].into()),
        ])
    };
    let held = medians(
        "Most clients on one core",
        &(0..runs).map(run).collect::<Vec<_>>(),
    );
    println!(
        "  ours / theirs: {:.2}",
        number(&held, "pacarena") / number(&held, "colyseus")
    );
}

fn main() {
    let Arguments { work, runs } = Arguments::parse();
    let wanted = |part| work.is_empty() || work.contains(&part);
    rlimit::increase_nofile_limit(u64::MAX).unwrap();
    if wanted(Work::Rooms) {
        compare_rooms(runs);
    }
    if wanted(Work::Shapes) {
        let shapes: [(_, _, &[&str]); 3] = [
            (
                "1,000 rooms of one person and three bots",
                CLIENTS,
                &["--humans-per-room=1"],
            ),
            ("One room of 64 people", 64, &["--seats=64"]),
            ("1,000 spectators of one room", CLIENTS, &["--spectate"]),
        ];
        for (title, clients, shape) in shapes {
            medians(
                title,
                &(0..runs)
                    .map(|_| ours(clients, SHORT_SECONDS, shape))
                    .collect::<Vec<_>>(),
            );
        }
    }
    if wanted(Work::Json) {
        for (clients, maze) in [
            (20, "symmetric"),
            (200, "symmetric"),
            (20, "symmetric:128x128"),
        ] {
            let runs: Vec<_> = (0..runs).map(|_| json_readers(clients, maze)).collect();
            medians(&format!("{clients} JSON clients on {maze}"), &runs);
        }
    }
    if wanted(Work::Capacity) {
        compare_capacity(runs);
    }
}
