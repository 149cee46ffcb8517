//! Small dialogs: something to know, and a question before something that cannot be undone.

use super::flow::{Flow, Screen};
use crate::context::Context;
use crate::theme;
use crate::ui::{Control, Look, Sheet, Ui, Width};
use crate::words::{self, Text};

pub struct Notice {
    title: Text,
    message: Text,
}

impl Notice {
    pub fn new(title: Text, message: Text) -> Self {
        Self { title, message }
    }
}

impl Screen for Notice {
    fn name(&self) -> &'static str {
        "notice"
    }

    fn show(&mut self, ui: &mut Ui, _: &mut Context) -> Flow {
        let mut sheet = Sheet::dialog(ui, &self.title, Width::OnePane);
        sheet.alert(&self.message, theme::TEXT);
        let accepted = sheet.footer(&[Control::primary(words::ok())]).is_some();
        Flow::back_if(sheet.close() || accepted)
    }
}

pub struct Question {
    pub title: Text,
    /// What would be lost.
    pub message: Text,
    pub verb: Text,
    pub then: fn(&mut Context) -> Flow,
}

impl Question {
    /// Asks first if there is anything `at_stake`, and otherwise goes straight on.
    pub fn ask_if(self, at_stake: bool, context: &mut Context) -> Flow {
        if at_stake {
            Flow::open(self)
        } else {
            (self.then)(context)
        }
    }
}

impl Screen for Question {
    fn name(&self) -> &'static str {
        "question"
    }

    fn show(&mut self, ui: &mut Ui, context: &mut Context) -> Flow {
        let mut sheet = Sheet::dialog(ui, &self.title, Width::OnePane);
        sheet.alert(&self.message, theme::TEXT);
        // The harmless answer has the focus, so that a key pressed twice destroys nothing.
        let answer = sheet.footer(&[
            Control::button(self.verb.clone()).look(Look::Danger),
            Control::primary(words::cancel()),
        ]);
        let dismissed = sheet.close() || answer.is_some();
        Flow::when(answer == Some(0), || (self.then)(context)).or(Flow::back_if(dismissed))
    }
}
