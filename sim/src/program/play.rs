//! `pacarena-sim play`: games on consecutive seeds, a line each.

use std::io::Write;
use std::path::Path;
use std::time::{Duration, Instant};

use anyhow::{Result, bail};
use pacarena_shared::replay;
use pacarena_shared::units::TICK_RATE;
use serde::Serialize;

use crate::program::entrant::Entrant;
use crate::program::report::{PlayerReport, Report, save_new};
use crate::program::runner::Runner;

/// Slow games are shown as they end, and quick ones are written in bulk.
const FLUSH_PERIOD: Duration = Duration::from_millis(50);

#[derive(Serialize)]
struct Line {
    #[serde(flatten)]
    report: Report,
    /// Where the replay was saved.
    #[serde(skip_serializing_if = "Option::is_none")]
    replay: Option<String>,
}

/// What `play` does with each game.
pub struct Play<'a> {
    pub runner: &'a Runner,
    pub lineup: Vec<&'a Entrant>,
    /// For replays and last views.
    pub folder: Option<&'a Path>,
    pub json: bool,
}

impl Play<'_> {
    pub fn run_games(&self, games: u64, out: &mut (impl Write + Send)) -> Result<()> {
        let mut flushed = Instant::now();
        let print = |line| {
            self.print(&line, out)?;
            if flushed.elapsed() > FLUSH_PERIOD {
                out.flush()?;
                flushed = Instant::now();
            }
            Ok(())
        };
        self.runner.in_order(games, |index| self.play(index), print)
    }

    /// Plays until somebody has won so many games, or nobody wins one.
    pub fn run_match(&self, wins_needed: u8, out: &mut impl Write) -> Result<()> {
        let mut wins = vec![0; self.lineup.len()];
        for index in 0.. {
            let line = self.play(index)?;
            self.print(&line, out)?;
            out.flush()?;
            for (wins, player) in wins.iter_mut().zip(&line.report.players) {
                *wins += u8::from(player.won);
            }
            if wins.contains(&wins_needed) || !line.report.players.iter().any(|player| player.won) {
                break;
            }
        }
        for (seat, bot) in self.lineup.iter().enumerate() {
            if wins[seat] == wins_needed && !self.json {
                writeln!(out, "champion: {} in seat {seat}", bot.name)?;
            }
        }
        Ok(())
    }

    fn play(&self, index: u64) -> Result<Line> {
        let mut report = self
            .runner
            .play(index, &self.lineup, self.folder.is_some())?;
        // With no other bots' results at stake, a command that cannot start is just a mistake.
        if let Some((_, forfeit)) = report.forfeits().find(|(_, why)| why.last_view.is_none()) {
            bail!("{}", forfeit.reason);
        }
        let mut replay = None;
        if let Some((folder, bytes)) = self.folder.zip(report.replay.take()) {
            let stem = format!("{}-{}", self.runner.series.first.setup.rules, report.seed);
            let path = save_new(folder, &stem, replay::EXTENSION, &bytes)?;
            replay = Some(path.display().to_string());
        }
        Ok(Line { report, replay })
    }

    fn print(&self, line: &Line, out: &mut impl Write) -> Result<()> {
        line.report.announce_forfeits(self.folder)?;
        let text = match self.json {
            true => serde_json::to_string(line)?,
            false => describe(line),
        };
        Ok(writeln!(out, "{text}")?)
    }
}

fn describe(Line { report, replay }: &Line) -> String {
    let Report {
        seed,
        outcome,
        hash,
        ..
    } = report;
    let seconds = report.ticks / TICK_RATE;
    let course = match report.lead_changes {
        Some(changes) => format!("lead changes {changes}"),
        None => format!("levels cleared {}", report.levels),
    };
    let players: Vec<String> = report.players.iter().map(describe_player).collect();
    let players = players.join(", ");
    let saved = replay
        .as_ref()
        .map_or(String::new(), |path| format!("; saved as {path}"));
    format!("seed {seed}: {outcome} after {seconds} s, {course}, hash {hash}: {players}{saved}")
}

fn describe_player(player: &PlayerReport) -> String {
    let PlayerReport {
        bot, score, deaths, ..
    } = player;
    match player.time_used {
        Some(time) => format!("{bot} {score} (deaths {deaths}, used {time:.1?})"),
        None => format!("{bot} {score} (deaths {deaths})"),
    }
}
