//! Goes to a room by its code, or to wherever a pasted link leads.

use super::{Flow, Screen, follow};
use crate::context::Context;
use crate::ui::{CONTROL_HEIGHT, Cut, GAP, Look, Ui};

const LONGEST_LINK_CHARS: usize = 200;
const HINT_HEIGHT: f32 = 36.0;

#[derive(Default)]
pub struct Join {
    typed: String,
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
        // A code alone names a room of the home server, and nobody else's rooms are on an embedded one.
        let hint = if context.home.is_embedded() {
            "Type or paste the host's link."
        } else {
            "Type the room's code, or paste its link."
        };
        ui.note(hint, sheet.body);
        if entered || chosen {
            match context.home.server.find(&self.typed) {
                Ok(link) => return Flow::Page(follow(link, context)),
                Err(error) => context.tell(error),
            }
        }
        Flow::back_if(sheet.dismissed)
    }
}
