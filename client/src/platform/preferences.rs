//! What a player chose, kept between runs: a file natively, local storage in a browser.
//!
//! Saving never loses anything. Fields that this version does not know are written back as they
//! were, and text that it cannot read is set aside under another name first.

use serde::{Deserialize, Serialize};
use serde_json::{Map, Value};

use super::machine::storage;

const FORMAT_VERSION: u32 = 1;
const KEY: &str = "preferences";
const UNREADABLE_KEY: &str = "preferences-unreadable";

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Preferences {
    pub name: Option<String>,
    pub muted: bool,
    pub reduced_flashing: bool,
    version: u32,
    #[serde(flatten)]
    unknown: Map<String, Value>,
}

impl Preferences {
    pub fn load() -> Self {
        let Some(text) = storage::read(KEY) else {
            return Self::default();
        };
        serde_json::from_str(&text).unwrap_or_else(|_| {
            storage::write(UNREADABLE_KEY, &text);
            Self::default()
        })
    }

    pub fn save(&self) {
        storage::write(KEY, &self.to_text());
    }

    fn to_text(&self) -> String {
        let stamped = Self {
            version: self.version.max(FORMAT_VERSION),
            ..self.clone()
        };
        serde_json::to_string(&stamped).expect("preferences are plain data")
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_later_versions_choices_survive_saving() {
        let later = r#"{"version":7,"name":"Zoé","theme":"dusk"}"#;
        let mut preferences: Preferences = serde_json::from_str(later).unwrap();
        preferences.muted = true;
        let saved: Value = serde_json::from_str(&preferences.to_text()).unwrap();
        assert_eq!(saved["version"], 7);
        assert_eq!(saved["name"], "Zoé");
        assert_eq!(saved["theme"], "dusk");
        assert_eq!(saved["muted"], true);
    }
}
