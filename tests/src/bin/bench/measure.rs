//! One run of one server under one load, and what it cost.

use std::io::{BufRead, BufReader};
use std::num::NonZero;
use std::process::{Command, Stdio};
use std::thread;
use std::time::{Duration, Instant};

use pacarena_shared::protocol::{Join, JoinRole};
use pacarena_tests::harness::program;
use pacarena_tests::wire::Site;
use serde_json::{Value, json};

use crate::server::{Contender, LOAD_CORE, Server, pinned};

/// For everyone to join and the countdowns to end.
const SETTLING: Duration = Duration::from_secs(4);

/// The server's counters are read for the last time this long before its clients leave.
const LAST_READING: Duration = Duration::from_millis(500);

pub type Figures = serde_json::Map<String, Value>;

pub fn number(figures: &Figures, name: &str) -> f64 {
    let value = figures.get(name).and_then(Value::as_f64);
    value.unwrap_or(f64::NAN)
}

fn load(server: &Server, clients: u32, seconds: u32, shape: &[&str]) -> Command {
    let mut load = program("pacarena-load");
    load.arg(format!("http://{}", server.address)).arg("--json");
    load.args([
        format!("--clients={clients}"),
        format!("--seconds={seconds}"),
    ]);
    match server.contender {
        Contender::Pacarena => load.args(shape),
        Contender::Colyseus { .. } => load.arg("--peer"),
    };
    pinned(LOAD_CORE, &load)
}

/// What the load alone saw, or why it could not seat its clients. `shape` is for our own rooms.
pub fn service(
    contender: Contender,
    clients: u32,
    seconds: u32,
    shape: &[&str],
) -> Result<Figures, String> {
    let server = Server::start(contender);
    let output = load(&server, clients, seconds, shape).output().unwrap();
    serde_json::from_slice(&output.stdout)
        .map_err(|_| String::from_utf8_lossy(&output.stderr).trim().to_owned())
}

/// The same, with what it cost the server.
pub fn cost(contender: Contender, clients: u32, seconds: u32, shape: &[&str]) -> Figures {
    let server = Server::start(contender);
    let idle_kib = server.process.memory_kib("VmRSS");
    let mut load = load(&server, clients, seconds, shape)
        .stdout(Stdio::piped())
        .stderr(Stdio::piped())
        .spawn()
        .unwrap();
    let mut errors = BufReader::new(load.stderr.take().unwrap()).lines();
    assert_eq!(errors.next().unwrap().unwrap(), "ready");

    let counters = || {
        let [sent, received] = server.packets();
        [server.cpu_microseconds(), sent, received]
    };
    let span = Duration::from_secs(seconds.into()) - LAST_READING;
    let (start, before) = (Instant::now(), counters());
    thread::sleep(span.saturating_sub(start.elapsed()));
    let after = counters();
    let each =
        |index: usize| (after[index] - before[index]) / span.as_secs_f64() / f64::from(clients);
    let report = load.wait_with_output().unwrap().stdout;

    // The peak, since it comes and goes with the end of a round.
    let kib = (server.process.memory_kib("VmHWM") - idle_kib) as f64;
    let costs = [
        ("cpu_us_per_client_second", each(0)),
        ("packets_out_per_client_second", each(1)),
        ("packets_in_per_client_second", each(2)),
        ("kib_per_client", kib / f64::from(clients)),
    ];
    let mut figures: Figures = serde_json::from_slice(&report).unwrap();
    figures.extend(costs.map(|(name, value)| (name.into(), value.into())));
    figures
}

/// Clients of the JSON protocol, four to a room, that only read.
pub fn json_readers(clients: u32, seconds: u32, maze: &str, views_per_second: u8) -> Figures {
    let server = Server::start(Contender::Pacarena);
    let site = Site::new(server.address);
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
            server.cpu_microseconds()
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
