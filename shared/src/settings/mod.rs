//! The choices that make a game, checked once for the command line, HTTP and the host's screen.

mod table;
#[cfg(test)]
mod tests;

use std::str::FromStr;
use std::sync::Arc;

use serde::{Deserialize, Serialize};

pub use self::table::{Table, Unranked};
use crate::bot::BotKind;
use crate::game::rules::Progress;
use crate::game::{Board, BoardError, Difficulty, Options, RuleSet, Setup};
use crate::maze::{MazeError, MazeSource, MazeSpec, SpecError};
use crate::units::{MAX_SEATS, Seat, seconds};

pub const MAX_WINS_NEEDED: u8 = 99;

const DEFAULT_SEATS: Seat = 4;

/// A game as somebody asks for it. Nothing here can name a file or a command.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct GameRequest {
    pub rules: Option<String>,
    pub maze: Option<String>,
    pub maze_text: Option<String>,
    pub seats: Option<u64>,
    /// Repeated over the seats.
    pub bots: Option<Vec<String>>,
    pub seed: Option<u64>,
    /// 0 is the rules' own length.
    pub round_seconds: Option<u64>,
    /// 0 is no match.
    pub wins_needed: Option<u64>,
    /// 0 is none.
    pub teams: Option<u64>,
    pub difficulty: Option<String>,
    pub pickups: Option<bool>,
}

/// A game that can be played. It is stored as a request, and checked again when it is read.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(try_from = "GameRequest", into = "GameRequest")]
pub struct Settings {
    pub rules: RuleSet,
    pub maze: MazeSource,
    pub seats: Seat,
    /// Repeated over the seats; never empty.
    pub bots: Vec<BotKind>,
    /// The first round's seed, if it was chosen. Each later round's is one more.
    pub seed: Option<u64>,
    /// The first to win this many rounds is champion. With 0 there is no match.
    pub wins_needed: u8,
    pub options: Options,
}

