//! Goes to a room by its code, or to wherever a pasted link leads. What was typed stays until the
//! room lets us in, so that a slip can be put right.

use super::{Flow, RoomScreen, Screen, follow, visit_to};
use crate::context::Context;
use crate::paint::Style;
use crate::platform::{self, Link};
use crate::theme;
use crate::ui::{CONTROL_HEIGHT, Cut, GAP, Look, Ui};
use crate::visit::Visit;
use crate::words::capitalised;

const LONGEST_LINK_CHARS: usize = 200;
const HINT_HEIGHT: f32 = 52.0;

#[derive(Default)]
pub struct Join {
    typed: String,
    knocking: Option<Visit>,
    problem: Option<String>,
}

impl Join {
    fn submit(&mut self, context: &mut Context) -> Flow {
        self.problem = None;
        match context.home.server.find(&self.typed) {
            // A page may speak only to its own server; for another's room it goes to that page.
            Ok(Link::Room { room, watch })
                if room.server == context.home.server || platform::page_link().is_none() =>
            {
                self.knocking = Some(visit_to(room, watch, context))
            }
            Ok(link) => return Flow::Page(follow(link, context)),
            Err(error) => self.problem = Some(capitalised(error)),
        }
        Flow::Stay
    }

    fn await_answer(&mut self, context: &mut Context) -> Flow {
        let Some(mut visit) = self.knocking.take() else {
            return Flow::Stay;
        };
        visit.pump();
        match visit.ending() {
            Some(reason) => self.problem = Some(capitalised(reason)),
            None if visit.has_entered() => {
                return Flow::Page(Box::new(RoomScreen::enter(visit, context)));
            }
            None => self.knocking = Some(visit),
        }
        Flow::Stay
    }

    fn hint(&self, context: &Context) -> &str {
        match &self.problem {
            Some(problem) => problem,
            None if self.knocking.is_some() => "Joining…",
            // A code alone names a room of the home server, and an embedded one has nobody else's.
            None if context.home.is_embedded() => "Type or paste the host's link.",
            None => "Type the room's code, or paste its link.",
        }
    }
}

impl Screen for Join {
    fn name(&self) -> &'static str {
        "join"
    }

    fn show(&mut self, ui: &mut Ui, context: &mut Context) -> Flow {
        let mut sheet = ui.sheet(
            "Join by code",
            0,
            2.0 * (CONTROL_HEIGHT + GAP) + HINT_HEIGHT,
        );
        let entered = ui.text_field(
            "Room code",
            &mut self.typed,
            LONGEST_LINK_CHARS,
            sheet.body.cut_top(CONTROL_HEIGHT),
        );
        let chosen = ui.button("Join", sheet.body.cut_bottom(CONTROL_HEIGHT), Look::Primary);
        let ink = if self.problem.is_some() {
            theme::DANGER
        } else {
            theme::MUTED
        };
        ui.canvas.paragraph(
            self.hint(context),
            sheet.body,
            Style::new(theme::SMALL, ink).centred(),
        );
        Flow::when(entered || chosen, || self.submit(context))
            .or(self.await_answer(context))
            .or(Flow::back_if(sheet.dismissed))
    }
}
