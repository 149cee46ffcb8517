//! The menu within a room.

use super::couch::CouchScreen;
use super::dock::{Offer, own_team};
use super::host::HostControls;
use super::leaving::{just_watch, leave};
use super::status;
use super::vote::{VoteScreen, can_vote};
use crate::art::Icon;
use crate::context::Context;
use crate::input::{Binding, UiAction};
use crate::screens::flow::{Flow, Screen};
use crate::screens::help::Help;
use crate::screens::invite::Invite;
use crate::screens::settings::SettingsScreen;
use crate::theme;
use crate::ui::{Control, Look, Sheet, Ui, Width};
use crate::visit::Visit;
use crate::words;

type Act = fn(&mut Context) -> Flow;

pub struct Menu;

impl Screen for Menu {
    fn name(&self) -> &'static str {
        "menu"
    }

    fn show(&mut self, ui: &mut Ui, context: &mut Context) -> Flow {
        let Some(visit) = &context.visit else {
            return Flow::Back;
        };
        let title = if visit.is_local() {
            words::paused()
        } else {
            words::menu()
        };
        let toggled = ui.did(UiAction::Menu) || ui.used(Binding::Menu);
        let is_low = ui.viewport().is_low();
        let (width, columns) = if is_low {
            (Width::TwoPanes, 2)
        } else {
            (Width::OnePane, 1)
        };
        let mut sheet = Sheet::dialog(ui, &title, width);
        let (controls, acts): (Vec<_>, Vec<_>) = entries(visit).into_iter().unzip();
        let chosen = sheet.buttons(&controls, columns);
        if !visit.is_local() {
            context.shows_net_graph ^= sheet.switch(words::net_graph(), context.shows_net_graph);
        }
        if let Some(note) = status::counts(visit) {
            sheet.note(&note, theme::MUTED);
        }
        let leaving = Control::button(words::leave()).look(Look::Danger);
        let last = sheet.footer(&[leaving, Control::primary(words::resume())]);
        let dismissed = sheet.close() || toggled || last == Some(1);
        (chosen.map_or(Flow::Stay, |place| acts[place](context)))
            .or(Flow::when(last == Some(0), || leave(context)))
            .or(Flow::back_if(dismissed))
    }
}

fn entries(visit: &Visit) -> Vec<(Control, Act)> {
    let mut entries = Vec::new();
    let mut add = |applies: bool, label, icon, act: Act| {
        entries.extend(applies.then(|| (Control::button(label).icon(icon), act)));
    };
    let is_queued = status::queue_place(visit).is_some();
    add(
        !visit.is_local(),
        words::invite_friends(),
        Icon::Share,
        invite,
    );
    add(visit.is_host(), words::host_controls(), Icon::Host, |_| {
        Flow::open(HostControls)
    });
    if let Some(team) = own_team(visit) {
        let label = words::your_team(&words::named("team", &team));
        add(true, label, Icon::People, |context| {
            Offer::NextTeam.accept(context, None)
        });
    }
    add(
        visit.is_seated(),
        words::add_player(),
        Icon::Gamepad,
        |_| Flow::open(CouchScreen::default()),
    );
    add(
        visit.is_seated() || is_queued,
        words::just_watch(),
        Icon::Eye,
        just_watch,
    );
    add(can_vote(visit), words::vote_out(), Icon::Warning, |_| {
        Flow::open(VoteScreen)
    });
    add(true, words::how_to_play(), Icon::Help, help);
    add(true, words::settings(), Icon::Gear, |context| {
        Flow::open(SettingsScreen::new(context))
    });
    entries
}

fn invite(context: &mut Context) -> Flow {
    let visit = context.visit.as_ref();
    visit.map_or(Flow::Stay, |visit| {
        Flow::open(Invite::new(context, visit.room()))
    })
}

fn help(context: &mut Context) -> Flow {
    let roster = context.visit.as_ref().and_then(Visit::roster);
    Flow::open(Help(roster.map(|roster| roster.rules).unwrap_or_default()))
}
