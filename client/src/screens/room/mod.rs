//! A room: the game itself, played or watched, with the keys and buttons that act on it.

mod dock;

use macroquad::input::KeyCode;
use macroquad::math::{Rect, vec2};
use pacarena_shared::protocol::{ClientMessage, HostCommand, Pace};

use self::dock::Spectating;
use super::invite::Invite;
use super::menu::{self, Menu};
use super::notice::Notice;
use super::waiting::draw_spinner;
use super::{Flow, ReplayScreen, Screen, Title};
use crate::art::Icon;
use crate::board::ambience;
use crate::context::Context;
use crate::input::{Controller, UiAction};
use crate::platform::{self, Link};
use crate::theme;
use crate::ui::{Cut, GAP, Look, Ui};
use crate::view::{GameView, Layout, NetGraph, TOOL_SIZE, draw_banner};
use crate::visit::Visit;

pub struct RoomScreen {
    view: GameView,
    net_graph: NetGraph,
    shows_net_graph: bool,
    spectating: Spectating,
    invite: Invite,
    /// Whether a host has been shown the invitation yet.
    invited: bool,
    /// The pace to go back to when the dialog for which the game was paused closes.
    pace_after_dialog: Option<Pace>,
}

impl RoomScreen {
    pub fn enter(visit: Visit, context: &mut Context) -> Self {
        let invite = Invite::new(context, visit.room());
        context.visit = Some(visit);
        Self {
            view: GameView::default(),
            net_graph: NetGraph::default(),
            shows_net_graph: false,
            spectating: Spectating::default(),
            invite,
            invited: false,
            pace_after_dialog: None,
        }
    }

    fn obey_keys(&mut self, ui: &Ui, visit: &mut Visit) {
        self.shows_net_graph ^= ui.pressed(KeyCode::N);
        if ui.enabled {
            ui.input
                .steers
                .iter()
                .for_each(|&(controller, dir)| visit.steer(controller, dir));
        }
        if visit.is_host()
            && (ui.pressed(KeyCode::R) || visit.is_warming_up() && ui.did(UiAction::Confirm))
        {
            visit.start_round();
        }
        if visit.is_local() {
            self.keep_pace(ui, visit);
        }
    }

    /// A game that nobody else is in waits for its player.
    fn keep_pace(&mut self, ui: &Ui, visit: &mut Visit) {
        let (pace, playing) = (visit.pace(), visit.is_seated());
        let woken = !ui.input.steers.is_empty()
            || ui.input.pointer.click.is_some()
            || ui.did(UiAction::Confirm)
            || ui.pressed(KeyCode::R);
        let called_for = if pace == Pace::PAUSED {
            woken
        } else {
            // X11 reports a focus that is only handed back to the same window as lost, too.
            ui.input.lost_focus && !ui.input.focused
        };
        if !ui.enabled {
            if self.pace_after_dialog.is_none() {
                self.pace_after_dialog = Some(if playing { Pace::NORMAL } else { pace });
                visit.command(HostCommand::Pace(Pace::PAUSED));
            }
        } else if let Some(pace) = self.pace_after_dialog.take() {
            visit.command(HostCommand::Pace(pace));
        } else if ui.pressed(KeyCode::P) || playing && called_for {
            visit.toggle_pause();
        }
    }

    /// Draws the game, and returns the row for buttons if it shows results.
    fn draw_game(&mut self, ui: &mut Ui, context: &mut Context, layout: &Layout) -> Option<Rect> {
        let visit = context.visit.as_ref()?;
        let mut picture = visit.picture(context.preferences.reduced_flashing)?;
        self.spectating.frame(&mut picture, visit);
        if let Some(seat) = self.view.draw(ui, &picture, layout) {
            self.spectating.follow(seat);
        }
        if visit.is_reconnecting() {
            draw_banner(
                ui.canvas,
                layout.stage,
                "Reconnecting…",
                "Your place is kept for you.",
                theme::DANGER,
            );
        } else if visit.pace() != Pace::PAUSED {
            context.ambience = ambience(&picture);
        } else if visit.is_seated() && ui.enabled {
            draw_banner(
                ui.canvas,
                layout.stage,
                "Paused",
                "Steer or press P to go on.",
                theme::TEXT,
            );
        }
        self.view.draw_results(ui.canvas, &picture)
    }

    fn show_tools(&mut self, ui: &mut Ui, context: &mut Context, layout: &Layout) -> Flow {
        let Some(visit) = &context.visit else {
            return Flow::Stay;
        };
        let mut tools = layout.tools;
        let menu = ui.icon_button("Menu", Icon::Menu, tools.cut_right(TOOL_SIZE), Look::Plain);
        let invite = !visit.is_local()
            && ui.icon_button(
                "Invite",
                Icon::Share,
                tools.cut_right(TOOL_SIZE),
                Look::Plain,
            );
        self.net_graph
            .record(visit.stats().ping.as_secs_f32() * 1000.0, ui.elapsed);
        if !visit.is_local() {
            self.net_graph
                .draw_ping(ui.canvas, tools.right_middle() - vec2(2.0, 0.0));
            self.shows_net_graph ^= ui.click_in(tools).is_some();
        }
        if self.shows_net_graph {
            self.net_graph.draw(ui.canvas, layout.aside, visit.stats());
        }
        Flow::when(menu, || Flow::open(Menu)).or(Flow::when(invite, || menu::invite(context)))
    }

