//! The player's name, language, sound, text size and controls. All are remembered.

use pacarena_shared::protocol::{ClientMessage, MAX_NAME_CHARS, clean_name, invent_name};

use super::flow::{Flow, Screen};
use super::keys::KeysScreen;
use crate::art::Icon;
use crate::context::Context;
use crate::description::Role;
use crate::platform::{self, Preferences};
use crate::ui::{CONTROL_HEIGHT, Control, Cut, Sheet, Ui, Width};
use crate::words::{self, LANGUAGES, Text};

pub struct SettingsScreen {
    name: String,
    /// Each language's name for itself, in the order of [`LANGUAGES`].
    languages: Vec<Text>,
}

impl SettingsScreen {
    pub fn new(context: &Context) -> Self {
        let languages = LANGUAGES.iter().map(|one| Text::plain(one.name()));
        Self {
            name: context.name.clone(),
            languages: languages.collect(),
        }
    }

    fn show_name(&mut self, sheet: &mut Sheet) {
        sheet.caption(&words::your_name());
        let mut row = sheet.row(CONTROL_HEIGHT);
        let button = row.cut_right(CONTROL_HEIGHT);
        let field = Control::new(Role::TextField, words::your_name()).id("name");
        if (sheet.ui).text_field(field, &mut self.name, MAX_NAME_CHARS, row) {
            sheet.ui.focus(words::done().key);
        }
        let shuffle = Control::button(words::shuffle()).icon(Icon::Dice);
        if sheet.ui.icon_button(&shuffle, button) {
            self.name = invent_name(platform::random_seed());
        }
    }

    fn show_language(&self, sheet: &mut Sheet, preferences: &mut Preferences) {
        let chosen = preferences.language.as_deref();
        let place = LANGUAGES.iter().position(|one| Some(one.tag) == chosen);
        let names = [&self.languages[..], &[words::language_of_system()]].concat();
        let current = place.unwrap_or(LANGUAGES.len());
        if let Some(place) = sheet.choice(words::language(), &names, current) {
            preferences.language = LANGUAGES.get(place).map(|one| one.tag.to_owned());
        }
    }

    fn keep_name(&self, context: &mut Context) {
        let name = clean_name(&self.name);
        if !name.is_empty() && name != context.name {
            if let Some(visit) = &mut context.visit {
                visit.send(ClientMessage::Rename(name.clone()));
            }
            context.preferences.name = Some(name.clone());
            context.preferences.save();
            context.name = name;
        }
    }
}

impl Screen for SettingsScreen {
    fn name(&self) -> &'static str {
        "settings"
    }

    fn show(&mut self, ui: &mut Ui, context: &mut Context) -> Flow {
        let before = context.preferences.clone();
        let chosen = &mut context.preferences;
        let mut sheet = Sheet::dialog(ui, &words::settings(), Width::TwoPanes);
        sheet.left_pane();
        self.show_name(&mut sheet);
        self.show_language(&mut sheet, chosen);
        chosen.large_text ^= sheet.switch(words::large_text(), chosen.large_text);
        chosen.reduced_flashing ^= sheet.switch(words::reduced_flashing(), chosen.reduced_flashing);
        chosen.hide_code ^= sheet.switch(words::hide_code(), chosen.hide_code);
        sheet.right_pane();
        sheet.caption(&words::sound_and_controls());
        chosen.muted ^= sheet.switch(words::sound(), !chosen.muted);
        sheet.percentage(words::music_volume(), &mut chosen.music_volume);
        sheet.percentage(words::effects_volume(), &mut chosen.effects_volume);
        chosen.on_screen_pad ^= sheet.switch(words::on_screen_pad(), chosen.on_screen_pad);
        let keys = sheet.button(Control::button(words::keys()).icon(Icon::Keyboard));
        let done = sheet.footer(&[Control::primary(words::done())]).is_some();
        if *chosen != before {
            chosen.save();
            context.select_language();
        }
        if sheet.close() || done {
            self.keep_name(context);
            return Flow::Back;
        }
        Flow::when(keys, || Flow::open(KeysScreen::default()))
    }
}
