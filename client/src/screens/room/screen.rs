//! The room's own page.

use pacarena_shared::netcode::Status;
use pacarena_shared::protocol::{HostCommand, Pace, RefusalCode};
use pacarena_shared::scene::ScenePhase;
use pacarena_shared::units::Seat;

use super::dock::Dock;
use super::menu::Menu;
use super::outcome::{self, Choice};
use super::pausing::Pausing;
use super::status::{self, Changes};
use crate::art::Icon;
use crate::board;
use crate::context::Context;
use crate::input::{Binding, Controller, UiAction};
use crate::picture::Picture;
use crate::platform::{self, Link};
use crate::screens::errors;
use crate::screens::flow::{Destination, Flow, Screen};
use crate::screens::invite::Invite;
use crate::screens::notice::Notice;
use crate::screens::replay::ReplayScreen;
use crate::screens::waiting::show_wait;
use crate::theme;
use crate::ui::{CONTROL_HEIGHT, Control, Cut, Navigation, Sheet, Ui, Width};
use crate::view::{GameView, Layout, NetGraph, results, show_banner};
use crate::visit::Visit;
use crate::words;

pub struct RoomScreen {
    view: GameView,
    net_graph: NetGraph,
    invite: Invite,
    changes: Changes,
    pausing: Pausing,
    /// Whether the room is still to be told to go through the rule sets.
    cycles: bool,
    /// The seat that a spectator chose to follow.
    followed: Option<Seat>,
    /// Whether a host has been shown the invitation yet.
    invited: bool,
    /// Whether a replay was opened from the last results, and is still in the way.
    is_behind_replay: bool,
    /// Seconds spent waiting to be let in.
    waited: f32,
}

impl RoomScreen {
    pub fn enter(visit: Visit, context: &mut Context) -> Self {
        let invite = Invite::new(context, visit.room());
        (context.visit, context.shows_plans) = (Some(visit), false);
        Self {
            view: GameView::default(),
            net_graph: NetGraph::default(),
            invite,
            changes: Changes::default(),
            pausing: Pausing::default(),
            cycles: false,
            followed: None,
            invited: false,
            is_behind_replay: false,
            waited: 0.0,
        }
    }

    /// The same room, going through the rule sets until somebody takes a seat.
    pub(in crate::screens) fn cycling(mut self) -> Self {
        self.cycles = true;
        self
    }

    /// Passes on what was steered, and takes in what the room has said.
    fn exchange(&mut self, ui: &Ui, context: &mut Context) {
        let Some(visit) = &mut context.visit else {
            return;
        };
        for &(controller, dir) in &ui.input.steers {
            visit.steer(controller, dir);
        }
        if visit.is_local() {
            self.pausing.follow(ui, visit);
        }
        // A round that ran behind a replay, with nobody else in it, is played from its start.
        let is_back = ui.is_on_top && std::mem::take(&mut self.is_behind_replay);
        let phase = visit.picture(false).map(|picture| picture.scene.phase);
        if is_back && phase == Some(ScenePhase::Playing) && visit.is_host() && !visit.has_company()
        {
            visit.start_round();
        }
        if visit.has_entered() && std::mem::take(&mut self.cycles) {
            visit.command(HostCommand::Cycle(true));
        }
        visit.pump();
        let is_online = *visit.session().status() == Status::Online;
        let ping_ms = is_online.then(|| visit.stats().ping.as_secs_f32() * 1000.0);
        self.net_graph.record(ping_ms, ui.elapsed);
        let notice = visit.take_notice().map(|refusal| errors::refusal(&refusal));
        if let Some(news) = notice.or(self.changes.news(visit, &context.name)) {
            context.tell(news);
        }
    }

