//! The file that lists a contest's entrants.

use std::collections::HashSet;
use std::path::Path;

use anyhow::{Context, Result, ensure};
use pacarena_shared::cli::read_file;
use serde::{Deserialize, Serialize};

use crate::program::entrant::Entrant;

const LARGEST_FILE_BYTES: u64 = 16 << 20;

#[derive(Debug, Deserialize, Serialize)]
#[serde(deny_unknown_fields)]
pub struct Roster {
    #[serde(default, rename = "bot")]
    bots: Vec<Entry>,
}

#[derive(Debug, Deserialize, Serialize)]
#[serde(deny_unknown_fields)]
struct Entry {
    name: String,
    run: String,
}

impl Roster {
    pub fn read(path: &Path) -> Result<Roster> {
        let bytes = read_file(path, LARGEST_FILE_BYTES)?;
        Roster::parse(&bytes).with_context(|| path.display().to_string())
    }

    fn parse(bytes: &[u8]) -> Result<Roster> {
        let (text, _, malformed) = encoding_rs::UTF_8.decode(bytes);
        ensure!(!malformed, "it is not UTF-8 text");
        toml::from_str(&text).map_err(|error| {
            let before = &text[..error.span().map_or(0, |span| span.start)];
            let line = 1 + before.matches('\n').count();
            let is_escape =
                error.message().contains("escape") || error.message().contains("unicode");
            let hint = if is_escape {
                " (put a path with backslashes in single quotes)"
            } else {
                ""
            };
            anyhow::anyhow!("line {line}: {}{hint}", error.message())
        })
    }

    pub fn entrants(&self) -> Result<Vec<Entrant>> {
        ensure!(
            self.bots.len() >= 2,
            "a roster needs at least two [[bot]] tables, each with a name and a run"
        );
        let mut names = HashSet::new();
        let entrant = |Entry { name, run }: &Entry| {
            let name = name.trim();
            ensure!(
                !name.is_empty() && !name.contains(char::is_control),
                "the name {name:?} is not one line of text"
            );
            ensure!(names.insert(name.to_owned()), "two bots are named {name:?}");
            let entrant = Entrant::parse(run).with_context(|| format!("the bot {name:?}"))?;
            Ok(entrant.named(name))
        };
        self.bots.iter().map(entrant).collect()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const TWO: &str = "[[bot]]\nname = 'Zoé'\nrun = 'ace'\n[[bot]]\nname = 'b'\nrun = 'exec:./b'\n";

    fn names(bytes: &[u8]) -> Result<Vec<String>> {
        let entrants = Roster::parse(bytes)?.entrants()?;
        Ok(entrants.into_iter().map(|entrant| entrant.name).collect())
    }

    #[test]
    fn a_roster_reads_the_same_however_an_editor_saved_it() {
        let windows = format!("\u{feff}{}", TWO.replace('\n', "\r\n"));
        let utf16: Vec<u8> = windows.encode_utf16().flat_map(u16::to_le_bytes).collect();
        for bytes in [TWO.as_bytes(), windows.as_bytes(), &utf16] {
            assert_eq!(names(bytes).unwrap(), ["Zoé", "b"]);
        }
    }

    #[test]
    fn a_bad_roster_names_its_fault() {
        for (text, cause) in [
            (String::new(), "at least two"),
            (TWO.replace("'b'", "' Zoé'"), "two bots are named \"Zoé\""),
            (TWO.replace("'b'", "''"), "not one line"),
            (
                TWO.replace("'ace'", "'acee'"),
                "the bot \"Zoé\": unknown bot",
            ),
            (
                TWO.replace("run = 'exec", "rum = 'exec"),
                "line 6: unknown field `rum`",
            ),
            (
                TWO.replace("'exec:./b'", r#""exec:C:\my\b.exe""#),
                "single quotes",
            ),
        ] {
            let message = format!("{:#}", names(text.as_bytes()).unwrap_err());
            assert!(message.contains(cause), "{message}");
        }
    }
}
