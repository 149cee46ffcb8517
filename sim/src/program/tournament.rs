//! `pacarena-sim tournament`: every bot gets the same seeds and every seat.
//!
//! Rivals share a game, which is played once for each rotation of the seats. Under rules for a
//! team, each bot plays the seed by itself.

use std::io::Write;

use anyhow::Result;
use serde::Serialize;

use crate::program::entrant::Entrant;
use crate::program::report::Report;
use crate::program::runner::{Runner, progress_bar};
use crate::program::stats::{Estimate, Samples};
use crate::program::table::table;

#[derive(Serialize)]
struct Table {
    rules: String,
    /// How many each bot played in.
    games: u64,
    bots: Vec<Row>,
    /// Among rivals, the share of games that each seat won.
    seat_wins: Vec<f64>,
}

#[derive(Serialize)]
struct Row {
    bot: String,
    /// The share of games won, by any of its seats. A tie is split.
    wins: Estimate,
    score: Estimate,
    deaths: f64,
    levels: f64,
    forfeits: u64,
    /// The mean time that a program took to answer in a game.
    #[serde(skip_serializing_if = "Option::is_none")]
    seconds_used: Option<f64>,
}

/// One bot's results so far.
#[derive(Default)]
struct Totals {
    bot: String,
    wins: f64,
    seats_played: f64,
    deaths: f64,
    levels: f64,
    forfeits: u64,
    seconds_used: Option<f64>,
    /// Its scores on the seed in hand. They share a maze, so their mean counts as one sample.
    seed_scores: Samples,
    scores: Samples,
}

/// The games to play: every line-up on one seed, then every line-up on the next.
struct Schedule<'a> {
    lineups: Vec<Vec<&'a Entrant>>,
    seeds: u64,
    /// How many games each bot plays in.
    games_each: u64,
}

impl<'a> Schedule<'a> {
    fn new(runner: &Runner, entrants: &'a [Entrant], games: u64) -> Result<Self> {
        if !runner.series.has_rivals() {
            let seats = runner.series.first.setup.seats.into();
            let alone = |bot| vec![bot; seats];
            return Ok(Schedule {
                lineups: distinct(entrants.iter().map(alone)),
                seeds: games,
                games_each: games,
            });
        }
        let lineups = rotations(runner.lineup(entrants)?);
        let seeds = games.div_ceil(lineups.len() as u64);
        Ok(Schedule {
            games_each: seeds.saturating_mul(lineups.len() as u64),
            lineups,
            seeds,
        })
    }
}

pub fn run(
    runner: &Runner,
    entrants: &[Entrant],
    games: u64,
    json: bool,
    out: &mut impl Write,
) -> Result<()> {
    let table = play_all(runner, entrants, &Schedule::new(runner, entrants, games)?)?;
    match json {
        true => Ok(writeln!(out, "{}", serde_json::to_string(&table)?)?),
        false => table.print(out),
    }
}

fn play_all(runner: &Runner, entrants: &[Entrant], schedule: &Schedule) -> Result<Table> {
    let setup = runner.series.first.setup;
    let (per_seed, games) = (schedule.lineups.len() as u64, schedule.games_each);
    let total = schedule.seeds.saturating_mul(per_seed);
    let totals_of = |bot: &Entrant| Totals {
        bot: bot.name.clone(),
        ..Totals::default()
    };
    let mut totals: Vec<Totals> = distinct(entrants.iter())
        .into_iter()
        .map(totals_of)
        .collect();
    let rival_seats = if runner.series.has_rivals() {
        setup.seats
    } else {
        0
    };
    let mut seat_wins = vec![0.0; rival_seats.into()];

    let progress = progress_bar(total);
    let play = |index| {
        let lineup = &schedule.lineups[(index % per_seed) as usize];
        runner.play(index / per_seed, lineup, false)
    };
    runner.in_order(total, play, |report| {
        progress.suspend(|| report.announce_forfeits(None))?;
        progress.inc(1);
        for bot in &mut totals {
            bot.add(&report, progress.position().is_multiple_of(per_seed));
        }
        for (seat, wins) in seat_wins.iter_mut().enumerate() {
            *wins += win_share(&report, seat) / games as f64;
        }
        Ok(())
    })?;
    progress.finish_and_clear();

    let mut bots: Vec<Row> = totals.into_iter().map(|bot| bot.into_row(games)).collect();
    bots.sort_by(|one, other| {
        let by_wins = other.wins.mean.total_cmp(&one.wins.mean);
        by_wins.then(other.score.mean.total_cmp(&one.score.mean))
    });
    Ok(Table {
        rules: setup.rules.to_string(),
        games,
        bots,
        seat_wins,
    })
}

