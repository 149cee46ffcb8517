//! A room's link, code and QR code, for others to join by.

use macroquad::math::{Rect, vec2};

use super::{Flow, Screen};
use crate::context::Context;
use crate::paint::Style;
use crate::platform::{self, Link, RoomAddress, ServerAddress, Shared};
use crate::theme;
use crate::ui::{CONTROL_HEIGHT, Cut, GAP, Look, QrPicture, Ui, card};

const QR_SIDE: f32 = 220.0;
const WORDS_HEIGHT: f32 = 104.0;

pub struct Invite {
    room: RoomAddress,
    link: Link,
    picture: QrPicture,
}

impl Invite {
    /// The height of [`Invite::draw_card`].
    pub const CARD_HEIGHT: f32 = 320.0;

    pub fn new(context: &Context, room: &RoomAddress) -> Self {
        let link = context.home.for_others(Link::Room {
            room: room.clone(),
            watch: false,
        });
        Self {
            room: room.clone(),
            picture: QrPicture::new(&link.to_string()),
            link,
        }
    }

    /// The invitation without its buttons, to stand beside a warm-up.
    pub fn draw_card(&self, ui: &mut Ui, area: Rect) {
        card(ui.canvas, area);
        let mut inner = area.inset(12.0, 16.0);
        self.draw_words(ui, inner.cut_bottom(WORDS_HEIGHT));
        self.draw_picture(ui, inner);
    }

    fn draw_picture(&self, ui: &mut Ui, area: Rect) {
        let side = area.w.min(area.h);
        self.picture.draw(ui.canvas, area.centred(side, side));
    }

    fn draw_words(&self, ui: &mut Ui, area: Rect) {
        let line = |down: f32| vec2(area.center().x, area.y + down);
        let code = Style::new(theme::HEADING, theme::GOLD)
            .centred()
            .spaced(0.1)
            .within(area.w);
        ui.canvas.text(&self.room.code, line(22.0), code);
        let link = self.link.to_string();
        let size = if ui
            .canvas
            .text_width(&link, Style::new(theme::SMALL, theme::TEXT))
            <= area.w
        {
            theme::SMALL
        } else {
            theme::TINY
        };
        ui.canvas.text(
            &link,
            line(52.0),
            Style::new(size, theme::TEXT).centred().within(area.w),
        );
        ui.note(
            reach(self.link.server()),
            Rect {
                y: area.y + 68.0,
                h: 36.0,
                ..area
            },
        );
    }
}

impl Screen for Invite {
    fn name(&self) -> &'static str {
        "invite"
    }

    fn show(&mut self, ui: &mut Ui, context: &mut Context) -> Flow {
        let beside = ui.viewport().is_low();
        let height = if beside {
            QR_SIDE
        } else {
            QR_SIDE + WORDS_HEIGHT + CONTROL_HEIGHT + 2.0 * GAP
        };
        let mut sheet = ui.sheet("Invite friends", 0, height);
        self.draw_picture(
            ui,
            if beside {
                sheet.body.cut_left(QR_SIDE + GAP)
            } else {
                sheet.body.cut_top(QR_SIDE)
            },
        );
        let buttons = sheet.body.cut_bottom(CONTROL_HEIGHT);
        self.draw_words(ui, sheet.body.centred(sheet.body.w, WORDS_HEIGHT));
        let verb = if platform::is_touch_screen() {
            "Share link"
        } else {
            "Copy link"
        };
        let choices = [
            (verb, Look::Primary, false),
            ("Link to watch", Look::Plain, true),
        ];
        for (index, (label, look, watch)) in choices.into_iter().enumerate() {
            if ui.button(label, buttons.cell(choices.len(), 1, index), look) {
                share(
                    Link::Room {
                        room: self.room.clone(),
                        watch,
                    },
                    context,
                );
            }
        }
        Flow::back_if(sheet.dismissed)
    }
}

pub fn share(link: Link, context: &mut Context) {
    if platform::share(&context.home.for_others(link).to_string()) == Shared::Copied {
        context.tell("Link copied");
    }
}

/// Says who can open a link to this server.
pub fn reach(server: &ServerAddress) -> &'static str {
    if server.is_loopback() {
        "This link works only on this computer."
    } else if server.is_private() {
        "This link works only on this network."
    } else {
        "Anyone who can reach this address can join."
    }
}
