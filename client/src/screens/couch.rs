//! Seats another person at this machine, on whichever keys or pad they press.

use pacarena_shared::protocol::invent_name;

use super::{Flow, Screen};
use crate::context::Context;
use crate::input::Controller;
use crate::paint::Style;
use crate::platform;
use crate::theme;
use crate::ui::{CONTROL_HEIGHT, Cut, Look, Ui};

const PROMPT: &str =
    "New player: press a direction on the WASD keys, the arrows or a gamepad. That will be yours.";

const NO_ROOM: &str = "Nobody can be added while the room is full or locked.";

pub struct CouchScreen;

impl Screen for CouchScreen {
    fn name(&self) -> &'static str {
        "couch"
    }

    fn show(&mut self, ui: &mut Ui, context: &mut Context) -> Flow {
        let Some(visit) = &mut context.visit else {
            return Flow::Back;
        };
        let mut sheet = ui.sheet("Add a player here", visit.has_guests().into(), 96.0);
        if visit.has_guests()
            && ui.button(
                "Remove added players",
                sheet.body.cut_bottom(CONTROL_HEIGHT),
                Look::Plain,
            )
        {
            visit.dismiss_guests();
            return Flow::BackToPage;
        }
        let has_room = visit
            .roster()
            .is_some_and(|roster| !roster.locked && roster.seats.iter().any(|seat| !seat.held));
        ui.canvas.paragraph(
            if has_room { PROMPT } else { NO_ROOM },
            sheet.body,
            Style::new(theme::BODY, theme::MUTED).centred(),
        );
        if has_room
            && let Some(&(controller, _)) = ui
                .input
                .steers
                .iter()
                .find(|(controller, _)| *controller != Controller::Touch)
        {
            let name = invent_name(platform::random_seed());
            if visit.add_guest(controller, &name) {
                return Flow::BackToPage;
            }
        }
        Flow::back_if(sheet.dismissed)
    }
}
