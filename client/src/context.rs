//! What outlives any one screen.

use pacarena_shared::protocol::invent_name;

use crate::audio::Ambience;
use crate::home::Home;
use crate::platform::{self, Preferences};
use crate::visit::Visit;
use crate::words::capitalised;

pub struct Context {
    pub preferences: Preferences,
    /// What this person is called in rooms.
    pub name: String,
    pub home: Home,
    /// The room that this machine is in.
    pub visit: Option<Visit>,
    /// The background sound for this frame.
    pub ambience: Option<Ambience>,
    /// A passing message, and its age in seconds.
    pub toast: Option<(String, f32)>,
}

impl Context {
    /// Takes up the saved preferences, inventing and saving a name the first time.
    pub fn load(home: Home) -> Self {
        let mut preferences = Preferences::load();
        if preferences.name.is_none() {
            preferences.name = Some(invent_name(platform::random_seed()));
            preferences.save();
        }
        Self::new(home, preferences)
    }

    pub fn new(home: Home, preferences: Preferences) -> Self {
        Self {
            name: preferences.name.clone().unwrap_or_default(),
            preferences,
            home,
            visit: None,
            ambience: None,
            toast: None,
        }
    }

    pub fn tell(&mut self, message: impl ToString) {
        self.toast = Some((capitalised(message), 0.0));
    }

    pub fn toggle_sound(&mut self) {
        self.preferences.muted ^= true;
        self.preferences.save();
        self.tell(if self.preferences.muted {
            "Sound off"
        } else {
            "Sound on"
        });
    }
}
