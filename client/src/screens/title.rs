//! The first page: the logo and the main menu, over the server's showcase of bots.

use macroquad::math::{Rect, vec2};
use pacarena_shared::protocol::JoinRole;
use pacarena_shared::protocol::http::{QuickRoom, RoomSummary};
use pacarena_shared::settings::GameRequest;

use super::join::Join;
use super::rooms::Rooms;
use super::scores::Scores;
use super::settings::SettingsScreen;
use super::setup::{Audience, NewRoomScreen, make_room};
use super::waiting::Waiting;
use super::{Flow, RoomScreen, Screen, follow, visit_to};
use crate::art::{LOGO_ASPECT, draw_logo};
use crate::board::BoardView;
use crate::context::Context;
use crate::input::UiAction;
use crate::paint::{Fill, Style};
use crate::platform::{self, Link, Request};
use crate::theme::{self, Tint, pulse};
use crate::ui::{CONTROL_HEIGHT, Cut, GAP, Look, Ui, span};
use crate::visit::{Visit, exhibition};

const PLAY_HEIGHT: f32 = 60.0;
const TAGLINE_HEIGHT: f32 = 34.0;
const NAME_HEIGHT: f32 = 36.0;

type Entry = (&'static str, fn(&Context) -> Flow);
const ENTRIES: [Entry; 6] = [
    ("Make a room", |_| Flow::open(NewRoomScreen::new_room())),
    ("Join by code", |_| Flow::open(Join::default())),
    ("Public rooms", |context| Flow::open(Rooms::new(context))),
    ("High scores", |context| Flow::open(Scores::new(context))),
    ("Watch bots", watch_bots),
    ("Settings", |context| {
        Flow::open(SettingsScreen::new(context))
    }),
];

pub struct Title {
    rooms: Request<Vec<RoomSummary>>,
    showcase: Option<Visit>,
    board: BoardView,
    /// A dialog to open at once.
    dialog: Option<Box<dyn Screen>>,
}

impl Title {
    /// Leaves whatever room this machine is in.
    pub fn new(context: &mut Context) -> Self {
        context.visit = None;
        Self {
            rooms: context.home.server.rooms(),
            showcase: None,
            board: BoardView::default(),
            dialog: None,
        }
    }

    pub fn under(self, dialog: impl Screen + 'static) -> Self {
        Self {
            dialog: Some(Box::new(dialog)),
            ..self
        }
    }

    fn draw_showcase(&mut self, ui: &mut Ui, context: &Context, stage: Rect) {
        // Without a showcase the title is only plainer; the menu reports a server that is down.
        if let Some(Ok(rooms)) = self.rooms.poll() {
            self.showcase = showcase(&rooms, context);
        }
        if let Some(showcase) = &mut self.showcase {
            showcase.pump();
            if let Some(picture) = showcase.picture(context.preferences.reduced_flashing) {
                self.board.draw(ui.canvas, &picture, stage, ui.elapsed);
            }
        }
    }
}

impl Screen for Title {
    fn name(&self) -> &'static str {
        "title"
    }

    fn show(&mut self, ui: &mut Ui, context: &mut Context) -> Flow {
        let (stage, brand, menu) = arrange(ui);
        self.draw_showcase(ui, context, stage);
        if let Some(dialog) = self.dialog.take() {
            return Flow::Open(dialog);
        }
        if !ui.enabled {
            return Flow::Stay;
        }
        platform::show_link(&Link::Server(context.home.server.clone()));
        if stage.bottom() > menu.y && ui.viewport().is_portrait() {
            let (clear, dark) = (theme::DUSK.faded(0.0), theme::DUSK.faded(0.94));
            let window = ui.viewport().rect();
            ui.canvas.rect(
                Rect {
                    y: menu.y - 70.0,
                    h: 70.0,
                    ..window
                },
                Fill(clear, dark),
            );
            ui.canvas.rect(
                Rect {
                    y: menu.y,
                    ..window
                },
                dark,
            );
        }
        draw_brand(ui, brand);
        // A page in a browser has nowhere to go back to.
        let quits = ui.did(UiAction::Back) && platform::page_link().is_none();
        show_menu(ui, context, menu).or(Flow::back_if(quits))
    }
}

