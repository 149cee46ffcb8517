//! The command line of `pacarena-sim`.

use std::io::{BufWriter, Write, stdout};
use std::num::{NonZeroU8, NonZeroU64, NonZeroUsize};
use std::path::PathBuf;

use anyhow::{Context, Result};
use clap::{Args, Parser, Subcommand};
use pacarena_shared::bot::BotKind;
use pacarena_shared::game::Setup;
use pacarena_shared::maze::MazeSource;
use pacarena_shared::settings::{list_names, parse_rules};
use pacarena_shared::units::Seat;

use super::entrant::Entrant;
use super::game::Series;
use super::{play, replays, tournament};
use pacarena_shared::cli::{GameFlags, MAZE_FORMS, find_maze, read_replay};

const USUAL_RIVALS: u64 = 4;

/// Plays Pacarena without a window.
#[derive(Debug, Parser)]
#[command(name = "pacarena-sim", version)]
pub struct Cli {
    #[command(subcommand)]
    command: Command,
}

#[derive(Debug, Subcommand)]
enum Command {
    /// Play games and print a line for each
    Play {
        #[command(flatten)]
        game: SeriesFlags,
        /// How many games; each uses the next seed
        #[arg(long, default_value = "1")]
        games: NonZeroU64,
        /// Write a replay of each game into this folder
        #[arg(long, value_name = "DIR")]
        record: Option<PathBuf>,
    },
    /// Compare bots on the same seeds, with seats rotated
    Tournament {
        #[command(flatten)]
        game: SeriesFlags,
        /// How many games each bot plays, rounded up to whole rotations
        #[arg(long, default_value = "100")]
        games: NonZeroU64,
    },
    /// Print a maze as text, or say what is wrong with it
    Maze {
        #[arg(help = MAZE_FORMS)]
        maze: String,
        #[arg(long, default_value_t = 0)]
        seed: u64,
        /// The seats that a symmetric maze of no given size is made for
        #[arg(long, default_value_t = 1)]
        seats: Seat,
    },
    /// Re-run a replay's inputs and check them against what it recorded
    Verify { file: PathBuf },
}

#[derive(Debug, Args)]
#[command(mut_arg("seats", |seats| seats.help("[default: one for each bot]")))]
#[command(mut_arg("seed", |seed| seed.help("The first game's seed [default: 0]")))]
#[command(mut_arg("bots", |bots| bots.help(bots_help())))]
struct SeriesFlags {
    #[command(flatten)]
    flags: GameFlags,
    /// Count clearing this many levels as a win
    #[arg(long, default_value = "255")]
    max_levels: NonZeroU8,
    /// Games to play at once [default: one for each core]
    #[arg(long)]
    jobs: Option<NonZeroUsize>,
    /// Print JSON
    #[arg(long)]
    json: bool,
}

fn bots_help() -> String {
    let built_in = list_names(BotKind::ALL);
    format!("{built_in} or exec:COMMAND, repeated over the seats")
}

impl Cli {
    pub fn run(self) -> Result<()> {
        let out = &mut BufWriter::new(stdout());
        match self.command {
            Command::Play {
                game,
                games,
                record,
            } => {
                let series = game.series(&[BotKind::default()], false)?;
                play::run(&series, games.get(), record.as_deref(), game.json, out)?;
            }
            Command::Tournament { game, games } => {
                let series = game.series(BotKind::ALL, true)?;
                tournament::run(&series, games.get(), game.json, out)?;
            }
            Command::Maze { maze, seed, seats } => {
                write!(out, "{}", find_maze(&maze)?.build(seed, seats))?
            }
            Command::Verify { file } => {
                let verdict = replays::verify(read_replay(&file)?);
                writeln!(
                    out,
                    "{}",
                    verdict.with_context(|| file.display().to_string())?
                )?;
            }
        }
        Ok(out.flush()?)
    }
}

impl SeriesFlags {
    /// To `compare` them under rules for a team, the bots take turns rather than share a game.
    fn series(&self, default_bots: &[BotKind], compare: bool) -> Result<Series> {
        let rule_set = parse_rules(self.flags.rules.as_deref())?;
        let rules = rule_set.rules();
        let entrants = match &self.flags.bots {
            Some(list) => Entrant::parse_list(list)?,
            None => default_bots.iter().copied().map(Entrant::BuiltIn).collect(),
        };
        let take_turns = compare && rules.rivalry.is_none();
        let seats = rule_set.check_seats(self.flags.seats.unwrap_or(match entrants.len() {
            _ if take_turns => 1,
            1 if rules.rivalry.is_some() => USUAL_RIVALS,
            listed => listed as u64,
        }))?;
        let maze = self
            .flags
            .maze_source()?
            .unwrap_or(MazeSource::Named(rules.default_maze));
        let setup = Setup {
            max_levels: self.max_levels.get(),
            ..Setup::new(rule_set, seats, self.flags.seed.unwrap_or(0))
        };
        let jobs = self
            .jobs
            .map_or_else(std::thread::available_parallelism, Ok)?;
        Series::new(setup, maze, entrants, jobs)
    }
}
