//! Runs our server and the Colyseus peer in turn, each on core 0 with its load on core 1, and
//! prints the medians and ratios. Linux only; `scripts/bench` sets it up and runs it.

mod measure;

use clap::{Parser, ValueEnum};
use pacarena_tests::statistics::quantile;
use serde_json::Value;

use measure::{Figures, json_readers, ours, peer};

const CLIENTS: u32 = 1000;

/// The countdown is over before measuring starts, so this covers a round, its end and the next.
const WHOLE_ROUND_SECONDS: u32 = 195;
const SHORT_SECONDS: u32 = 10;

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
        number(&figures, "share_of_ticks_within_16_ms") >= 0.99
            && number(&figures, "dropped") == 0.0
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
        for (clients, maze, rate) in [
            (20, "symmetric", 30),
            (200, "symmetric", 30),
            (200, "symmetric", 10),
            (20, "symmetric:128x128", 30),
        ] {
            let runs: Vec<_> = (0..runs)
                .map(|_| json_readers(clients, SHORT_SECONDS, maze, rate))
                .collect();
            medians(
                &format!("{clients} JSON clients on {maze}, {rate} views a second"),
                &runs,
            );
        }
    }
    if wanted(Work::Capacity) {
        compare_capacity(runs);
    }
}
