//! One run of one server under one load, and what it cost.

use std::fs;
use std::io::{BufRead, BufReader};
use std::num::NonZero;
use std::path::Path;
use std::process::{Command, Stdio};
use std::thread;
use std::time::{Duration, Instant};

use pacarena_shared::protocol::{Join, JoinRole};
use pacarena_tests::harness::{Running, checkout, program};
use pacarena_tests::statistics::number_after;
use pacarena_tests::wire::{Site, http};
use serde_json::{Value, json};

/// For everyone to join and the countdowns to end.
const SETTLING: Duration = Duration::from_secs(4);

/// The first fields are those that the peer's script prints too.
pub type Figures = serde_json::Map<String, Value>;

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
    [due, played("bucket{le=\"0.016\"}")]
}

fn start_server(data: &Path) -> Running {
    let mut server = program("pacarena-server");
    server.args(["--listen=127.0.0.1:0", "--metrics=127.0.0.1:0"]);
    server.args(["--per-address-limit=0", "--data"]).arg(data);
    Running::start(&mut pinned("0", &server))
}

/// Clients of the JSON protocol, four to a room, that only read.
pub fn json_readers(clients: u32, seconds: u32, maze: &str, views_per_second: u8) -> Figures {
    let data = tempfile::tempdir().unwrap();
    let server = start_server(data.path());
    let site = Site::new(server.word_after("listening on http://").parse().unwrap());
    let rooms: Vec<_> = (0..clients / 4)
        .map(|_| site.make_room(json!({"maze": maze})).code)
        .collect();
    let from = Instant::now() + SETTLING;
    let span = from..from + Duration::from_secs(seconds.into());
    let read = |code: &str| {
        let (mut peer, mut bytes) = (site.open(code), 0);
        peer.send_join(Join {
            views_per_second: NonZero::new(views_per_second),
            ..Join::new("", JoinRole::Player)
        });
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
    let each = |total: f64| (total / f64::from(clients * seconds)).into();
    Figures::from_iter([
        ("cpu_us_per_client_second".into(), each(cpu)),
        ("payload_bytes_per_client_second".into(), each(bytes)),
    ])
}

pub fn ours(clients: u32, seconds: u32, shape: &[&str]) -> Figures {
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
        "share_of_ticks_within_16_ms",
        (ticks_after[1] - ticks_before[1]) / (ticks_after[0] - ticks_before[0]),
    );
    figures
}

pub fn peer(clients: u32, patch_hz: u32) -> Figures {
    let mut node = Command::new("node");
    node.arg(checkout().join("tests/peer/measure.mjs"))
        .args([clients, patch_hz].map(|number| number.to_string()));
    let output = pinned("1", &node).stderr(Stdio::null()).output().unwrap();
    // With too many clients it fails outright, which counts as not keeping up.
    serde_json::from_slice(&output.stdout).unwrap_or_default()
}
