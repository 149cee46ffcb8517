//! Plays the games that a contest still lacks, and reports the standings.

use std::collections::{BTreeMap, BTreeSet};
use std::io::Write;
use std::path::Path;
use std::time::{Duration, Instant};

use anyhow::{Result, ensure};
use indicatif::ProgressBar;
use pacarena_shared::protocol::BINARY_VERSION;
use pacarena_shared::units::Side;
use serde_json::{Value, json};

use super::folder::Folder;
use super::page::Page;
use super::record::GameRecord;
use super::roster::Roster;
use super::schedule::Schedule;
use super::standings::{self, Standing};
use crate::program::entrant::Entrant;
use crate::program::runner::{Runner, progress_bar};
use crate::program::table::table;

const MOST_GAMES: u64 = 1_000_000;
/// How often the page is brought up to date, and progress is logged where no bar can show it.
const UPDATE_PERIOD: Duration = Duration::from_secs(10);

pub struct Contest<'a> {
    runner: &'a Runner,
    entrants: Vec<Entrant>,
    names: Vec<String>,
    schedule: Schedule,
    /// For each seat, which member of a game's group plays it. One entrant plays a whole side.
    members: Vec<usize>,
    /// All that must be the same for an interrupted contest to go on.
    terms: Value,
}

impl<'a> Contest<'a> {
    pub fn new(runner: &'a Runner, roster: &Roster, games_each: u64) -> Result<Self> {
        let (entrants, board) = (roster.entrants()?, &runner.series.first);
        let seat_sides = || (0..board.setup.seats).map(|seat| board.side(seat));
        let sides: BTreeSet<Side> = seat_sides().collect();
        let group_size = sides.len().min(entrants.len());
        let games = games_each
            .div_ceil(group_size as u64)
            .saturating_mul(entrants.len() as u64);
        ensure!(
            games <= MOST_GAMES,
            "a contest has at most {MOST_GAMES} games in all"
        );
        Ok(Contest {
            runner,
            names: entrants
                .iter()
                .map(|entrant| entrant.name.clone())
                .collect(),
            schedule: Schedule::new(entrants.len(), group_size, games_each as usize),
            members: seat_sides()
                .map(|side| sides.range(..side).count() % group_size)
                .collect(),
            terms: json!({
                "roster": roster,
                "choice of game": board.setup,
                "maze": [runner.series.maze.to_string(), board.maze.to_string()],
                "time bank": runner.bank.to_string(),
                "version of the rules": BINARY_VERSION,
            }),
            entrants,
        })
    }

    /// With a folder, it takes up the games that are there, and adds the rest and the page.
    pub fn run(&self, folder: Option<&Path>, json: bool, out: &mut impl Write) -> Result<()> {
        let opened = folder
            .map(|path| Folder::open(path, &self.terms))
            .transpose()?;
        let (folder, played) = opened.unzip();
        let games = self.play_all(folder.as_ref(), played.unwrap_or_default())?;
        let standings = self.publish(folder.as_ref(), &games)?;
        let (rules, games_each) = (
            self.runner.series.first.setup.rules,
            self.schedule.games_each(),
        );
        if json {
            let report = json!({"rules": rules, "games": games_each, "standings": standings});
            writeln!(out, "{report}")?;
        } else {
            writeln!(
                out,
                "{rules}: {games_each} games each, with 95% intervals\n"
            )?;
            writeln!(out, "{}", standings_table(&standings))?;
        }
        if let Some(folder) = folder {
            out.flush()?;
            eprintln!("The page is {}", folder.page_path().display());
        }
        Ok(())
    }

    fn play_all(
        &self,
        folder: Option<&Folder>,
        played: BTreeMap<usize, GameRecord>,
    ) -> Result<Vec<GameRecord>> {
        let total = self.schedule.games();
        let kept = played.range(..total).count();
        if kept > 0 {
            eprintln!("Resuming: {kept} of {total} games were played before, and stand.");
        }
        let progress = progress_bar(total as u64).with_position(kept as u64);
        progress.reset_eta();
        progress.tick();
        let (mut games, mut updated) = (Vec::new(), Instant::now());
        let play = |index| match played.get(&(index as usize)) {
            Some(record) => Ok(record.clone()),
            None => self.play(index as usize, folder, &progress),
        };
        self.runner.in_order(total as u64, play, |record| {
            games.push(record);
            if updated.elapsed() > UPDATE_PERIOD {
                if progress.is_hidden() {
                    eprintln!("{}/{total} games", progress.position());
                }
                self.publish(folder, &games)?;
                updated = Instant::now();
            }
            Ok(())
        })?;
        progress.finish_and_clear();
        Ok(games)
    }

    fn play(
        &self,
        index: usize,
        folder: Option<&Folder>,
        progress: &ProgressBar,
    ) -> Result<GameRecord> {
        let group = self.schedule.group(index);
        let seated: Vec<usize> = self.members.iter().map(|&member| group[member]).collect();
        let lineup: Vec<&Entrant> = seated
            .iter()
            .map(|&entrant| &self.entrants[entrant])
            .collect();
        let stage = self.schedule.stage(index) as u64;
        let report = self.runner.play(stage, &lineup, folder.is_some())?;
        let record = GameRecord::new(index, &report, &group, &seated);
        progress.suspend(|| match folder {
            Some(folder) => {
                for (seat, forfeit) in report.forfeits() {
                    eprintln!(
                        "game {}, {}",
                        index + 1,
                        report.describe_forfeit(seat, forfeit)
                    );
                }
                folder.save_game(&record, &report)
            }
            None => report.announce_forfeits(None),
        })?;
        progress.inc(1);
        Ok(record)
    }

    /// Ranks the games so far, and writes the page.
    fn publish(&self, folder: Option<&Folder>, games: &[GameRecord]) -> Result<Vec<Standing>> {
        let series = &self.runner.series;
        let standings = standings::rank(&self.names, games, !series.has_rivals());
        if let Some(folder) = folder {
            let page = Page {
                series,
                names: &self.names,
                standings: &standings,
                games,
                total_games: self.schedule.games(),
            };
            folder.save_page(&page.render())?;
        }
        Ok(standings)
    }
}

fn standings_table(standings: &[Standing]) -> String {
    let row = |(standing, place): (&Standing, usize)| {
        [
            format!("{place}. {}", standing.name),
            format!("{:.0} ± {:.0}", standing.rating, standing.uncertainty),
            standing.wins.to_string(),
            format!("{:.0}", standing.score),
            standing.forfeits.to_string(),
            standing
                .seconds_used
                .map_or(String::new(), |seconds| format!("{seconds:.2}")),
        ]
    };
    let heads = ["bot", "rating", "wins", "score", "forfeits", "seconds"];
    table(heads, standings.iter().zip(1..).map(row))
}