#[derive(Debug, thiserror::Error)]
pub enum SettingsError {
    #[error("unknown {what} {name:?}: choose from {choices}")]
    Unknown {
        what: &'static str,
        name: String,
        choices: String,
    },
    #[error("give either maze or maze_text, not both")]
    TwoMazes,
    #[error("at most {MAX_SEATS} bots can be listed")]
    TooManyBots,
    #[error("wins_needed is from 1 to {MAX_WINS_NEEDED}, or 0 for no match")]
    WinsNeeded,
    #[error("{field} is only for rules with rivals, and {rules} has none")]
    NeedsRivals { field: &'static str, rules: RuleSet },
    #[error(transparent)]
    MazeName(#[from] SpecError),
    #[error(transparent)]
    Maze(#[from] MazeError),
    #[error(transparent)]
    Board(#[from] BoardError),
}

impl Settings {
    /// The default game of a rule set.
    pub fn new(rules: RuleSet) -> Settings {
        Settings {
            rules,
            maze: MazeSource::Named(rules.rules().default_maze),
            seats: DEFAULT_SEATS,
            bots: vec![BotKind::default()],
            seed: None,
            wins_needed: 0,
            options: Options::default(),
        }
    }

    pub fn from_request(request: &GameRequest) -> Result<Settings, SettingsError> {
        Settings::new(RuleSet::default()).changed(request)
    }

    /// These settings with what `request` names changed. What it omits stays, as far as it can:
    /// the number of seats gives way to the rules, the teams and the room in the maze.
    pub fn changed(&self, request: &GameRequest) -> Result<Settings, SettingsError> {
        let mut settings = match &request.rules {
            Some(name) => self.under(parse_name("rules", name, RuleSet::ALL)?),
            None => self.clone(),
        };
        settings.seed = request.seed.or(self.seed);
        match (&request.maze, &request.maze_text) {
            (Some(_), Some(_)) => return Err(SettingsError::TwoMazes),
            (Some(name), None) => settings.maze = MazeSource::Named(name.parse::<MazeSpec>()?),
            (None, Some(text)) => settings.maze = MazeSource::Custom(Arc::new(text.parse()?)),
            (None, None) => {}
        }
        match request.bots.as_deref().unwrap_or_default() {
            [] => {}
            names if names.len() > MAX_SEATS.into() => return Err(SettingsError::TooManyBots),
            names => {
                let kinds = names
                    .iter()
                    .map(|name| parse_name("bot", name, BotKind::ALL));
                settings.bots = kinds.collect::<Result<_, _>>()?;
            }
        }
        settings.take_options(request)?;
        match request.seats {
            Some(seats) => settings.seats = settings.rules.check_seats(seats)?,
            None => settings.fit_seats(),
        }
        settings.board(settings.seed.unwrap_or(0), false)?;
        Ok(settings)
    }

    /// The same choices under other rules, without those that mean nothing there.
    fn under(&self, rules: RuleSet) -> Settings {
        let (mut settings, usual) = (
            Settings {
                rules,
                ..self.clone()
            },
            Settings::new(rules),
        );
        if self.maze == Settings::new(self.rules).maze {
            settings.maze = usual.maze;
        }
        if rules.rules().rivalry.is_none() {
            settings.wins_needed = 0;
            settings.options = Options {
                difficulty: self.options.difficulty,
                ..usual.options
            };
        }
        settings
    }

    fn take_options(&mut self, request: &GameRequest) -> Result<(), SettingsError> {
        let (rules, options) = (self.rules, &mut self.options);
        if let Some(name) = &request.difficulty {
            options.difficulty = parse_name("difficulty", name, Difficulty::ALL)?;
        }
        if rules.rules().rivalry.is_none() {
            let asked = [
                ("round_seconds", request.round_seconds),
                ("wins_needed", request.wins_needed),
                ("teams", request.teams),
                ("pickups", request.pickups.map(u64::from)),
            ];
            let needless = asked.into_iter().find(|(_, value)| value.unwrap_or(0) > 0);
            return needless.map_or(Ok(()), |(field, _)| {
                Err(SettingsError::NeedsRivals { field, rules })
            });
        }
        if let Some(length) = request.round_seconds {
            let length = length.try_into().or(Err(BoardError::RoundSeconds))?;
            options.round_seconds = (length > 0).then_some(length);
        }
        if let Some(teams) = request.teams {
            options.teams = teams.try_into().or(Err(BoardError::Teams))?;
        }
        if let Some(wins) = request.wins_needed {
            let wins = u8::try_from(wins)
                .ok()
                .filter(|&wins| wins <= MAX_WINS_NEEDED);
            self.wins_needed = wins.ok_or(SettingsError::WinsNeeded)?;
        }
        options.pickups = request.pickups.unwrap_or(options.pickups);
        Ok(())
    }

    /// Takes the nearest number of seats that can be played, fewer only if no more will do.
    fn fit_seats(&mut self) {
        let (wanted, team_count) = (self.seats, self.options.teams.max(1));
        let allowed = self.rules.rules().seats.clone();
        let even = allowed.filter(|seats| seats.is_multiple_of(team_count));
        let next_up = even.clone().find(|&seats| seats >= wanted);
        for seats in next_up
            .into_iter()
            .chain(even.rev().filter(|&seats| seats < wanted))
        {
            self.seats = seats;
            if !matches!(
                self.board(self.seed.unwrap_or(0), false),
                Err(BoardError::Maze(_))
            ) {
                return;
            }
        }
    }

    /// The request that asks for exactly these settings.
    pub fn to_request(&self) -> GameRequest {
        let has_rivals = self.rules.rules().rivalry.is_some();
        let (maze, maze_text) = match &self.maze {
            MazeSource::Named(spec) => (Some(spec.to_string()), None),
            MazeSource::Custom(maze) => (None, Some(maze.to_string())),
        };
        GameRequest {
            rules: Some(self.rules.to_string()),
            maze,
            maze_text,
            seats: Some(self.seats.into()),
            bots: Some(self.bots.iter().map(BotKind::to_string).collect()),
            seed: self.seed,
            round_seconds: has_rivals.then_some(self.options.round_seconds.unwrap_or(0).into()),
            wins_needed: has_rivals.then_some(self.wins_needed.into()),
            teams: has_rivals.then_some(self.options.teams.into()),
            difficulty: Some(self.options.difficulty.to_string()),
            pickups: has_rivals.then_some(self.options.pickups),
        }
    }

    /// The board of one round.
    pub fn board(&self, seed: u64, warmup: bool) -> Result<Board, BoardError> {
        let setup = Setup {
            warmup,
            options: self.options,
            ..Setup::new(self.rules, self.seats, seed)
        };
        Board::new(setup, self.maze.build(seed, self.seats.min(MAX_SEATS)))
    }

    pub fn bot_for(&self, seat: Seat) -> BotKind {
        self.bots[usize::from(seat) % self.bots.len()]
    }

    /// The table that scores made under these go into, or else the first setting in the way.
    pub fn table(&self) -> Result<Table, Unranked> {
        let (usual, options, solo) = (Settings::new(self.rules), self.options, self.seats == 1);
        let is_usual_length = |length: u16| matches!(self.rules.rules().progress, Progress::Timed(schedule) if schedule.round_ticks == seconds(length.into()));
        let checks = [
            (self.maze == usual.maze, Unranked::Maze),
            (solo || self.seats == usual.seats, Unranked::Seats),
            (
                solo || self.bots.iter().all(|&bot| bot == BotKind::default()),
                Unranked::Bots,
            ),
            (self.seed.is_none(), Unranked::Seed),
            (
                options.round_seconds.is_none_or(is_usual_length),
                Unranked::RoundSeconds,
            ),
            (options.teams == 0, Unranked::Teams),
            (
                options.difficulty == usual.options.difficulty,
                Unranked::Difficulty,
            ),
            (options.pickups, Unranked::Pickups),
        ];
        match checks.into_iter().find(|&(is_usual, _)| !is_usual) {
            Some((_, setting)) => Err(setting),
            None => Ok(Table {
                rules: self.rules,
                solo,
            }),
        }
    }
}

impl TryFrom<GameRequest> for Settings {
    type Error = SettingsError;

    fn try_from(request: GameRequest) -> Result<Settings, SettingsError> {
        Settings::from_request(&request)
    }
}

impl From<Settings> for GameRequest {
    fn from(settings: Settings) -> GameRequest {
        settings.to_request()
    }
}

/// The rule set of this name, or with none the default.
pub fn parse_rules(name: Option<&str>) -> Result<RuleSet, SettingsError> {
    name.map_or(Ok(RuleSet::default()), |name| {
        parse_name("rules", name, RuleSet::ALL)
    })
}

/// Reads one of `choices` by its name.
pub fn parse_name<T: FromStr + ToString>(
    what: &'static str,
    name: &str,
    choices: &[T],
) -> Result<T, SettingsError> {
    const LONGEST_ECHO_CHARS: usize = 40;
    name.trim()
        .to_lowercase()
        .parse()
        .map_err(|_| SettingsError::Unknown {
            what,
            name: name.chars().take(LONGEST_ECHO_CHARS).collect(),
            choices: list_names(choices),
        })
}

/// The names of `choices`, for help and for errors.
pub fn list_names<T: ToString>(choices: &[T]) -> String {
    choices
        .iter()
        .map(T::to_string)
        .collect::<Vec<_>>()
        .join(", ")
}
