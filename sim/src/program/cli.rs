//! The command line of `pacarena-sim`.

use std::io::{BufWriter, Write, stdout};
use std::num::{NonZeroU8, NonZeroU64, NonZeroUsize};
use std::path::PathBuf;

use anyhow::{Context, Result, ensure};
use clap::{Args, Parser, Subcommand};
use pacarena_shared::bot::BotKind;
use pacarena_shared::cli::{GameFlags, MAZE_FORMS, find_maze, read_replay};
use pacarena_shared::game::TEAMS;
use pacarena_shared::settings::{list_names, parse_rules};
use pacarena_shared::units::Seat;

use crate::program::contest::{Contest, Roster};
use crate::program::entrant::Entrant;
use crate::program::exec::{self, TimeBank};
use crate::program::play::Play;
use crate::program::runner::Runner;
use crate::program::{join, replays, tournament};
use crate::series::Series;

const USUAL_RIVALS: usize = 4;
const USUAL_TEAM_SIZE: u64 = 2;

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
    Play(PlayFlags),
    /// Compare a few bots on the same seeds, with seats rotated
    Tournament(TournamentFlags),
    /// Rate a roster of any size, with a page of standings and replays
    Contest(ContestFlags),
    /// Seat a bot in a live room
    Join(JoinFlags),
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
    /// Print a replay as JSON lines: the maze, then a view for every second tick
    Export { file: PathBuf },
}

#[derive(Debug, Args)]
struct PlayFlags {
    #[command(flatten)]
    series: SeriesFlags,
    /// How many games; each uses the next seed
    #[arg(long, default_value = "1", conflicts_with = "wins_needed")]
    games: NonZeroU64,
    /// Add a replay of each game to this folder
    #[arg(long, value_name = "DIR")]
    record: Option<PathBuf>,
}

#[derive(Debug, Args)]
#[command(mut_arg("wins_needed", |wins| wins.hide(true)))]
struct TournamentFlags {
    #[command(flatten)]
    series: SeriesFlags,
    /// How many games each bot plays, rounded up to whole rotations
    #[arg(long, default_value = "100")]
    games: NonZeroU64,
}

#[derive(Debug, Args)]
#[command(mut_arg("bots", |bots| bots.hide(true)))]
#[command(mut_arg("wins_needed", |wins| wins.hide(true)))]
#[command(mut_arg("seats", |seats| seats.help("[default: 4 among rivals, or else 1]")))]
struct ContestFlags {
    /// A TOML file with a name and a run for each bot. Its commands run with your rights
    roster: PathBuf,
    #[command(flatten)]
    series: SeriesFlags,
    /// How many games each entrant plays, rounded up to whole rotations
    #[arg(long, default_value = "20")]
    games: NonZeroU64,
    /// Keep the page and the replays in this folder, and resume from it
    #[arg(long, value_name = "DIR")]
    out: Option<PathBuf>,
}

#[derive(Debug, Args)]
struct JoinFlags {
    /// The room's link
    link: String,
    #[arg(long, help = bot_forms())]
    bot: String,
    /// The name that the room shows [default: the bot's]
    #[arg(long)]
    name: Option<String>,
    /// Leave after this many rounds [default: stay]
    #[arg(long)]
    rounds: Option<NonZeroU64>,
}

#[derive(Debug, Args)]
#[command(mut_arg("seats", |seats| seats.help("[default: one for each bot]")))]
#[command(mut_arg("seed", |seed| seed.help("The first game's seed [default: 0]")))]
#[command(mut_arg("bots", |bots| bots.help(format!("{}, repeated over the seats", bot_forms()))))]
struct SeriesFlags {
    #[command(flatten)]
    game: GameFlags,
    /// Count clearing this many levels as a win
    #[arg(long, default_value = "255")]
    max_levels: NonZeroU8,
    /// What an exec: bot may spend in a game beyond 50 ms on each view, or off
    #[arg(long, value_name = "SECONDS", default_value = "15")]
    time_bank: TimeBank,
    /// Games to play at once [default: one for each core]
    #[arg(long)]
    jobs: Option<NonZeroUsize>,
    /// Print JSON
    #[arg(long)]
    json: bool,
}

fn bot_forms() -> String {
    format!("{} or exec:COMMAND", list_names(BotKind::ALL))
}

