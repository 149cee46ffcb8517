//! Goes to a room by its code, or to wherever a pasted link leads. What was typed stays, with the
//! focus, until the room lets us in, so that a slip can be put right.

use super::entering::visit_to;
use super::errors;
use super::flow::{Destination, Flow, Screen};
use crate::context::Context;
use crate::description::Role;
use crate::platform::{self, Link};
use crate::theme;
use crate::ui::{CONTROL_HEIGHT, Control, GAP, Look, Sheet, Ui, Width};
use crate::visit::Visit;
use crate::words::{self, Text};

const LONGEST_LINK_CHARS: usize = 200;

#[derive(Default)]
pub struct JoinScreen {
    typed: String,
    joining: Option<Visit>,
    problem: Option<Text>,
}

impl JoinScreen {
    fn submit(&mut self, context: &mut Context) -> Flow {
        self.problem = None;
        match context.home.server.find(&self.typed) {
            // A page may speak only to its own server; for another's room it goes to that page.
            Ok(Link::Room { room, watch })
                if room.server == context.home.server || platform::page_link().is_none() =>
            {
                self.joining = Some(visit_to(room, watch, context))
            }
            Ok(link) => return Flow::Go(Destination::Link(link)),
            Err(error) => self.problem = Some(errors::link(&error)),
        }
        Flow::Stay
    }

    fn await_answer(&mut self) -> Flow {
        let Some(mut visit) = self.joining.take() else {
            return Flow::Stay;
        };
        visit.pump();
        match errors::ending(&visit) {
            Some(reason) => self.problem = Some(reason),
            None if visit.has_entered() => return Flow::enter(visit),
            None => self.joining = Some(visit),
        }
        Flow::Stay
    }
}

impl Screen for JoinScreen {
    fn name(&self) -> &'static str {
        "join"
    }

    fn show(&mut self, ui: &mut Ui, context: &mut Context) -> Flow {
        let mut sheet = Sheet::dialog(ui, &words::join_by_code(), Width::OnePane);
        // A phone's keyboard covers the lower half.
        sheet.keep_top();
        let field = Control::new(Role::TextField, words::room_code()).look(Look::Primary);
        let area = sheet.row(CONTROL_HEIGHT + GAP);
        let entered = (sheet.ui).text_field(field, &mut self.typed, LONGEST_LINK_CHARS, area);
        match &self.problem {
            Some(problem) => sheet.alert(problem, theme::DANGER),
            None if self.joining.is_some() => sheet.note(&words::joining(), theme::MUTED),
            // A code alone names a room of the home server, and an embedded one has nobody else's.
            None if context.home.is_embedded() => sheet.note(&words::type_link(), theme::MUTED),
            None => sheet.note(&words::type_code(), theme::MUTED),
        }
        sheet.pad_keyboard(&mut self.typed);
        let pressed = sheet.footer(&[Control::primary(words::join())]).is_some();
        if pressed {
            sheet.ui.focus(words::room_code().key);
        }
        let dismissed = sheet.close();
        Flow::when(entered || pressed, || self.submit(context))
            .or(self.await_answer())
            .or(Flow::back_if(dismissed))
    }
}
