//! `pacarena-endure`: the trials of [`pacarena_tests::endurance`], with their pass marks.

use std::path::PathBuf;
use std::time::Duration;

use anyhow::{Result, ensure};
use clap::Parser;
use pacarena_tests::endurance::{browsers, flood, hogs, kills, restarts, soak, timings};

const LONGEST_GAP: Duration = Duration::from_millis(100);

const LONGEST_RESTART: Duration = Duration::from_secs(3);
const LONGEST_TAKEOVER: Duration = Duration::from_secs(15);

/// How much more memory than before still counts as the same level.
const LEVEL_KIB: u64 = 1_024;

/// What a fresh server may keep of its first flood, which takes over 20 MiB while it lasts.
const FIRST_USE_KIB: u64 = 3_072;

/// Tries a pacarena-server that it starts on loopback.
#[derive(Parser)]
enum Trial {
    /// Silent sockets, stalled readers and rubbish, under a memory cap
    Flood {
        #[arg(long, default_value_t = 30)]
        seconds: u64,
    },
    /// One address fills its allowance with the costliest rooms
    Hogs {
        #[arg(long, default_value_t = 20)]
        seconds: u64,
    },
    /// SIGKILL at random moments while rounds are saved
    Kills {
        #[arg(long, default_value_t = 50)]
        times: u32,
        #[arg(long, default_value_t = 1)]
        seed: u64,
    },
    /// A stop and a start under players in mid-round
    Restart {
        #[arg(long, default_value_t = 1_000)]
        players: usize,
    },
    /// Three nodes behind nginx are restarted in turn, then one is killed; needs PostgreSQL too
    Cluster {
        #[arg(long, default_value_t = 300)]
        players: usize,
    },
    /// Browsers behind one address arrive within 5 s, mistype, reload and make rooms
    Browsers {
        #[arg(long, default_value_t = 300)]
        count: u32,
    },
    /// Players who come and go
    Soak {
        #[arg(long, default_value_t = 60, value_parser = clap::value_parser!(u32).range(6..))]
        minutes: u32,
    },
    /// Making rooms, start-up, score tables, mazes, and making and seeking in replays
    Timings {
        /// A further replay to seek in
        replay: Option<PathBuf>,
    },
}

fn main() -> Result<()> {
    rlimit::increase_nofile_limit(u64::MAX)?;
    match Trial::parse() {
        Trial::Flood { seconds } => {
            let [first, second] = flood::run(Duration::from_secs(seconds));
            println!("{first:#?}\n{second:#?}");
            ensure!(
                first.longest_gap.max(second.longest_gap) <= LONGEST_GAP,
                "the player saw a gap"
            );
            ensure!(
                first.after_kib <= first.before_kib + FIRST_USE_KIB
                    && second.after_kib <= second.before_kib + LEVEL_KIB,
                "memory did not come back"
            );
        }
        Trial::Hogs { seconds } => {
            let gaps = hogs::Habit::ALL.map(|habit| {
                let gap = hogs::run(habit, Duration::from_secs(seconds));
                println!("{habit:?}: the longest gap was {gap:?}");
                gap
            });
            ensure!(
                gaps.iter().all(|&gap| gap <= LONGEST_GAP),
                "the player saw a gap"
            );
        }
        Trial::Kills { times, seed } => {
            println!(
                "{times} kills during saves lost none of {} scores",
                kills::during_saves(times, seed)
            );
            println!(
                "{times} more lost nothing of a 0.1 database; {} cut its migration short",
                kills::during_migration(times, seed)
            );
        }
        Trial::Restart { players } => {
            let report = restarts::one_server(players);
            println!("{report:#?}");
            ensure!(
                report.seats_lost + report.rounds_lost == 0,
                "something was lost"
            );
            ensure!(
                report.slowest <= LONGEST_RESTART,
                "somebody waited too long"
            );
        }
        Trial::Cluster { players } => {
            let [restarts, kill] = restarts::cluster(players);
            println!("restarts: {restarts:#?}\nkill: {kill:#?}");
            ensure!(
                restarts.seats_lost + restarts.rounds_lost + kill.seats_lost == 0,
                "something was lost"
            );
            ensure!(kill.slowest <= LONGEST_TAKEOVER, "somebody waited too long");
        }
        Trial::Browsers { count } => {
            let refusals = browsers::run(count);
            println!("{} of {count} were refused: {refusals:?}", refusals.len());
            ensure!(refusals.is_empty(), "somebody was refused");
        }
        Trial::Soak { minutes } => {
            let memory = soak::run(minutes);
            let sixth = memory.len() / 6;
            let mean = |part: &[u64]| part.iter().sum::<u64>() / sixth as u64;
            let (early, late) = (
                mean(&memory[sixth..2 * sixth]),
                mean(&memory[memory.len() - sixth..]),
            );
            println!("{early} KiB in the second sixth of the time, {late} KiB in the last");
            ensure!(late <= early + LEVEL_KIB, "memory grew");
        }
        Trial::Timings { replay } => {
            timings::server();
            timings::mazes();
            timings::rounds();
            if let Some(path) = replay {
                timings::seeking(&std::fs::read(path)?);
            }
        }
    }
    Ok(())
}
