//! The choices that make a game, checked once for the command line, HTTP and the host's screen.

use std::str::FromStr;
use std::sync::Arc;

use serde::{Deserialize, Serialize};

use crate::bot::BotKind;
use crate::game::{Board, BoardError, RuleSet, Setup};
use crate::maze::{MazeError, MazeSource, MazeSpec, SpecError};
use crate::units::{MAX_SEATS, Seat};

const DEFAULT_SEATS: Seat = 4;

/// A game as somebody asks for it. Nothing here can name a file or a command.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub struct GameRequest {
    pub rules: Option<String>,
    pub maze: Option<String>,
    pub maze_text: Option<String>,
    pub seats: Option<u64>,
    /// Repeated over the seats.
    pub bots: Option<Vec<String>>,
    pub seed: Option<u64>,
}

/// A game that can be played.
#[derive(Clone, Debug)]
pub struct Settings {
    pub rules: RuleSet,
    pub maze: MazeSource,
    pub seats: Seat,
    /// Repeated over the seats; never empty.
    pub bots: Vec<BotKind>,
    /// The first round's seed, if it was chosen. Each later round's is one more.
    pub seed: Option<u64>,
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
        let maze = MazeSource::Named(rules.rules().default_maze);
        Settings {
            rules,
            maze,
            seats: DEFAULT_SEATS,
            bots: vec![BotKind::default()],
            seed: None,
        }
    }

    pub fn from_request(request: &GameRequest) -> Result<Settings, SettingsError> {
        let rules = parse_rules(request.rules.as_deref())?;
        let mut settings = Settings {
            seed: request.seed,
            ..Settings::new(rules)
        };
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
                settings.bots = names
                    .iter()
                    .map(|name| parse_name("bot", name, BotKind::ALL))
                    .collect::<Result<_, _>>()?
            }
        }
        let fewest = *rules.rules().seats.start();
        match request.seats {
            Some(seats) => settings.seats = rules.check_seats(seats)?,
            // Nobody asked for four, so a small maze gets as many as it has room for.
            None => {
                while settings.seats > fewest && settings.board(0, false).is_err() {
                    settings.seats -= 1;
                }
            }
        }
        settings.board(settings.seed.unwrap_or(0), false)?;
        Ok(settings)
    }

    /// The board of one round.
    pub fn board(&self, seed: u64, warmup: bool) -> Result<Board, BoardError> {
        let setup = Setup {
            warmup,
            ..Setup::new(self.rules, self.seats, seed)
        };
        Board::new(setup, self.maze.build(seed, self.seats.min(MAX_SEATS)))
    }

    pub fn bot_for(&self, seat: Seat) -> BotKind {
        self.bots[usize::from(seat) % self.bots.len()]
    }

    /// Whether scores made under these can be ranked against other games of the rule set.
    pub fn is_default(&self) -> bool {
        let default = Settings::new(self.rules);
        matches!(self.maze, MazeSource::Named(spec) if spec == self.rules.rules().default_maze)
            && self.seats == default.seats
            && self.bots.iter().all(|&bot| bot == BotKind::default())
            && self.seed.is_none()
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
