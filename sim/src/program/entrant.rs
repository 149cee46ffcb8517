//! Who plays a seat of a headless game: a built-in bot, or somebody's program.

use anyhow::{Context, Result};
use pacarena_shared::bot::BotKind;
use pacarena_shared::protocol::clean_name;
use pacarena_shared::settings::parse_name;

use crate::program::exec::split_words;

const EXEC_PREFIX: &str = "exec:";

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Entrant {
    /// Its name in reports: as it was typed, or as a roster gives it.
    pub name: String,
    /// Its name for other bots and in replays, which have no business knowing a command.
    pub public_name: String,
    pub kind: EntrantKind,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum EntrantKind {
    BuiltIn(BotKind),
    /// The words of a command. There is at least one.
    Program(Vec<String>),
}

impl Entrant {
    /// Reads `A,B,..`. A comma inside a command's quotes belongs to the command.
    pub fn parse_list(list: &str) -> Result<Vec<Entrant>> {
        let mut names: Vec<String> = Vec::new();
        for piece in list.split(',') {
            match names.last_mut() {
                Some(name) if split_words(name).is_err() => *name = format!("{name},{piece}"),
                _ => names.push(piece.to_owned()),
            }
        }
        names.iter().map(|name| Self::parse(name)).collect()
    }

    /// Reads the name of a built-in bot, or `exec:COMMAND`.
    pub fn parse(text: &str) -> Result<Entrant> {
        let text = text.trim();
        let Some(command) = text.strip_prefix(EXEC_PREFIX) else {
            return parse_name("bot", text, BotKind::ALL)
                .map(Entrant::from)
                .map_err(|error| anyhow::anyhow!("{error}, {EXEC_PREFIX}COMMAND"));
        };
        let words = split_words(command).with_context(|| text.to_owned())?;
        anyhow::ensure!(!words.is_empty(), "{EXEC_PREFIX} needs a command after it");
        Ok(Entrant {
            name: text.to_owned(),
            public_name: "exec".to_owned(),
            kind: EntrantKind::Program(words),
        })
    }

    pub fn named(self, name: &str) -> Entrant {
        Entrant {
            name: name.to_owned(),
            public_name: clean_name(name),
            kind: self.kind,
        }
    }

    pub fn built_in(&self) -> Option<BotKind> {
        match self.kind {
            EntrantKind::BuiltIn(kind) => Some(kind),
            EntrantKind::Program(_) => None,
        }
    }
}

impl From<BotKind> for Entrant {
    fn from(kind: BotKind) -> Entrant {
        Entrant {
            name: kind.to_string(),
            public_name: kind.to_string(),
            kind: EntrantKind::BuiltIn(kind),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_list_is_split_at_commas_outside_quotes() {
        let entrants = Entrant::parse_list("ace, exec:bot --weights '1,2' ,Greedy").unwrap();
        let names: Vec<&str> = entrants.iter().map(|entrant| &*entrant.name).collect();
        assert_eq!(names, ["ace", "exec:bot --weights '1,2'", "greedy"]);
    }

    #[test]
    fn bad_lists_are_refused() {
        for list in ["", "ace,", "acee", "exec:", "exec:bot 'open,ace"] {
            assert!(Entrant::parse_list(list).is_err(), "{list}");
        }
    }
}