fn distinct<T: PartialEq>(items: impl Iterator<Item = T>) -> Vec<T> {
    items.fold(Vec::new(), |mut kept, item| {
        if !kept.contains(&item) {
            kept.push(item);
        }
        kept
    })
}

/// A repeated line-up would repeat its game exactly, and be counted as fresh evidence.
fn rotations(mut lineup: Vec<&Entrant>) -> Vec<Vec<&Entrant>> {
    distinct((0..lineup.len()).map(|_| {
        let current = lineup.clone();
        lineup.rotate_right(1);
        current
    }))
}

fn win_share(report: &Report, seat: usize) -> f64 {
    let winners = report.players.iter().filter(|player| player.won).count();
    f64::from(report.players[seat].won) / winners.max(1) as f64
}

impl Totals {
    fn add(&mut self, report: &Report, ends_seed: bool) {
        for (seat, player) in report.players.iter().enumerate() {
            if player.bot == self.bot {
                self.wins += win_share(report, seat);
                self.seats_played += 1.0;
                self.deaths += f64::from(player.deaths);
                self.levels += f64::from(report.levels);
                self.forfeits += u64::from(player.forfeit.is_some());
                if let Some(time) = player.time_used {
                    *self.seconds_used.get_or_insert(0.0) += time.as_secs_f64();
                }
                self.seed_scores.add(player.score.into());
            }
        }
        if ends_seed {
            self.scores
                .add(std::mem::take(&mut self.seed_scores).mean());
        }
    }

    fn into_row(self, games: u64) -> Row {
        Row {
            bot: self.bot,
            wins: Estimate::share(self.wins.min(games as f64), games as f64),
            score: self.scores.estimate(),
            deaths: self.deaths / self.seats_played,
            levels: self.levels / self.seats_played,
            forfeits: self.forfeits,
            seconds_used: self.seconds_used.map(|seconds| seconds / self.seats_played),
        }
    }
}

impl Row {
    fn cells(&self) -> [String; 7] {
        let Row { wins, score, .. } = self;
        let [mean, low, high] = [wins.mean, wins.low, wins.high].map(|share| 100.0 * share);
        [
            self.bot.clone(),
            format!("{mean:.1}% ({low:.1}-{high:.1}%)"),
            match score.high - score.mean {
                reach if reach.is_finite() => format!("{:.0} ± {reach:.0}", score.mean),
                _ => format!("{:.0}", score.mean),
            },
            format!("{:.1}", self.deaths),
            format!("{:.1}", self.levels),
            self.forfeits.to_string(),
            self.seconds_used
                .map_or(String::new(), |seconds| format!("{seconds:.2}")),
        ]
    }
}

impl Table {
    fn print(&self, out: &mut impl Write) -> Result<()> {
        let Table { rules, games, .. } = self;
        writeln!(
            out,
            "{rules}: {games} games each, with 95% confidence intervals\n"
        )?;
        let heads = [
            "bot", "wins", "score", "deaths", "levels", "forfeits", "seconds",
        ];
        writeln!(out, "{}", table(heads, self.bots.iter().map(Row::cells)))?;
        if !self.seat_wins.is_empty() {
            let shares: Vec<String> = self
                .seat_wins
                .iter()
                .map(|share| format!("{:.1}%", 100.0 * share))
                .collect();
            writeln!(out, "\nwins by seat: {}", shares.join(" "))?;
        }
        Ok(())
    }
}
