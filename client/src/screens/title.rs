//! The first page: the logo and the main menu, beside the server's showcase of bots.

use macroquad::math::Rect;
use pacarena_shared::game::RuleSet;
use pacarena_shared::protocol::http::RoomSummary;

use super::entering::{quick_play, showcase, watch_bots};
use super::flow::{Flow, Screen};
use super::game_form::GameForm;
use super::help::Help;
use super::join::JoinScreen;
use super::notice::Question;
use super::replay::ReplayScreen;
use super::rooms::Rooms;
use super::scores::Scores;
use super::settings::SettingsScreen;
use super::tutorial::Tutorial;
use crate::art::{Icon, LOGO_ASPECT, draw_backdrop, draw_logo};
use crate::board::BoardView;
use crate::context::Context;
use crate::description::Role;
use crate::input::UiAction;
use crate::platform::{self, Link, Request, ServerAddress};
use crate::theme;
use crate::ui::{CONTROL_HEIGHT, Control, Cut, GAP, Sheet, Ui, span};
use crate::visit::Visit;
use crate::words::{self, Text};

const PLAY_HEIGHT: f32 = 58.0;
const MENU_WIDTH: f32 = 440.0;
/// With less room than this, in points, the showcase is left out.
const SMALLEST_STAGE: f32 = 200.0;

type MenuEntry = (fn() -> Text, Icon, fn(&Context) -> Flow);
const ENTRIES: [MenuEntry; 6] = [
    (words::make_room, Icon::Plus, |_| {
        Flow::open(GameForm::new_room())
    }),
    (words::join_by_code, Icon::People, |_| {
        Flow::open(JoinScreen::default())
    }),
    (words::public_rooms, Icon::Globe, |context| {
        Flow::open(Rooms::new(context))
    }),
    (words::high_scores, Icon::Trophy, |context| {
        Flow::open(Scores::new(context))
    }),
    (words::watch_bots, Icon::Eye, watch_bots),
    (words::settings, Icon::Gear, |context| {
        Flow::open(SettingsScreen::new(context))
    }),
];

pub struct Title {
    /// The server whose showcase this is.
    server: ServerAddress,
    rooms: Request<Vec<RoomSummary>>,
    showcase: Option<Visit>,
    board: BoardView,
    /// A dialog to open at once.
    dialog: Option<Box<dyn Screen>>,
    /// Whether this is the one time that the tutorial is offered.
    offers_tutorial: bool,
}

/// Where the parts of the title go.
struct Places {
    logo: Rect,
    stage: Rect,
    menu: Rect,
}

impl Title {
    /// Leaves whatever room this machine is in.
    pub fn new(context: &mut Context) -> Self {
        context.visit = None;
        let offered = std::mem::replace(&mut context.preferences.tutorial_offered, true);
        context.preferences.save();
        Self {
            server: context.home.server.clone(),
            rooms: Request::rooms(&context.home.server),
            showcase: None,
            board: BoardView::default(),
            dialog: None,
            offers_tutorial: !offered,
        }
    }

    pub(super) fn under(self, dialog: Option<Box<dyn Screen>>) -> Self {
        Self { dialog, ..self }
    }

    fn draw_showcase(&mut self, ui: &mut Ui, context: &Context, stage: Rect) {
        if self.server != context.home.server {
            self.server.clone_from(&context.home.server);
            (self.rooms, self.showcase) = (Request::rooms(&self.server), None);
        }
        // Without a showcase the title is only plainer; the menu reports a server that is down.
        if let Some(Ok(rooms)) = self.rooms.poll() {
            self.showcase = showcase(&rooms, context);
        }
        let Some(showcase) = &mut self.showcase else {
            return;
        };
        showcase.pump();
        let picture = showcase.picture(context.preferences.reduced_flashing);
        if let Some(picture) = picture.filter(|_| stage.size().min_element() >= SMALLEST_STAGE) {
            ui.canvas.set_clip(Some(stage));
            self.board.draw(ui.canvas, &picture, stage, ui.elapsed);
            ui.canvas.set_clip(None);
        }
    }

