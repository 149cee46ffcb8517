//! The flags that choose a game.

use crate::bot::BotKind;
use crate::game::RuleSet;
use crate::maze::MazeSource;
use crate::settings::{GameRequest, Settings, list_names};
use anyhow::Result;
use clap::Args;

use super::files::{MAZE_FORMS, find_maze};

#[derive(Debug, Args)]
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
}

impl GameFlags {
    pub fn maze_source(&self) -> Result<Option<MazeSource>> {
        self.maze.as_deref().map(find_maze).transpose()
    }

    /// What to ask a server for, if it can be played. A maze file goes as its text.
    pub fn request(self) -> Result<GameRequest> {
        let (maze, maze_text) = match self.maze_source()? {
            None => (None, None),
            Some(MazeSource::Named(spec)) => (Some(spec.to_string()), None),
            Some(MazeSource::Custom(maze)) => (None, Some(maze.to_string())),
        };
        let names = |list: String| list.split(',').map(str::to_owned).collect();
        let request = GameRequest {
            rules: self.rules,
            maze,
            maze_text,
            seats: self.seats,
            bots: self.bots.map(names),
            seed: self.seed,
            ..GameRequest::default()
        };
        Settings::from_request(&request)?;
        Ok(request)
    }
}
