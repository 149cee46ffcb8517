//! Runs our server and the Colyseus peer in turn, each on core 0 with its load on core 1, and
//! prints the medians and ratios. Linux only; `scripts/bench` sets it up and runs it.

mod capacity;
mod measure;
mod server;

use clap::{Parser, ValueEnum};
use pacarena_tests::statistics::quantile;

use capacity::capacity;
use measure::{Figures, cost, json_readers, number};
use server::Contender::{self, Colyseus, Pacarena};

const CLIENTS: u32 = 1000;

/// A round, its results and the next countdown.
const MINUTE_ROUND: &str = "--round-seconds=60";
const WHOLE_ROUND_SECONDS: u32 = 73;

/// For loads that are the same from one second to the next.
const SHORT_SECONDS: u32 = 10;

const PEER: Contender = Colyseus { patch_hz: 30 };
const SLOWER_PEER: Contender = Colyseus { patch_hz: 20 };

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
        results[0].push(cost(
            Pacarena,
            CLIENTS,
            WHOLE_ROUND_SECONDS,
            &[MINUTE_ROUND],
        ));
        results[1].push(cost(PEER, CLIENTS, SHORT_SECONDS, &[]));
        results[2].push(cost(SLOWER_PEER, CLIENTS, SHORT_SECONDS, &[]));
    }
    medians("Pacarena: 1,000 people in rooms of four", &results[0]);
    for (title, peer_runs) in [
        ("Colyseus at 30 Hz", &results[1]),
        ("Colyseus at 20 Hz", &results[2]),
    ] {
        medians(title, peer_runs);
        for name in [
            "cpu_us_per_client_second",
            "kib_per_client",
            "payload_bytes_per_client_second",
        ] {
            let pairs = results[0].iter().zip(peer_runs);
            let ratios = pairs.map(|(ours, peer)| number(ours, name) / number(peer, name));
            println!(
                "  ours / theirs, {name}: {:.3?}",
                ratios.collect::<Vec<_>>()
            );
        }
    }
}

fn compare_capacity(runs: usize) {
    println!("Most clients on one core; a + says that the load gave out first");
    let guess = |contender| {
        let figures = cost(contender, 2 * CLIENTS, SHORT_SECONDS, &[]);
        (0.9e6 / number(&figures, "cpu_us_per_client_second")) as u32
    };
    let mut guesses = [Pacarena, PEER].map(|contender| (contender, guess(contender)));
    for _ in 0..runs {
        let held = guesses.each_mut().map(|(contender, guess)| {
            let held = capacity(*contender, *guess);
            *guess = held.clients;
            held
        });
        let [ours, theirs] = held.map(|held| {
            format!(
                "{}{}",
                held.clients,
                if held.is_at_least { "+" } else { "" }
            )
        });
        let ratio = f64::from(held[0].clients) / f64::from(held[1].clients);
        println!("  Pacarena {ours}, Colyseus {theirs}, ours / theirs {ratio:.2}");
    }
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
                    .map(|_| cost(Pacarena, clients, SHORT_SECONDS, shape))
                    .collect::<Vec<_>>(),
            );
        }
    }
    if wanted(Work::Json) {
        for (clients, maze, rate) in [
            (20, "symmetric", 30),
            (200, "symmetric", 30),
            (200, "symmetric", 10),
            (200, "symmetric", 5),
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
