//! The results of a room's round, and what can be done next.

use pacarena_shared::protocol::{ClientMessage, Ranked};

use super::dock::{Offer, way_in};
use super::status;
use crate::art::Icon;
use crate::picture::Picture;
use crate::screens::replay::Excerpt;
use crate::theme;
use crate::ui::{Control, Sheet, Ui, Width};
use crate::view::{GameView, results};
use crate::visit::Visit;
use crate::words;

/// What was pressed on the results.
#[derive(Clone)]
pub enum Choice {
    Menu,
    Replay(String, Option<Excerpt>),
    Offer(Offer),
    Send(ClientMessage),
}

pub fn show(ui: &mut Ui, visit: &Visit, picture: &Picture, view: &GameView) -> Option<Choice> {
    let mut sheet = Sheet::untitled(ui, Width::TwoPanes);
    results::show_outcome(&mut sheet, picture);
    let entered = show_score_entry(&mut sheet, visit, picture);
    let outage = status::outage(visit).map(|(headline, _)| headline);
    if let Some(news) = outage
        .or(status::queue_place(visit))
        .or(status::absent_host(visit))
    {
        sheet.alert(&news, theme::GOLD);
    }
    results::show_details(&mut sheet, picture, &view.story);
    let wins_needed = visit.roster().and_then(|roster| roster.game.wins_needed);
    let next = match wins_needed.filter(|&wins| wins > 0) {
        Some(_) if !picture.champions.is_empty() => words::next_match(),
        Some(wins) => words::next_round_of_match(wins as u32),
        None => words::next_round(),
    };
    sheet.note(&next, theme::MUTED);
    let (controls, choices): (Vec<_>, Vec<_>) = buttons(visit, view).into_iter().unzip();
    let pressed = sheet.footer(&controls);
    sheet.close();
    entered.or(pressed.map(|place| choices[place].clone()))
}

/// In a private room, a score goes into the tables only if its player says so.
fn show_score_entry(sheet: &mut Sheet, visit: &Visit, picture: &Picture) -> Option<Choice> {
    let me = visit.session().welcome()?;
    let played = (picture.standings.iter()).any(|standing| standing.person == Some(me.person));
    let may_enter = played && visit.roster()?.ranked == Ranked::IfChosen;
    (may_enter && sheet.switch(words::enter_score(), me.enters_score))
        .then_some(Choice::Send(ClientMessage::EnterScore(!me.enters_score)))
}

fn buttons(visit: &Visit, view: &GameView) -> Vec<(Control, Choice)> {
    let mut buttons = vec![(
        Control::button(words::menu()).icon(Icon::Menu),
        Choice::Menu,
    )];
    if let Some(id) = visit.roster().and_then(|roster| roster.replay.as_ref()) {
        let whole = Control::button(words::replay()).icon(Icon::Replay);
        buttons.push((whole, Choice::Replay(id.clone(), None)));
        if let Some(moment) = view.story.best_moment() {
            let excerpt = Excerpt {
                seat: moment.seat,
                from: Some(*moment.ticks.start()),
                until: Some(*moment.ticks.end()),
            };
            let best = Control::button(words::best_moment()).icon(Icon::Star);
            buttons.push((best, Choice::Replay(id.clone(), Some(excerpt))));
        }
    }
    let again = (Control::primary(words::play_again()), Offer::Start);
    let main = way_in(visit, true).or(visit.is_host().then_some(again));
    buttons.extend(main.map(|(control, offer)| (control, Choice::Offer(offer))));
    buttons
}
