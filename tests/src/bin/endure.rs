//! `pacarena-endure`: the trials of [`pacarena_tests::endurance`], with their pass marks.

use std::path::PathBuf;
use std::time::Duration;

use anyhow::{Result, ensure};
use clap::Parser;
use pacarena_tests::endurance::{flood, hogs, kills, soak, timings};

const LONGEST_GAP: Duration = Duration::from_millis(100);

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
        Trial::Kills { times, seed } => println!(
            "{times} kills lost none of {} scores",
            kills::run(times, seed)
        ),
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
