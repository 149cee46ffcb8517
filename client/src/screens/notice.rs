//! Says what went wrong, in the words of whoever found out.

use super::{Flow, Screen};
use crate::context::Context;
use crate::paint::Style;
use crate::theme;
use crate::ui::{CONTROL_HEIGHT, Cut, Look, Ui};
use crate::words::capitalised;

pub struct Notice {
    title: &'static str,
    message: String,
}

impl Notice {
    pub fn new(title: &'static str, message: impl ToString) -> Self {
        Self {
            title,
            message: capitalised(message),
        }
    }
}

impl Screen for Notice {
    fn name(&self) -> &'static str {
        "notice"
    }

    fn show(&mut self, ui: &mut Ui, _: &mut Context) -> Flow {
        let mut sheet = ui.sheet(self.title, 1, 104.0);
        let accepted = ui.button("OK", sheet.body.cut_bottom(CONTROL_HEIGHT), Look::Primary);
        ui.canvas.paragraph(
            &self.message,
            sheet.body,
            Style::new(theme::BODY, theme::MUTED).centred(),
        );
        Flow::back_if(accepted || sheet.dismissed)
    }
}
