//! What outlives any one screen.

use pacarena_shared::protocol::invent_name;

use crate::audio::Music;
use crate::home::Home;
use crate::platform::{self, Preferences};
use crate::visit::Visit;
use crate::words::{self, Language, Text};

pub struct Context {
    pub preferences: Preferences,
    /// What this person is called in rooms.
    pub name: String,
    pub home: Home,
    /// The room that this machine is in.
    pub visit: Option<Visit>,
    /// What the screens want played during this frame.
    pub music: Music,
    /// A passing message that is still to be shown.
    pub news: Option<Text>,
    pub shows_net_graph: bool,
    /// Whether a spectator sees where the bots and the hunters are heading.
    pub shows_plans: bool,
}

impl Context {
    /// Takes up the saved preferences, inventing and saving a name the first time.
    pub fn load(home: Home) -> Self {
        let mut preferences = Preferences::load();
        if preferences.name.is_none() {
            preferences.name = Some(invent_name(platform::random_seed()));
            preferences.save();
        }
        let context = Self::new(home, preferences);
        context.select_language();
        context
    }

    pub fn new(home: Home, preferences: Preferences) -> Self {
        Self {
            name: preferences.name.clone().unwrap_or_default(),
            preferences,
            home,
            visit: None,
            music: Music::Menu,
            news: None,
            shows_net_graph: false,
            shows_plans: false,
        }
    }

    /// Speaks the language that was chosen in the settings, or else the system's.
    pub fn select_language(&self) {
        let mut wanted = platform::languages();
        wanted.splice(..0, self.preferences.language.clone());
        Language::best_for(&wanted).select();
    }

    pub fn tell(&mut self, news: Text) {
        self.news = Some(news);
    }

    pub fn toggle_sound(&mut self) {
        self.preferences.muted ^= true;
        self.preferences.save();
        self.tell(if self.preferences.muted {
            words::sound_off()
        } else {
            words::sound_on()
        });
    }
}