/// Where the showcase, the logo and the menu go.
fn arrange(ui: &Ui) -> (Rect, Rect, Rect) {
    let viewport = ui.viewport();
    let menu_height =
        PLAY_HEIGHT + GAP + span(ENTRIES.len().div_ceil(2), CONTROL_HEIGHT) + NAME_HEIGHT;
    let mut window = viewport.rect();
    if viewport.is_portrait() {
        let mut column = window
            .inset(18.0, 0.0)
            .centred(520.0, window.h)
            .inset(0.0, 10.0);
        column.cut_top(window.h * 0.015);
        let brand = column.cut_top(column.w / LOGO_ASPECT + TAGLINE_HEIGHT);
        let menu = column.cut_bottom(menu_height);
        (
            Rect::new(0.0, column.y, window.w, column.h.max(window.w * 1.1)),
            brand,
            menu,
        )
    } else {
        let margin = window.h * 0.035;
        let stage = window
            .cut_right((window.h * 0.98).min(window.w * 0.52))
            .inset(margin * 0.5, margin);
        let width = (window.w * 0.84).min(500.0);
        let (brand_height, pause) = (
            width / LOGO_ASPECT + TAGLINE_HEIGHT,
            (window.h - 400.0).max(0.0) * 0.1,
        );
        let mut column = window.centred(width, brand_height + pause + GAP + menu_height);
        let brand = column.cut_top(brand_height);
        (
            stage,
            brand,
            column.cut_bottom(menu_height).centred(420.0, menu_height),
        )
    }
}

fn draw_brand(ui: &mut Ui, area: Rect) {
    let logo = Rect {
        h: area.h - TAGLINE_HEIGHT,
        ..area
    };
    draw_logo(
        ui.canvas,
        logo.center(),
        logo.w,
        0.35 + 0.65 * pulse(ui.time, 0.9),
    );
    let style = Style::new(theme::SMALL, theme::MUTED).centred().spaced(0.2);
    ui.canvas.text(
        "ONE MAZE. EVERYONE HUNGRY.",
        vec2(area.center().x, area.bottom() - 12.0),
        style,
    );
}

fn show_menu(ui: &mut Ui, context: &Context, mut area: Rect) -> Flow {
    let mut flow = Flow::when(
        ui.button("Quick play", area.cut_top(PLAY_HEIGHT), Look::Primary),
        || quick_play(context),
    );
    let name = area.cut_bottom(NAME_HEIGHT - GAP);
    for (index, (label, open)) in ENTRIES.into_iter().enumerate() {
        let chosen = ui.button(
            label,
            area.cell(2, ENTRIES.len().div_ceil(2), index),
            Look::Plain,
        );
        flow = flow.or(Flow::when(chosen, || open(context)));
    }
    let response = ui.hotspot("Change name", name);
    let style = Style::new(
        theme::SMALL,
        if response.lit {
            theme::TEXT
        } else {
            theme::MUTED
        },
    );
    ui.canvas.text(
        &format!("Playing as {}", context.name),
        name.center(),
        style.centred(),
    );
    flow.or(Flow::when(response.chosen, || {
        Flow::open(SettingsScreen::new(context))
    }))
}

fn quick_play(context: &Context) -> Flow {
    if context.home.is_embedded() {
        return make_room(
            context,
            GameRequest::default(),
            Audience::JustMe,
            JoinRole::Player,
        );
    }
    let request = context.home.server.quick_room();
    Flow::open(Waiting::new(request, |QuickRoom { code }, context| {
        Flow::Page(follow(
            Link::Room {
                room: context.home.server.room(&code),
                watch: false,
            },
            context,
        ))
    }))
}

/// A match of one's own, to pause and speed up, or on somebody else's server its showcase.
fn watch_bots(context: &Context) -> Flow {
    if context.home.is_embedded() {
        return make_room(
            context,
            exhibition(GameRequest::default()),
            Audience::JustMe,
            JoinRole::Spectator,
        );
    }
    Flow::open(Waiting::new(
        context.home.server.rooms(),
        |rooms: Vec<RoomSummary>, context| {
            showcase(&rooms, context).map_or(Flow::Back, |visit| {
                Flow::Page(Box::new(RoomScreen::enter(visit, context)))
            })
        },
    ))
}

fn showcase(rooms: &[RoomSummary], context: &Context) -> Option<Visit> {
    let room = rooms.iter().find(|room| room.showcase)?;
    Some(visit_to(
        context.home.server.room(&room.code),
        true,
        context,
    ))
}