    fn picture<'a>(&self, visit: &'a Visit, context: &Context) -> Option<Picture<'a>> {
        let mut picture = visit.picture(context.preferences.reduced_flashing)?;
        let roster = visit.roster()?;
        let here = picture.mine.iter().map(|&seat| picture.member(seat).person);
        let me = visit.session().welcome().map(|welcome| welcome.person);
        picture.people_here = here.chain([me]).flatten().collect();
        if visit.is_local() {
            picture
                .cast
                .iter_mut()
                .for_each(|member| member.host = false);
        }
        picture.counts = status::counts(visit);
        if picture.scene.phase == ScenePhase::Over {
            (picture.standings, picture.champions) = (&roster.results, &roster.champions);
        }
        if !visit.is_warming_up() {
            picture.departed = &roster.departed;
        }
        if !visit.is_seated() {
            picture.followed =
                (self.followed).filter(|&seat| usize::from(seat) < picture.cast.len());
            picture.intents = context.shows_plans.then(|| visit.intents());
        }
        Some(picture)
    }

    /// A spectator's Left and Right, or swipes, go through the players and then back to none.
    fn follow_next(&mut self, ui: &mut Ui, seats: usize) {
        let swipes = (ui.input.steers.iter()).filter(|(by, _)| *by == Controller::Touch);
        let swiped: i32 = swipes.map(|(_, dir)| dir.step().0).sum();
        let place = self.followed.map_or(seats as i32, i32::from) + swiped + ui.take_sideways();
        let place = place.rem_euclid(seats as i32 + 1) as usize;
        self.followed = (place < seats).then_some(place as Seat);
    }

    fn show_round(&mut self, ui: &mut Ui, context: &mut Context) -> Flow {
        let Some(visit) = &context.visit else {
            return Flow::Stay;
        };
        let dock = Dock::of(ui, visit, context);
        let dock_width = Layout::new(ui.viewport(), ui.text_scale, 0.0).dock.w;
        let mut layout = Layout::new(ui.viewport(), ui.text_scale, dock.height(ui, dock_width));
        let invites = visit.is_warming_up() && !visit.is_local();
        let is_shown = invites && !context.preferences.hide_code;
        let has_card = is_shown && !layout.stacked && !context.shows_net_graph;
        let card = has_card
            .then(|| self.invite.place_card(ui, &mut layout.aside))
            .flatten();
        let Some(picture) = self.picture(visit, context) else {
            return Flow::Stay;
        };
        if let Some(seat) = self.view.show(ui, &picture, &layout) {
            self.followed = (self.followed != Some(seat)).then_some(seat);
        }
        let is_running = visit.pace() != Pace::PAUSED && status::outage(visit).is_none();
        let music = is_running.then(|| board::music(&picture));
        if results::are_due(picture.scene) {
            let choice = ui
                .is_on_top
                .then(|| outcome::show(ui, visit, &picture, &self.view));
            return self.act_on(choice.flatten(), context);
        }
        ui.navigation = if visit.is_seated() && status::outage(visit).is_none() {
            Navigation::Off
        } else {
            self.follow_next(ui, picture.cast.len());
            Navigation::Vertical
        };
        show_interruption(ui, visit, &layout);
        if let Some(area) = card {
            self.invite.show_card(ui, area);
        }
        let first_time = invites && visit.is_host() && !std::mem::replace(&mut self.invited, true);
        context.music = music.unwrap_or(context.music);
        (dock.show(ui, context, layout.dock, self.followed))
            .or(self.show_tools(ui, context, &layout))
            .or(Flow::when(first_time && card.is_none(), || {
                open_invite(context)
            }))
    }

    fn act_on(&mut self, choice: Option<Choice>, context: &mut Context) -> Flow {
        match (choice, &mut context.visit) {
            (Some(Choice::Menu), _) => Flow::open(Menu),
            (Some(Choice::Offer(offer)), _) => offer.accept(context, None),
            (Some(Choice::Replay(id, excerpt)), Some(visit)) => {
                self.is_behind_replay = true;
                Flow::open(ReplayScreen::download(
                    visit.room().server.clone(),
                    id,
                    excerpt,
                ))
            }
            (Some(Choice::Send(message)), Some(visit)) => {
                visit.send(message);
                Flow::Stay
            }
            _ => Flow::Stay,
        }
    }

    fn show_tools(&mut self, ui: &mut Ui, context: &mut Context, layout: &Layout) -> Flow {
        let Some(visit) = &context.visit else {
            return Flow::Stay;
        };
        let mut tools = layout.tools;
        let [menu, invite, ping] = [(); 3].map(|()| tools.cut_right(CONTROL_HEIGHT));
        let mut flips_graph = ui.used(Binding::NetGraph);
        let mut invites = false;
        if !visit.is_local() {
            flips_graph |= self.net_graph.show_ping(ui, ping);
            invites = ui.icon_button(&Control::button(words::invite()).icon(Icon::Share), invite);
        }
        let opens_menu = ui.icon_button(&Control::button(words::menu()).icon(Icon::Menu), menu);
        flips_graph |= context.shows_net_graph && self.net_graph.show(ui, layout, visit.stats());
        context.shows_net_graph ^= flips_graph;
        Flow::when(opens_menu, || Flow::open(Menu)).or(Flow::when(invites, || open_invite(context)))
    }
}