    /// Shows the invitation during a warm-up: beside the maze, or else once to the host as a dialog.
    fn show_invitation(
        &mut self,
        ui: &mut Ui,
        context: &mut Context,
        beside: Option<Rect>,
    ) -> Flow {
        let hosts = context
            .visit
            .as_ref()
            .is_some_and(|visit| visit.is_warming_up() && visit.is_host());
        let first_time = hosts && !std::mem::replace(&mut self.invited, true);
        match beside {
            Some(area) => {
                self.invite.draw_card(ui, area);
                Flow::Stay
            }
            None => Flow::when(first_time, || menu::invite(context)),
        }
    }
}

impl Screen for RoomScreen {
    fn name(&self) -> &'static str {
        "room"
    }

    fn show(&mut self, ui: &mut Ui, context: &mut Context) -> Flow {
        ui.navigable = false;
        let Some(visit) = &mut context.visit else {
            return Flow::Page(Box::new(Title::new(context)));
        };
        if ui.enabled {
            platform::show_link(&Link::Room {
                room: visit.room().clone(),
                watch: visit.came_to_watch(),
            });
        }
        self.obey_keys(ui, visit);
        visit.pump();
        if let Some(reason) = visit.ending() {
            let title = if visit.has_entered() {
                "Out of the room"
            } else {
                "Cannot join"
            };
            return Flow::Page(Box::new(
                Title::new(context).under(Notice::new(title, reason)),
            ));
        }
        let mut layout = Layout::new(ui.viewport(), dock::kind(visit));
        let has_room =
            visit.is_warming_up() && !layout.stacked && layout.aside.h >= Invite::CARD_HEIGHT;
        let invitation = has_room.then(|| layout.aside.cut_bottom(Invite::CARD_HEIGHT));
        if !visit.has_entered() {
            draw_spinner(ui, layout.stage.center());
        }
        if let Some(notice) = visit.take_notice() {
            context.tell(notice);
        }
        let flow = match self.draw_game(ui, context, &layout) {
            Some(footer) => show_results_buttons(ui, context, footer),
            None => {
                if let Some(visit) = &mut context.visit {
                    dock::show(ui, visit, &mut self.spectating, layout.dock);
                }
                self.show_invitation(ui, context, invitation)
                    .or(self.show_tools(ui, context, &layout))
            }
        };
        flow.or(obey_exits(ui, context))
    }
}

/// Esc leaves, unless that would walk out on one's own guests. A pad's back button is too easily
/// brushed, so it only opens the menu.
fn obey_exits(ui: &Ui, context: &mut Context) -> Flow {
    let entertains = context
        .visit
        .as_ref()
        .is_some_and(|visit| visit.is_host() && visit.has_company());
    let escaped = ui.enabled
        && ui
            .input
            .actions
            .contains(&(Controller::Arrows, UiAction::Back));
    if escaped && !entertains {
        return Flow::Page(Box::new(Title::new(context)));
    }
    Flow::when(
        ui.did(UiAction::Back) || ui.did(UiAction::Menu) || ui.pressed(KeyCode::Tab),
        || Flow::open(Menu),
    )
}

fn show_results_buttons(ui: &mut Ui, context: &mut Context, mut footer: Rect) -> Flow {
    let Some(visit) = &mut context.visit else {
        return Flow::Stay;
    };
    let mut flow = Flow::when(
        ui.icon_button("Menu", Icon::Menu, footer.cut_left(footer.h), Look::Plain),
        || Flow::open(Menu),
    );
    let width = (footer.w / 2.0 - GAP).min(170.0);
    if visit.is_host()
        && (ui.button("Play again", footer.cut_right(width), Look::Primary)
            || ui.did(UiAction::Confirm))
    {
        visit.start_round();
    } else if !visit.is_host()
        && visit.can_take_seat()
        && ui.button("Take a seat", footer.cut_right(width), Look::Primary)
    {
        visit.send(ClientMessage::TakeSeat(None));
    }
    if let Some(id) = visit.roster().and_then(|roster| roster.replay.clone())
        && ui.button("Replay", footer.cut_left(width.min(100.0)), Look::Plain)
    {
        flow = Flow::open(ReplayScreen::download(visit.room().server.clone(), id));
    }
    if footer.w > 110.0 {
        ui.note("The next round starts in a moment.", footer);
    }
    flow
}
