//! The command line of `pacarena-sim`.

use std::fs::File;
use std::io::{BufWriter, Read, Write, stdout};
use std::num::{NonZeroU8, NonZeroU64, NonZeroUsize};
use std::path::{Path, PathBuf};
use std::sync::Arc;

use anyhow::{Context, Result, ensure};
use clap::{Args, Parser, Subcommand};
use pacarena_shared::bot::BotKind;
use pacarena_shared::game::{RuleSet, Setup};
use pacarena_shared::maze::{Maze, MazeSource, SpecError};
use pacarena_shared::replay::container::MAX_FILE_BYTES;
use pacarena_shared::settings::{list_names, parse_name};
use pacarena_shared::units::Seat;

use super::entrant::Entrant;
use super::game::Series;
use super::{play, replays, tournament};

/// Far more than the largest maze takes in any encoding.
const LARGEST_MAZE_FILE_BYTES: u64 = 1 << 20;
const USUAL_RIVALS: Seat = 4;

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
        game: GameArgs,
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
        game: GameArgs,
        /// How many games each bot plays, rounded up to whole rotations
        #[arg(long, default_value = "100")]
        games: NonZeroU64,
    },
    /// Print a maze as text, or say what is wrong with it
    Maze {
        /// standard, prim[:WxH], symmetric[:WxH] or a file's path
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
struct GameArgs {
    #[arg(long, help = list_names(RuleSet::ALL), default_value_t = RuleSet::default().to_string())]
    rules: String,
    /// standard, prim[:WxH], symmetric[:WxH] or a file's path [default: the rule set's own]
    #[arg(long)]
    maze: Option<String>,
    /// [default: one for each bot]
    #[arg(long)]
    seats: Option<Seat>,
    #[arg(long, value_name = "A,B,..")]
    #[arg(help = format!("{} or exec:COMMAND, repeated over the seats", list_names(BotKind::ALL)))]
    bots: Option<String>,
    /// The first game's seed
    #[arg(long, default_value_t = 0)]
    seed: u64,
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

impl Cli {
    pub fn run(self) -> Result<()> {
        let out = &mut BufWriter::new(stdout().lock());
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

impl GameArgs {
    /// In a `contest` under rules for a team, the bots take turns rather than share a game.
    fn series(&self, default_bots: &[BotKind], contest: bool) -> Result<Series> {
        let rule_set = parse_name("rules", &self.rules, RuleSet::ALL)?;
        let rules = rule_set.rules();
        let entrants = match &self.bots {
            Some(list) => Entrant::parse_list(list)?,
            None => default_bots.iter().copied().map(Entrant::BuiltIn).collect(),
        };
        let take_turns = contest && rules.rivalry.is_none();
        let seats = self.seats.unwrap_or(match entrants.len() {
            _ if take_turns => 1,
            1 if rules.rivalry.is_some() => USUAL_RIVALS,
            listed => listed.try_into().unwrap_or(Seat::MAX),
        });
        let maze = match &self.maze {
            Some(name) => find_maze(name)?,
            None => MazeSource::Named(rules.default_maze),
        };
        let setup = Setup {
            max_levels: self.max_levels.get(),
            ..Setup::new(rule_set, seats, self.seed)
        };
        let jobs = self
            .jobs
            .map_or_else(std::thread::available_parallelism, Ok)?;
        Series::new(setup, maze, entrants, jobs)
    }
}

/// A built-in maze by its name, or else a file by its path.
pub fn find_maze(name: &str) -> Result<MazeSource> {
    match name.parse() {
        Err(SpecError::UnknownName) => {}
        spec => return Ok(MazeSource::Named(spec?)),
    }
    let bytes = read_file(Path::new(name), LARGEST_MAZE_FILE_BYTES);
    let bytes = bytes.context("a maze is standard, prim[:WxH], symmetric[:WxH] or a file")?;
    let maze = Maze::from_file_bytes(&bytes).with_context(|| name.to_owned())?;
    Ok(MazeSource::Custom(Arc::new(maze)))
}

/// The bytes of a replay file, unless it is too large to be one.
pub fn read_replay(path: &Path) -> Result<Vec<u8>> {
    read_file(path, MAX_FILE_BYTES as u64)
}

fn read_file(path: &Path, most_bytes: u64) -> Result<Vec<u8>> {
    let mut bytes = Vec::new();
    let read = File::open(path).and_then(|file| file.take(most_bytes + 1).read_to_end(&mut bytes));
    let length = read.with_context(|| format!("cannot read {}", path.display()))?;
    ensure!(
        length as u64 <= most_bytes,
        "{} is over {most_bytes} bytes long",
        path.display()
    );
    Ok(bytes)
}
