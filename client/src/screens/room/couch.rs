//! Seats another person at this machine, on whichever keys or pad they press.

use pacarena_shared::protocol::invent_name;

use super::hints::{self, controller_name};
use crate::context::Context;
use crate::input::Controller;
use crate::platform;
use crate::screens::flow::{Flow, Screen};
use crate::theme;
use crate::ui::{Control, Sheet, Ui, Width};
use crate::words::{self, Text};

#[derive(Default)]
pub struct CouchScreen {
    problem: Option<Text>,
}

impl Screen for CouchScreen {
    fn name(&self) -> &'static str {
        "couch"
    }

    fn show(&mut self, ui: &mut Ui, context: &mut Context) -> Flow {
        let (Some(visit), keys) = (&mut context.visit, &context.preferences.keys) else {
            return Flow::Back;
        };
        let has_room =
            (visit.roster()).is_some_and(|roster| roster.seats.iter().any(|seat| !seat.held));
        let pressed =
            (ui.input.steers.iter()).find(|(controller, _)| *controller != Controller::Touch);
        if let Some(&(controller, _)) = pressed.filter(|_| has_room) {
            if visit.add_guest(controller, &invent_name(platform::random_seed())) {
                return Flow::BackToPage;
            }
            self.problem = Some(words::controller_taken(&controller_name(controller, keys)));
        }
        let mut sheet = Sheet::dialog(ui, &words::add_player(), Width::OnePane);
        let prompt = if has_room {
            words::couch_prompt(&controller_name(Controller::Wasd, keys))
        } else {
            words::couch_full()
        };
        sheet.text(&prompt, sheet.ui.style(theme::BODY, theme::TEXT).centred());
        if let Some(problem) = &self.problem {
            sheet.alert(problem, theme::GOLD);
        }
        if visit.has_guests() {
            let players = hints::hints(visit, keys);
            let area = sheet.row(hints::height(sheet.ui, &players, sheet.width()));
            hints::show(sheet.ui, &players, area);
            if sheet
                .footer(&[Control::button(words::remove_added())])
                .is_some()
            {
                visit.dismiss_guests();
            }
        }
        Flow::back_if(sheet.close())
    }
}
