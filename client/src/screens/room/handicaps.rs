//! Gives one player a help that everybody can see, so that a child can play a parent.

use pacarena_shared::game::MAX_HANDICAP;
use pacarena_shared::protocol::HostCommand;

use crate::context::Context;
use crate::screens::flow::{Flow, Screen};
use crate::theme;
use crate::ui::{Control, Sheet, Ui, Width};
use crate::words::{self, Text};

pub struct Handicaps;

impl Screen for Handicaps {
    fn name(&self) -> &'static str {
        "handicaps"
    }

    fn show(&mut self, ui: &mut Ui, context: &mut Context) -> Flow {
        let Some(visit) = context.visit.as_mut().filter(|visit| visit.is_host()) else {
            return Flow::Back;
        };
        let mut sheet = Sheet::dialog(ui, &words::handicaps(), Width::OnePane);
        sheet.note(&words::handicaps_help(), theme::MUTED);
        let levels: Vec<Text> = (0..=MAX_HANDICAP).map(words::handicap).collect();
        let mut command = None;
        for person in (visit.session().people().iter()).filter(|person| person.seat.is_some()) {
            let current = usize::from(person.handicap.min(MAX_HANDICAP));
            if let Some(level) = sheet.choice(Text::plain(&person.name), &levels, current) {
                command = Some(HostCommand::Handicap {
                    person: person.id,
                    level: level as u8,
                });
            }
        }
        command
            .into_iter()
            .for_each(|command| visit.command(command));
        let done = sheet.footer(&[Control::primary(words::done())]).is_some();
        Flow::back_if(sheet.close() || done)
    }
}
