//! Where no host can remove anybody, the players can vote somebody out.

use pacarena_shared::protocol::{ClientMessage, Roster};
use pacarena_shared::standing::PersonId;
use pacarena_shared::units::Seat;

use crate::art::Avatar;
use crate::context::Context;
use crate::screens::flow::{Flow, Screen};
use crate::theme;
use crate::ui::{Control, Entry, GAP, Sheet, Ui, Width};
use crate::visit::Visit;
use crate::words;

pub struct VoteScreen;

pub fn can_vote(visit: &Visit) -> bool {
    let is_hostless = |roster: &Roster| roster.public && roster.host.is_none();
    visit.is_seated() && visit.has_company() && visit.roster().is_some_and(is_hostless)
}

impl Screen for VoteScreen {
    fn name(&self) -> &'static str {
        "vote"
    }

    fn show(&mut self, ui: &mut Ui, context: &mut Context) -> Flow {
        let Some(visit) = context.visit.as_mut().filter(|visit| can_vote(visit)) else {
            return Flow::Back;
        };
        let mut sheet = Sheet::dialog(ui, &words::vote_out(), Width::OnePane);
        sheet.keep_top();
        sheet.note(&words::vote_help(), theme::MUTED);
        let mut vote = show_candidates(&mut sheet, visit).map(Some);
        if sheet
            .footer(&[Control::button(words::take_vote_back())])
            .is_some()
        {
            vote = Some(None);
        }
        vote.into_iter()
            .for_each(|against| visit.send(ClientMessage::VoteOut(against)));
        Flow::back_if(sheet.close())
    }
}

/// Returns whoever was pressed.
fn show_candidates(sheet: &mut Sheet, visit: &Visit) -> Option<PersonId> {
    let (roster, here) = (visit.roster()?, visit.players());
    let mut pressed = None;
    for (seat, holder) in (0..=Seat::MAX).zip(&roster.seats) {
        let is_here = here.iter().any(|&(mine, _)| mine == seat);
        let Some(person) = holder.person.filter(|_| !is_here) else {
            continue;
        };
        let tally = roster.votes.iter().find(|tally| tally.against == person);
        let votes = tally.map(|tally| words::votes(tally.needed, tally.votes));
        let entry = Entry {
            title: &holder.name,
            detail: votes.as_deref().unwrap_or_default(),
            start: 26.0 + GAP,
            ..Entry::default()
        };
        let against = words::vote_against(&holder.name);
        let label = votes
            .iter()
            .fold(against, |start, votes| words::list_of_two(&start, votes));
        let places = sheet.entry(
            &Control::button(label).id(format!("vote-{}", person.0)),
            &entry,
        );
        Avatar::of(seat).draw(sheet.ui.canvas, places.start.center(), 14.0);
        pressed = pressed.or(places.response.pressed.then_some(person));
    }
    pressed
}
