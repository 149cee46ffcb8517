//! The menu within a room.

use pacarena_shared::protocol::ClientMessage;

use super::couch::CouchScreen;
use super::host::HostControls;
use super::invite::Invite;
use super::settings::SettingsScreen;
use super::{Flow, Screen, Title};
use crate::context::Context;
use crate::input::UiAction;
use crate::ui::{Look, Ui};
use crate::visit::Visit;

/// A label, whether it applies to this visit, and what it does.
type Entry = (&'static str, fn(&Visit) -> bool, fn(&mut Context) -> Flow);
const ENTRIES: &[Entry] = &[
    ("Resume", |_| true, |_| Flow::Back),
    ("Invite friends", |visit| !visit.is_local(), invite),
    ("Host controls", Visit::is_host, |_| {
        Flow::open(HostControls::default())
    }),
    ("Add a player here", Visit::is_seated, |_| {
        Flow::open(CouchScreen)
    }),
    ("Just watch", Visit::is_seated, give_up_seat),
    (
        "Settings",
        |_| true,
        |context| Flow::open(SettingsScreen::new(context)),
    ),
    (
        "Leave",
        |_| true,
        |context| Flow::Page(Box::new(Title::new(context))),
    ),
];

pub struct Menu;

impl Screen for Menu {
    fn name(&self) -> &'static str {
        "menu"
    }

    fn show(&mut self, ui: &mut Ui, context: &mut Context) -> Flow {
        let Some(visit) = &context.visit else {
            return Flow::Back;
        };
        let entries: Vec<Entry> = ENTRIES
            .iter()
            .copied()
            .filter(|(_, applies, _)| applies(visit))
            .collect();
        let mut sheet = ui.sheet(
            if visit.is_local() { "Paused" } else { "Menu" },
            entries.len(),
            0.0,
        );
        let mut slot = sheet.slots(entries.len());
        let mut flow = Flow::back_if(sheet.dismissed || ui.did(UiAction::Menu));
        for (index, (label, _, act)) in entries.into_iter().enumerate() {
            let look = if index == 0 {
                Look::Primary
            } else {
                Look::Plain
            };
            flow = flow.or(Flow::when(ui.button(label, slot(), look), || act(context)));
        }
        flow
    }
}

pub fn invite(context: &mut Context) -> Flow {
    context.visit.as_ref().map_or(Flow::Stay, |visit| {
        Flow::open(Invite::new(context, visit.room()))
    })
}

fn give_up_seat(context: &mut Context) -> Flow {
    if let Some(visit) = &mut context.visit {
        visit.dismiss_guests();
        visit.send(ClientMessage::Watch);
    }
    Flow::Back
}
