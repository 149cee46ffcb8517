//! What a host may do: restart, change the game, lock the room, help people and remove them.

use pacarena_shared::protocol::{HostCommand, PersonInfo};

use super::handicaps::Handicaps;
use super::leaving::is_mid_round;
use crate::art::{Avatar, Icon};
use crate::context::Context;
use crate::description::Role;
use crate::screens::flow::{Flow, Screen};
use crate::screens::game_form::GameForm;
use crate::screens::invite::Invite;
use crate::screens::notice::Question;
use crate::theme;
use crate::ui::{CONTROL_HEIGHT, Control, Cut, Entry, GAP, Look, Sheet, Ui, Width};
use crate::visit::Visit;
use crate::words;

/// A room may have thousands of watchers. Those who play or wait come first.
const MOST_LISTED: usize = 200;

pub struct HostControls;

impl Screen for HostControls {
    fn name(&self) -> &'static str {
        "host"
    }

    fn show(&mut self, ui: &mut Ui, context: &mut Context) -> Flow {
        let Some(visit) = context.visit.as_mut().filter(|visit| visit.is_host()) else {
            return Flow::Back;
        };
        let width = if visit.is_local() {
            Width::OnePane
        } else {
            Width::TwoPanes
        };
        let mut sheet = Sheet::dialog(ui, &words::host_controls(), width);
        sheet.keep_top();
        sheet.left_pane();
        let start = if visit.is_warming_up() {
            Control::primary(words::start_game())
        } else {
            Control::button(words::restart_round()).icon(Icon::Replay)
        };
        let starts = sheet.button(start);
        let mut flow = Flow::Stay;
        if sheet.button(Control::button(words::change_game()).icon(Icon::Pencil)) {
            flow = GameForm::change(visit).map_or(Flow::Stay, Flow::open);
        }
        if sheet.button(Control::button(words::handicaps()).icon(Icon::Leaf)) {
            flow = Flow::open(Handicaps);
        }
        if !visit.is_local() {
            let locked = visit.roster().is_some_and(|roster| roster.locked);
            if sheet.switch(words::lock_room(), locked) {
                visit.command(HostCommand::Lock(!locked));
            }
            let is_private = visit.roster().is_some_and(|roster| !roster.public);
            if is_private && sheet.button(Control::button(words::new_link()).icon(Icon::Share)) {
                flow = Flow::open(new_link());
            }
            sheet.right_pane();
            show_people(&mut sheet, visit);
        }
        let (dismissed, at_stake) = (sheet.close(), is_mid_round(visit));
        flow.or(Flow::when(starts, || restart().ask_if(at_stake, context)))
            .or(Flow::back_if(dismissed))
    }
}

fn restart() -> Question {
    Question {
        title: words::restart_title(),
        message: words::restart_message(),
        verb: words::restart(),
        then: |context| {
            context.visit.iter_mut().for_each(Visit::start_round);
            Flow::BackToPage
        },
    }
}

fn new_link() -> Question {
    Question {
        title: words::new_link_title(),
        message: words::new_link_message(),
        verb: words::new_link(),
        then: |context| {
            let Some(visit) = &mut context.visit else {
                return Flow::Back;
            };
            visit.command(HostCommand::NewLink);
            let room = visit.room().clone();
            Flow::swap(Invite::new(context, &room))
        },
    }
}

fn show_people(sheet: &mut Sheet, visit: &mut Visit) {
    let mut people: Vec<&PersonInfo> = visit.session().people().iter().collect();
    sheet.caption(&words::people_here(people.len()));
    if people.len() > MOST_LISTED {
        people.sort_by_key(|person| person.seat.is_none() && !person.waiting);
    }
    let mut removed = None;
    for person in people.into_iter().take(MOST_LISTED) {
        removed = show_person(sheet, person).then_some(person.id).or(removed);
    }
    if let Some(id) = removed {
        visit.command(HostCommand::RemovePerson(id));
    }
}

/// Says whether to remove them.
fn show_person(sheet: &mut Sheet, person: &PersonInfo) -> bool {
    let state = match person {
        _ if person.host => words::row_host(),
        _ if person.away => words::row_away(),
        _ if person.seat.is_some() => words::person_playing(),
        _ if person.waiting => words::person_waiting(),
        _ => words::person_watching(),
    };
    let entry = Entry {
        title: &person.name,
        detail: &state,
        start: 26.0 + GAP,
        beside: CONTROL_HEIGHT + GAP,
        ..Entry::default()
    };
    let row = Control::new(Role::ListItem, words::list_of_two(&person.name, &state));
    let places = sheet.entry(&row.id(format!("person-{}", person.id.0)), &entry);
    let (canvas, portrait) = (&mut *sheet.ui.canvas, places.start.center());
    match person.seat {
        Some(seat) => Avatar::of(seat).draw(canvas, portrait, 14.0),
        None => Icon::Eye.draw(canvas, portrait, 9.0, theme::MUTED),
    }
    let remove = Control::button(words::remove_person(&person.name))
        .id(format!("remove-{}", person.id.0))
        .icon(Icon::Close)
        .look(Look::Danger);
    let area = places.beside.centred(CONTROL_HEIGHT, CONTROL_HEIGHT);
    !person.host && sheet.ui.icon_button(&remove, area)
}
