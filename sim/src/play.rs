//! `pacarena-sim play`: games on consecutive seeds, a line each.

use std::io::Write;
use std::path::Path;
use std::time::{Duration, Instant};

use anyhow::Result;
use pacarena_shared::units::TICK_RATE;

use super::game::{self, Report, Series};
use super::{jobs, replays};

/// Slow games are shown as they end, and quick ones are written in bulk.
const FLUSH_PERIOD: Duration = Duration::from_millis(50);

pub fn run(
    series: &Series,
    games: u64,
    folder: Option<&Path>,
    json: bool,
    out: &mut (impl Write + Send),
) -> Result<()> {
    let lineup = series.lineup();
    let play = |index| match folder {
        Some(folder) => replays::play_into(folder, series.board(index)?, &lineup),
        None => game::play(&series.board(index)?, &lineup, None),
    };
    let mut flushed = Instant::now();
    jobs::in_order(games, series.jobs, play, |report| {
        report.announce_forfeits();
        let line = if json {
            serde_json::to_string(&report)?
        } else {
            describe(&report)
        };
        writeln!(out, "{line}")?;
        if flushed.elapsed() > FLUSH_PERIOD {
            out.flush()?;
            flushed = Instant::now();
        }
        Ok(())
    })
}

fn describe(report: &Report) -> String {
    let Report {
        seed,
        outcome,
        levels,
        hash,
        ..
    } = report;
    let seconds = report.ticks / TICK_RATE;
    let scores = report
        .players
        .iter()
        .map(|player| format!("{} {}", player.bot, player.score));
    let scores = scores.collect::<Vec<_>>().join(", ");
    format!(
        "seed {seed}: {outcome} after {seconds} s, levels cleared {levels}, hash {hash}: {scores}"
    )
}
