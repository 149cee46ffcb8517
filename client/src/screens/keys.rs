//! Changes which key does what.

use super::flow::{Flow, Screen};
use crate::context::Context;
use crate::input::{Binding, Bindings, UiAction};
use crate::theme::{self, Tint};
use crate::ui::{Control, Cut, Entry, GAP, Sheet, Ui, Width};
use crate::words::{self, Text};

#[derive(Default)]
pub struct KeysScreen {
    /// The binding whose new key is awaited.
    awaited: Option<Binding>,
}

impl KeysScreen {
    /// Takes the next key for the awaited binding, and keeps it from doing anything else.
    fn listen(&mut self, ui: &mut Ui, context: &mut Context) {
        let Some(binding) = self.awaited else { return };
        ui.take_keys();
        let keys = &mut context.preferences.keys;
        if ui.did(UiAction::Back) || ui.did(UiAction::Confirm) {
            self.awaited = None;
        } else if ui.input.keys.iter().any(|&key| keys.bind(binding, key)) {
            ui.announce(&keys.name(binding));
            context.preferences.save();
            self.awaited = None;
        }
    }

    fn show_binding(&mut self, sheet: &mut Sheet, keys: &Bindings, place: usize) {
        let binding = Binding::ALL[place];
        let is_awaited = self.awaited == Some(binding);
        let key = if is_awaited {
            "…".to_owned()
        } else {
            keys.name(binding)
        };
        let (purpose, prompt) = (purpose(binding), words::press_a_key());
        let style = sheet.ui.style(theme::BODY, theme::GOLD).centred();
        let cap_width = (sheet.ui.canvas.text_width(&key, style) + 2.0 * GAP).max(32.0);
        let entry = Entry {
            title: &purpose,
            detail: if is_awaited { &prompt } else { "" },
            end: cap_width + GAP,
            ..Entry::default()
        };
        let control =
            Control::button(words::key_binding(&key, &purpose)).id(format!("key-{place}"));
        let mut places = sheet.entry(&control, &entry);
        let cap = places
            .end
            .cut_right(cap_width)
            .centred(cap_width, style.line_height() + 4.0);
        sheet.ui.canvas.rounded(cap, 7.0, theme::NIGHT.faded(0.7));
        sheet.ui.canvas.text(&key, cap.center(), style);
        if places.response.pressed {
            self.awaited = (!is_awaited).then_some(binding);
            sheet.ui.announce(&prompt);
        }
    }
}

impl Screen for KeysScreen {
    fn name(&self) -> &'static str {
        "keys"
    }

    fn show(&mut self, ui: &mut Ui, context: &mut Context) -> Flow {
        let was_listening = self.awaited.is_some();
        self.listen(ui, context);
        let mut sheet = Sheet::dialog(ui, &words::keys(), Width::TwoPanes);
        sheet.left_pane();
        for place in 0..Binding::ALL.len() {
            if place == Binding::ALL.len().div_ceil(2) {
                sheet.right_pane();
            }
            self.show_binding(&mut sheet, &context.preferences.keys, place);
        }
        let buttons = [
            Control::button(words::reset_keys()),
            Control::primary(words::done()),
        ];
        let pressed = sheet.footer(&buttons);
        if pressed == Some(0) {
            context.preferences.keys = Bindings::default();
            context.preferences.save();
        }
        Flow::back_if(sheet.close() && !was_listening || pressed == Some(1))
    }
}

fn purpose(binding: Binding) -> Text {
    let direction = words::direction;
    match binding {
        Binding::Arrows(dir) => direction(dir),
        Binding::Wasd(dir) => words::key_second_set(&direction(dir)),
        Binding::Menu => words::menu(),
        Binding::Pause => words::pause(),
        Binding::Mute => words::mute(),
        Binding::NetGraph => words::net_graph(),
        Binding::Plans => words::show_plans(),
        Binding::Step => words::step(),
        Binding::Faster => words::speed(),
    }
}
