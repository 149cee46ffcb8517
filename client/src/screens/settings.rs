//! The player's name, sound and flashing. All are remembered.

use pacarena_shared::protocol::{ClientMessage, MAX_NAME_CHARS, clean_name, invent_name};

use super::{Flow, Screen};
use crate::context::Context;
use crate::paint::Style;
use crate::platform;
use crate::theme;
use crate::ui::{CONTROL_HEIGHT, Cut, GAP, Look, Ui, span};

const CAPTION_HEIGHT: f32 = 14.0;

pub struct SettingsScreen {
    name: String,
}

impl SettingsScreen {
    pub fn new(context: &Context) -> Self {
        Self {
            name: context.name.clone(),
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
        let mut sheet = ui.sheet(
            "Settings",
            2,
            CAPTION_HEIGHT + span(2, CONTROL_HEIGHT) + 3.0 * GAP,
        );
        let done = ui.button("Done", sheet.body.cut_bottom(CONTROL_HEIGHT), Look::Primary);
        ui.canvas.text(
            "YOUR NAME",
            sheet.body.cut_top(CAPTION_HEIGHT).left_middle(),
            Style::caption(theme::CYAN),
        );
        let mut row = sheet.body.cut_top(CONTROL_HEIGHT);
        if ui.button("Shuffle", row.cut_right(92.0), Look::Plain) {
            self.name = invent_name(platform::random_seed());
        }
        ui.text_field("Your name", &mut self.name, MAX_NAME_CHARS, row);
        let mut slot = sheet.slots(2);
        if ui.switch("Sound", slot(), !context.preferences.muted) {
            context.toggle_sound();
        }
        if ui.switch(
            "Reduced flashing",
            slot(),
            context.preferences.reduced_flashing,
        ) {
            context.preferences.reduced_flashing ^= true;
            context.preferences.save();
        }
        Flow::when(done || sheet.dismissed, || {
            self.keep_name(context);
            Flow::Back
        })
    }
}