    fn show_menu(&mut self, ui: &mut Ui, context: &Context, area: Rect) -> Flow {
        let lowness = if ui.viewport().is_portrait() {
            1.0
        } else {
            0.0
        };
        let mut sheet = Sheet::bare(ui, area, lowness);
        let row = sheet.row(sheet.ui.scaled(CONTROL_HEIGHT).max(PLAY_HEIGHT));
        let plays = sheet.ui.button(&Control::primary(words::quick_play()), row);
        let mut flow = Flow::when(plays, || quick_play(context));
        let with_icons = sheet.width() >= sheet.ui.scaled(MENU_WIDTH * 0.9);
        let controls = ENTRIES.map(|(label, icon, _)| match with_icons {
            true => Control::button(label()).icon(icon),
            false => Control::button(label()),
        });
        if let Some(place) = sheet.buttons(&controls, 2) {
            flow = ENTRIES[place].2(context);
        }
        if self.offers_tutorial {
            if sheet.button(Control::button(words::offer_tutorial()).icon(Icon::Star)) {
                (flow, self.offers_tutorial) = (Flow::open(Tutorial::new()), false);
            }
        } else if sheet.button(Control::button(words::how_to_play()).icon(Icon::Help)) {
            flow = Flow::open(Help(RuleSet::default()));
        }
        sheet.note(&words::playing_as(&context.name), theme::MUTED);
        sheet.close();
        flow
    }
}

impl Screen for Title {
    fn name(&self) -> &'static str {
        "title"
    }

    fn show(&mut self, ui: &mut Ui, context: &mut Context) -> Flow {
        let places = arrange(ui);
        draw_backdrop(ui.canvas, ui.time);
        self.draw_showcase(ui, context, places.stage);
        if let Some(dialog) = self.dialog.take() {
            return Flow::Open(dialog);
        }
        if !ui.is_on_top {
            return Flow::Stay;
        }
        platform::show_link(&Link::Server(context.home.server.clone()));
        ui.describe_as("logo", Role::Heading, &Text::plain("Pacarena"), places.logo);
        draw_logo(ui.canvas, places.logo.center(), places.logo.w, ui.time);
        // A page in a browser has nowhere to go back to.
        let quits = ui.did(UiAction::Back) && platform::page_link().is_none();
        (self.show_menu(ui, context, places.menu))
            .or(ReplayScreen::open_file(ui))
            .or(Flow::when(quits, ask_to_quit))
    }
}

fn ask_to_quit() -> Flow {
    Flow::open(Question {
        title: words::quit_title(),
        message: words::quit_message(),
        verb: words::quit(),
        then: |_| Flow::Quit,
    })
}

fn arrange(ui: &Ui) -> Places {
    let viewport = ui.viewport();
    let mut window = viewport.rect().inset(14.0, 10.0);
    let menu_width = MENU_WIDTH * ui.text_scale.sqrt();
    // Large text may need a single column.
    let rows = if ui.text_scale > 1.0 { 7 } else { 4 };
    let menu_height = PLAY_HEIGHT + span(rows, CONTROL_HEIGHT) + ui.scaled(20.0) + 3.0 * GAP;
    if viewport.is_portrait() {
        let mut column = window.centred(menu_width, window.h);
        column.cut_top((window.h - 520.0).max(0.0) * 0.04);
        let logo = column.cut_top(column.w / LOGO_ASPECT);
        let menu = column.cut_bottom(menu_height.min(column.h));
        let stage = Rect::new(window.x, column.y, window.w, column.h);
        return Places { logo, stage, menu };
    }
    let side = window
        .h
        .min(window.w * 0.5)
        .min(window.w - menu_width * 0.8);
    let mut stage = window.cut_right(side).inset(GAP, GAP);
    let width = menu_width.min(window.w - 2.0 * GAP);
    if viewport.is_low() {
        let mut logo = stage.cut_top(stage.w / LOGO_ASPECT);
        if stage.size().min_element() < SMALLEST_STAGE {
            logo.y = window.center().y - logo.h / 2.0;
        }
        let menu = window.centred(width, menu_height);
        return Places { logo, stage, menu };
    }
    let logo_height = width / LOGO_ASPECT;
    let mut menu = window.centred(width, logo_height + 3.0 * GAP + menu_height);
    let logo = menu.cut_top(logo_height);
    menu.cut_top(GAP);
    Places { logo, stage, menu }
}
