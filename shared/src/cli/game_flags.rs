//! The flags that choose a game.

use anyhow::Result;
use clap::Args;
use clap::builder::BoolishValueParser;

use super::files::{MAZE_FORMS, find_maze};
use crate::bot::BotKind;
use crate::game::{Difficulty, RuleSet};
use crate::maze::MazeSource;
use crate::settings::{GameRequest, Settings, list_names};

#[derive(Clone, Debug, Default, Args)]
pub struct GameFlags {
    #[arg(long, help = format!("{} [default: {}]", list_names(RuleSet::ALL), RuleSet::default()))]
    pub rules: Option<String>,
    #[arg(long, help = format!("{MAZE_FORMS} [default: the rule set's own]"))]
    pub maze: Option<String>,
    /// How many play, bots included [default: 4]
    #[arg(long)]
    pub seats: Option<u64>,
    #[arg(long, value_name = "A,B,..")]
    #[arg(help = format!("{}, repeated over the seats", list_names(BotKind::ALL)))]
    pub bots: Option<String>,
    /// The first round's seed [default: random]
    #[arg(long)]
    pub seed: Option<u64>,
    #[arg(long)]
    #[arg(help = format!("{} [default: {}]", list_names(Difficulty::ALL), Difficulty::default()))]
    pub difficulty: Option<String>,
    /// How long a round of party or royale lasts [default: the rule set's own]
    #[arg(long, value_name = "SECONDS")]
    pub round_seconds: Option<u64>,
    /// In party or royale, the first to win this many rounds is champion
    #[arg(long, value_name = "N")]
    pub wins_needed: Option<u64>,
    /// Play party or royale in two to four teams
    #[arg(long, value_name = "N")]
    pub teams: Option<u64>,
    /// Whether party and royale have pick-ups [default: on]
    #[arg(long, value_name = "on|off", value_parser = BoolishValueParser::new())]
    #[arg(hide_possible_values = true)]
    pub pickups: Option<bool>,
}

impl GameFlags {
    /// What to ask a server for, if it can be played. A maze file goes as its text.
    pub fn request(self) -> Result<GameRequest> {
        let request = self.unchecked_request()?;
        Settings::from_request(&request)?;
        Ok(request)
    }

    pub fn settings(self) -> Result<Settings> {
        Ok(Settings::from_request(&self.unchecked_request()?)?)
    }

    fn unchecked_request(self) -> Result<GameRequest> {
        let (maze, maze_text) = match self.maze.as_deref().map(find_maze).transpose()? {
            None => (None, None),
            Some(MazeSource::Named(spec)) => (Some(spec.to_string()), None),
            Some(MazeSource::Custom(maze)) => (None, Some(maze.to_string())),
        };
        let names = |list: String| list.split(',').map(str::to_owned).collect();
        Ok(GameRequest {
            rules: self.rules,
            maze,
            maze_text,
            seats: self.seats,
            bots: self.bots.map(names),
            seed: self.seed,
            round_seconds: self.round_seconds,
            wins_needed: self.wins_needed,
            teams: self.teams,
            difficulty: self.difficulty,
            pickups: self.pickups,
        })
    }
}
