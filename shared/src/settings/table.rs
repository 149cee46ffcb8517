//! Score tables: which games are alike enough to be ranked together.

use std::fmt;
use std::str::FromStr;

use serde::{Deserialize, Serialize};

use crate::game::RuleSet;

/// The games whose scores can be ranked against each other, such as `party` or `classic-solo`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Table {
    pub rules: RuleSet,
    pub solo: bool,
}

/// The setting that keeps a game out of every table.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, strum::Display)]
#[serde(rename_all = "snake_case")]
#[strum(serialize_all = "snake_case")]
pub enum Unranked {
    Maze,
    Seats,
    Bots,
    Seed,
    RoundSeconds,
    Teams,
    Difficulty,
    Pickups,
}

impl Table {
    const SOLO_SUFFIX: &str = "-solo";
}

impl fmt::Display for Table {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let suffix = if self.solo { Table::SOLO_SUFFIX } else { "" };
        write!(f, "{}{suffix}", self.rules)
    }
}

impl FromStr for Table {
    type Err = strum::ParseError;

    fn from_str(name: &str) -> Result<Table, strum::ParseError> {
        let solo_rules = name.strip_suffix(Table::SOLO_SUFFIX);
        Ok(Table {
            rules: solo_rules.unwrap_or(name).parse()?,
            solo: solo_rules.is_some(),
        })
    }
}