impl Cli {
    pub fn run(self) -> Result<()> {
        let out = &mut BufWriter::new(stdout());
        match self.command {
            Command::Play(flags) => flags.run(out)?,
            Command::Tournament(flags) => flags.run(out)?,
            Command::Contest(flags) => flags.run(out)?,
            Command::Join(flags) => flags.run(out)?,
            Command::Maze { maze, seed, seats } => {
                write!(out, "{}", find_maze(&maze)?.build(seed, seats))?
            }
            Command::Verify { file } => {
                let verdict = replays::verify(read_replay(&file)?);
                let verdict = verdict.with_context(|| file.display().to_string())?;
                writeln!(out, "{verdict}")?;
            }
            Command::Export { file } => {
                let exported = replays::export(read_replay(&file)?, out);
                exported.with_context(|| file.display().to_string())?;
            }
        }
        Ok(out.flush()?)
    }
}

impl PlayFlags {
    fn run(mut self, out: &mut (impl Write + Send)) -> Result<()> {
        let entrants = self.series.take_entrants(&[BotKind::default()])?;
        let (json, wins_needed) = (self.series.json, self.series.game.wins_needed);
        let runner = self.series.runner(entrants.len(), entrants.len())?;
        let play = Play {
            runner: &runner,
            lineup: runner.lineup(&entrants)?,
            folder: self.record.as_deref(),
            json,
        };
        match wins_needed {
            None | Some(0) => play.run_games(self.games.get(), out),
            Some(wins) => play.run_match(wins.try_into()?, out),
        }
    }
}

impl TournamentFlags {
    fn run(mut self, out: &mut impl Write) -> Result<()> {
        self.series.refuse_match()?;
        let entrants = self.series.take_entrants(BotKind::ALL)?;
        let json = self.series.json;
        let runner = self.series.runner(entrants.len(), 1)?;
        tournament::run(&runner, &entrants, self.games.get(), json, out)
    }
}

impl ContestFlags {
    fn run(self, out: &mut impl Write) -> Result<()> {
        ensure!(
            self.series.game.bots.is_none(),
            "a contest's bots are those of its roster"
        );
        self.series.refuse_match()?;
        let (roster, json) = (Roster::read(&self.roster)?, self.series.json);
        let entrants = roster
            .entrants()
            .with_context(|| self.roster.display().to_string())?;
        let runner = self.series.runner(entrants.len().min(USUAL_RIVALS), 1)?;
        Contest::new(&runner, &roster, self.games.get())?.run(self.out.as_deref(), json, out)
    }
}

impl JoinFlags {
    fn run(self, out: &mut impl Write) -> Result<()> {
        let mut entrant = Entrant::parse(&self.bot)?;
        if let Some(name) = &self.name {
            entrant = entrant.named(name);
        }
        let rounds = self.rounds.map_or(u64::MAX, NonZeroU64::get);
        join::run(&self.link, &entrant, rounds, out)
    }
}

impl SeriesFlags {
    fn refuse_match(&self) -> Result<()> {
        ensure!(
            self.game.wins_needed.is_none(),
            "--wins-needed is for `play`; here, use --games"
        );
        Ok(())
    }

    fn take_entrants(&mut self, default: &[BotKind]) -> Result<Vec<Entrant>> {
        match self.game.bots.take() {
            Some(list) => Entrant::parse_list(&list),
            None => Ok(default.iter().copied().map(Entrant::from).collect()),
        }
    }

    /// Unless the flags say otherwise, there are seats for so many `rivals`, or so many
    /// `team_mates` under rules for one team. A lone rival gets a room's usual company.
    fn runner(mut self, rivals: usize, team_mates: usize) -> Result<Runner> {
        let rules = parse_rules(self.game.rules.as_deref())?.rules();
        let teams = self
            .game
            .teams
            .filter(|&teams| u8::try_from(teams).is_ok_and(|teams| TEAMS.contains(&teams)))
            .unwrap_or(0);
        let seats = match rules.rivalry {
            None => Some(team_mates as u64),
            Some(_) if rivals == 1 => None,
            Some(_) if teams == 0 => Some(rivals as u64),
            Some(_) => Some(
                (rivals as u64)
                    .max(teams * USUAL_TEAM_SIZE)
                    .next_multiple_of(teams),
            ),
        };
        self.game.seats = self.game.seats.or(seats);
        exec::end_all_on_signal()?;
        Ok(Runner {
            series: Series::new(&self.game.settings()?, self.max_levels.get())?,
            bank: self.time_bank,
            jobs: self
                .jobs
                .map_or_else(std::thread::available_parallelism, Ok)?,
        })
    }
}