impl Screen for RoomScreen {
    fn name(&self) -> &'static str {
        "room"
    }

    fn show(&mut self, ui: &mut Ui, context: &mut Context) -> Flow {
        self.exchange(ui, context);
        self.invite.refresh(context);
        let Some(visit) = &mut context.visit else {
            return Flow::leave();
        };
        if ui.is_on_top && context.preferences.hide_code {
            platform::show_link(&Link::Server(visit.room().server.clone()));
        } else if ui.is_on_top {
            platform::show_link(&Link::Room {
                room: visit.room().clone(),
                watch: visit.came_to_watch(),
            });
        }
        if let Status::Ended(refusal) = visit.session().status()
            && refusal.kind() == Some(RefusalCode::Replaced)
        {
            return show_takeover(ui, visit);
        }
        if let Some(reason) = errors::ending(visit) {
            let title = if visit.has_entered() {
                words::out_of_room()
            } else {
                words::cannot_join()
            };
            return Flow::Go(Destination::Title(Some(Box::new(Notice::new(
                title, reason,
            )))));
        }
        if !visit.has_entered() {
            self.waited += ui.elapsed;
            return Flow::when(show_wait(ui, self.waited), Flow::leave);
        }
        // Nothing that is easily brushed leaves the room: it only opens the menu.
        let wants_menu = ui.did(UiAction::Back) || ui.did(UiAction::Menu) || ui.used(Binding::Menu);
        (self.show_round(ui, context)).or(Flow::when(wants_menu, || Flow::open(Menu)))
    }
}

fn open_invite(context: &Context) -> Flow {
    let visit = context.visit.as_ref();
    visit.map_or(Flow::Stay, |visit| {
        Flow::open(Invite::new(context, visit.room()))
    })
}

/// Says why the game stands still, if it does.
fn show_interruption(ui: &mut Ui, visit: &Visit, layout: &Layout) {
    if let Some((headline, detail)) = status::outage(visit) {
        show_banner(ui, layout.stage, &headline, Some(&detail), theme::GOLD);
        ui.announce_once(&headline);
    } else if visit.pace() == Pace::PAUSED && visit.is_seated() && ui.is_on_top {
        let detail = words::paused_help();
        show_banner(
            ui,
            layout.stage,
            &words::paused(),
            Some(&detail),
            theme::TEXT,
        );
    }
}

/// The same person has opened the room somewhere else.
fn show_takeover(ui: &mut Ui, visit: &mut Visit) -> Flow {
    if !ui.is_on_top {
        return Flow::BackToPage;
    }
    let mut sheet = Sheet::untitled(ui, Width::OnePane);
    let style = sheet.ui.style(theme::LARGE, theme::TEXT).centred();
    sheet.text(&words::taken_over(), style);
    sheet.alert(&words::taken_over_help(), theme::MUTED);
    let pressed = sheet.footer(&[
        Control::button(words::leave()),
        Control::primary(words::take_back()),
    ]);
    sheet.close();
    if pressed == Some(1) {
        visit.take_back();
    }
    Flow::when(pressed == Some(0), Flow::leave)
}
