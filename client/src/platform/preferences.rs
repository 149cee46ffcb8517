//! What a player chose, kept between runs: a file natively, local storage in a browser.
//!
//! Saving never loses anything. It writes only the fields that this program changed, so another
//! tab's or a later version's choices stay, and text that it cannot read is set aside first.

use serde::{Deserialize, Serialize};
use serde_json::{Map, Value};

use super::keys::Bindings;
use super::machine::storage;

const FORMAT_VERSION: u32 = 1;
const KEY: &str = "preferences";
const UNREADABLE_KEY: &str = "preferences-unreadable";

type Fields = Map<String, Value>;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Preferences {
    pub name: Option<String>,
    /// A language tag. With none, the system's language is used.
    pub language: Option<String>,
    pub large_text: bool,
    pub reduced_flashing: bool,
    pub muted: bool,
    /// From 0 to 100, as is the next.
    pub music_volume: u8,
    pub effects_volume: u8,
    pub keys: Bindings,
    pub on_screen_pad: bool,
    pub tutorial_offered: bool,
    /// Keeps rooms' codes off the screen, for streaming.
    pub hide_code: bool,
    /// Where the native client makes its rooms, if not on this machine.
    pub server: Option<String>,
    /// The fields as they were last loaded or saved. Preferences that were never loaded have none.
    #[serde(skip)]
    stored: Option<Fields>,
}

impl Default for Preferences {
    fn default() -> Self {
        Self {
            name: None,
            language: None,
            large_text: false,
            reduced_flashing: false,
            muted: false,
            music_volume: 60,
            effects_volume: 80,
            keys: Bindings::default(),
            on_screen_pad: false,
            tutorial_offered: false,
            hide_code: false,
            server: None,
            stored: None,
        }
    }
}

impl Preferences {
    pub fn load() -> Self {
        Self::from_text(&readable_text()).unwrap_or_default()
    }

    /// Stores what has changed. Preferences that did not come from [`load`](Self::load) are kept
    /// in memory only.
    pub fn save(&mut self) {
        if self.stored.is_some() {
            storage::write(KEY, &self.merge_into(&readable_text()));
        }
    }

    fn from_text(text: &str) -> Option<Self> {
        let mut preferences: Self = serde_json::from_slice(text.as_bytes()).ok()?;
        preferences.stored = Some(preferences.fields());
        Some(preferences)
    }

    fn merge_into(&mut self, text: &str) -> String {
        let mut merged: Fields = serde_json::from_slice(text.as_bytes()).unwrap_or_default();
        let (before, now) = (self.stored.take().unwrap_or_default(), self.fields());
        for (name, value) in &now {
            if before.get(name) != Some(value) {
                merged.insert(name.clone(), value.clone());
            }
        }
        if !merged.contains_key("version") {
            merged.insert("version".to_owned(), FORMAT_VERSION.into());
        }
        self.stored = Some(now);
        serde_json::to_string(&merged).expect("preferences are plain data")
    }

    fn fields(&self) -> Fields {
        let text = serde_json::to_vec(self).expect("preferences are plain data");
        serde_json::from_slice(&text).expect("preferences are an object")
    }
}

fn readable_text() -> String {
    match storage::read(KEY) {
        Some(text) if Preferences::from_text(&text).is_some() => return text,
        Some(text) => storage::write(UNREADABLE_KEY, &text),
        None => {}
    }
    "{}".to_owned()
}

#[cfg(test)]
mod tests {
    use super::*;

    const FROM_0_1: &str = include_str!("fixtures/preferences-0.1.json");

    #[test]
    fn the_preferences_of_0_1_open_whole() {
        let mut preferences = Preferences::from_text(FROM_0_1).unwrap();
        assert_eq!(preferences.name.as_deref(), Some("Zoé 李"));
        assert!(preferences.muted && preferences.reduced_flashing);
        assert_eq!(preferences.keys, Bindings::default());
        let parse = |text: &str| serde_json::from_str::<Value>(text).unwrap();
        assert_eq!(parse(&preferences.merge_into(FROM_0_1)), parse(FROM_0_1));
    }

    #[test]
    fn a_later_versions_choices_survive_saving() {
        let later = r#"{"version":7,"name":"Zoé","theme":"dusk"}"#;
        let mut preferences = Preferences::from_text(later).unwrap();
        preferences.muted = true;
        assert_eq!(
            preferences.merge_into(later),
            r#"{"muted":true,"name":"Zoé","theme":"dusk","version":7}"#
        );
    }

    #[test]
    fn an_older_tab_keeps_what_a_newer_one_chose() {
        let [mut older, mut newer] =
            [FROM_0_1; 2].map(|text| Preferences::from_text(text).unwrap());
        newer.name = Some("Ada".to_owned());
        let stored = newer.merge_into(FROM_0_1);
        older.muted = false;
        let stored = older.merge_into(&stored);
        newer.large_text = true;
        let both = Preferences::from_text(&newer.merge_into(&stored)).unwrap();
        assert_eq!(both.name.as_deref(), Some("Ada"));
        assert!(!both.muted && both.large_text);
    }
}
