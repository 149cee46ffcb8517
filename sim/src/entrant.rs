//! Who plays a seat of a headless game: a built-in bot, or somebody's program.

use std::fmt;

use anyhow::{Context, Result};
use pacarena_shared::bot::BotKind;
use pacarena_shared::settings::parse_name;

const EXEC_PREFIX: &str = "exec:";

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Entrant {
    BuiltIn(BotKind),
    /// A command as it was typed, and its words. There is at least one.
    Program {
        command: String,
        words: Vec<String>,
    },
}

impl Entrant {
    /// Reads `A,B,..`. A comma inside a command's quotes belongs to the command.
    pub fn parse_list(list: &str) -> Result<Vec<Entrant>> {
        let mut names: Vec<String> = Vec::new();
        for piece in list.split(',') {
            match names.last_mut() {
                Some(name) if shell_words::split(name).is_err() => {
                    *name = format!("{name},{piece}")
                }
                _ => names.push(piece.to_owned()),
            }
        }
        names.iter().map(|name| Self::parse(name.trim())).collect()
    }

    pub fn built_in(&self) -> Option<BotKind> {
        match self {
            Self::BuiltIn(kind) => Some(*kind),
            Self::Program { .. } => None,
        }
    }

    /// Its name for other bots and in replays, which have no business knowing the command.
    pub fn public_name(&self) -> String {
        self.built_in()
            .map_or("exec".to_owned(), |kind| kind.to_string())
    }

    fn parse(name: &str) -> Result<Entrant> {
        let Some(command) = name.strip_prefix(EXEC_PREFIX) else {
            let kind = parse_name("bot", name, BotKind::ALL);
            return Ok(Self::BuiltIn(kind.map_err(|error| {
                anyhow::anyhow!("{error}, {EXEC_PREFIX}COMMAND")
            })?));
        };
        let words = shell_words::split(command).with_context(|| name.to_owned())?;
        anyhow::ensure!(!words.is_empty(), "{EXEC_PREFIX} needs a command after it");
        Ok(Self::Program {
            command: command.to_owned(),
            words,
        })
    }
}

impl fmt::Display for Entrant {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::BuiltIn(kind) => kind.fmt(f),
            Self::Program { command, .. } => write!(f, "{EXEC_PREFIX}{command}"),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_list_is_split_at_commas_outside_quotes() {
        let entrants = Entrant::parse_list("ace, exec:bot --weights '1,2' ,Greedy").unwrap();
        let names: Vec<String> = entrants.iter().map(Entrant::to_string).collect();
        assert_eq!(names, ["ace", "exec:bot --weights '1,2'", "greedy"]);
    }

    #[test]
    fn bad_lists_are_refused() {
        for list in ["", "ace,", "acee", "exec:", "exec:bot 'open,ace"] {
            assert!(Entrant::parse_list(list).is_err(), "{list}");
        }
    }
}
