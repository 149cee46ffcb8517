//! A room's link, code and QR code, for others to join by.

use macroquad::math::Rect;

use super::flow::{Flow, Screen};
use crate::art::Icon;
use crate::context::Context;
use crate::description::{Gesture, Role};
use crate::platform::{self, Link, RoomAddress, ServerAddress};
use crate::theme;
use crate::ui::{CONTROL_HEIGHT, Control, Cut, GAP, Look, QrPicture, Sheet, Ui, Width, card};
use crate::words::{self, Text};

const QR_SIDE: std::ops::RangeInclusive<f32> = 120.0..=220.0;
const CARD_PADDING: f32 = 12.0;

pub struct Invite {
    room: RoomAddress,
    link: Text,
    link_to_watch: String,
    server: ServerAddress,
    picture: QrPicture,
}

impl Invite {
    pub fn new(context: &Context, room: &RoomAddress) -> Self {
        let [link, link_to_watch] = [false, true].map(|watch| {
            let room = room.clone();
            context.home.for_others(Link::Room { room, watch })
        });
        Self {
            room: room.clone(),
            server: link.server().clone(),
            picture: QrPicture::new(&link.to_string()),
            link: Text::plain(link.to_string()),
            link_to_watch: link_to_watch.to_string(),
        }
    }

    /// Keeps up with a host who issues a new link.
    pub fn refresh(&mut self, context: &Context) {
        if let Some(visit) = context
            .visit
            .as_ref()
            .filter(|visit| *visit.room() != self.room)
        {
            *self = Self::new(context, visit.room());
        }
    }

    /// Cuts a card off the foot of `aside`, to stand beside a warm-up, if there is room for one.
    pub fn place_card(&self, ui: &mut Ui, aside: &mut Rect) -> Option<Rect> {
        let width = aside.w - 2.0 * CARD_PADDING;
        let words = self.words_height(ui, width) + 2.0 * CARD_PADDING;
        let side = width.min(aside.h - words).min(*QR_SIDE.end());
        QR_SIDE
            .contains(&side)
            .then(|| aside.cut_bottom(side + words))
    }

    pub fn show_card(&self, ui: &mut Ui, area: Rect) {
        card(ui.canvas, area);
        let mut inner = area.inset(CARD_PADDING, CARD_PADDING);
        let picture = inner.cut_top(inner.h - self.words_height(ui, inner.w));
        self.show_picture(ui, picture);
        let button = inner.cut_bottom(CONTROL_HEIGHT);
        self.show_code(ui, inner.cut_top(theme::HEADING));
        let style = ui.style(theme::TINY, theme::MUTED).centred();
        ui.describe_as("invite-link", Role::Text, &self.link, inner);
        ui.write(&self.link, inner, style);
        ui.button(&self.share_button(), button);
    }

    fn words_height(&self, ui: &mut Ui, width: f32) -> f32 {
        let link = ui.text_height(&self.link, width, ui.style(theme::TINY, theme::MUTED));
        theme::HEADING + link + CONTROL_HEIGHT + 3.0 * GAP
    }

    fn show_picture(&self, ui: &mut Ui, area: Rect) {
        let side = area.w.min(area.h);
        ui.describe(Role::Image, &words::qr_code(), area.centred(side, side));
        self.picture.draw(ui.canvas, area.centred(side, side));
    }

    /// Once the link has a key, the code alone lets nobody in.
    fn show_code(&self, ui: &mut Ui, area: Rect) {
        if self.room.key.is_some() {
            let style = ui.style(theme::SMALL, theme::GOLD).centred();
            return ui.text(&words::link_only(), area, style);
        }
        let style = ui.style(theme::HEADING, theme::GOLD).centred().spaced(0.08);
        let code = Text::plain(&self.room.code);
        ui.describe_as("invite-code", Role::Text, &code, area);
        ui.write_line(&code, area, style);
    }

    fn show_address(&self, sheet: &mut Sheet, picture_side: f32) {
        sheet.left_pane();
        let area = sheet.row(picture_side.clamp(*QR_SIDE.start(), *QR_SIDE.end()));
        self.show_picture(sheet.ui, area);
        sheet.right_pane();
        let area = sheet.row(sheet.ui.scaled(theme::HEADING) + GAP);
        self.show_code(sheet.ui, area);
        let style = sheet.ui.style(theme::SMALL, theme::TEXT).centred();
        let height = sheet.ui.text_height(&self.link, sheet.width(), style);
        let area = sheet.row(height);
        sheet
            .ui
            .describe_as("invite-link", Role::Text, &self.link, area);
        sheet.ui.write(&self.link, area, style);
    }

    fn share_button(&self) -> Control {
        let label = if platform::is_touch_screen() {
            words::share_link()
        } else {
            words::copy_link()
        };
        Control::button(label).gesture(Gesture::Share(self.link.text.clone()))
    }
}

impl Screen for Invite {
    fn name(&self) -> &'static str {
        "invite"
    }

    fn show(&mut self, ui: &mut Ui, context: &mut Context) -> Flow {
        self.refresh(context);
        let viewport = ui.viewport();
        let (width, share) = if viewport.is_low() && !viewport.is_portrait() {
            (Width::TwoPanes, 0.48)
        } else {
            (Width::OnePane, 0.3)
        };
        let mut sheet = Sheet::dialog(ui, &words::invite_friends(), width);
        if context.preferences.hide_code {
            sheet.note(&words::code_is_hidden(), theme::TEXT);
        } else {
            self.show_address(&mut sheet, viewport.size.y * share);
        }
        sheet.note(&reach(&self.server), theme::MUTED);
        let watch = Control::button(words::link_to_watch())
            .icon(Icon::Eye)
            .gesture(Gesture::Share(self.link_to_watch.clone()));
        sheet.footer(&[watch, self.share_button().look(Look::Primary)]);
        Flow::back_if(sheet.close())
    }
}

/// Says who can open a link to this server.
pub fn reach(server: &ServerAddress) -> Text {
    if server.is_loopback() {
        words::reach_computer()
    } else if server.is_private() {
        words::reach_network()
    } else {
        words::reach_anyone()
    }
}
