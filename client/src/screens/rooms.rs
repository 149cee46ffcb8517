//! The home server's public rooms, to join or to watch.

use macroquad::math::{Rect, vec2};
use pacarena_shared::protocol::http::RoomSummary;

use super::listing::Listing;
use super::{Flow, Screen, follow};
use crate::art::Icon;
use crate::context::Context;
use crate::paint::Style;
use crate::platform::Link;
use crate::theme;
use crate::ui::{Cut, Look, Pager, Ui, span};
use crate::words::capitalised;

const ROW_HEIGHT: f32 = 56.0;
const MOST_ROWS: usize = 7;
const REFRESH_SECONDS: f32 = 5.0;

pub struct Rooms {
    listing: Listing<RoomSummary>,
    pager: Pager,
    age: f32,
}

impl Rooms {
    pub fn new(context: &Context) -> Self {
        Self {
            listing: Listing::new(context.home.server.rooms()),
            pager: Pager::default(),
            age: 0.0,
        }
    }
}

impl Screen for Rooms {
    fn name(&self) -> &'static str {
        "rooms"
    }

    fn show(&mut self, ui: &mut Ui, context: &mut Context) -> Flow {
        self.age += ui.elapsed;
        if self.age > REFRESH_SECONDS {
            self.age = 0.0;
            self.listing.refresh(context.home.server.rooms());
        }
        let sheet = ui.sheet(
            "Public rooms",
            0,
            span(self.listing.count().clamp(2, MOST_ROWS), ROW_HEIGHT),
        );
        let rooms = self
            .listing
            .items(ui, sheet.body, "No public rooms just now.", |_| true);
        for (index, row) in self.pager.rows(ui, sheet.body, rooms.len(), ROW_HEIGHT) {
            if let Some(watch) = show_room(ui, rooms[index], row) {
                let room = context.home.server.room(&rooms[index].code);
                return Flow::Page(follow(Link::Room { room, watch }, context));
            }
        }
        Flow::back_if(sheet.dismissed)
    }
}

/// If the room was chosen, says whether to watch it rather than play.
fn show_room(ui: &mut Ui, room: &RoomSummary, mut row: Rect) -> Option<bool> {
    let eye = row.cut_right(ROW_HEIGHT);
    let response = ui.control(&room.code, row);
    ui.plate(row, Look::Plain, response);
    let mut inner = row.inset(16.0, 0.0);
    let open = !room.showcase && !room.locked && room.players < room.seats;
    let places = inner.cut_right(56.0).right_middle();
    if room.locked {
        Icon::Lock.draw(ui.canvas, places - vec2(9.0, 0.0), 9.0, theme::MUTED);
    } else if !room.showcase {
        let style = Style::new(theme::BODY, if open { theme::GOOD } else { theme::MUTED }).right();
        ui.canvas
            .text(&format!("{}/{}", room.players, room.seats), places, style);
    }
    let name = if room.showcase {
        "Bot showcase".to_owned()
    } else {
        capitalised(room.rules)
    };
    let detail = format!(
        "{} maze · {} watching",
        capitalised(&room.maze),
        room.spectators
    );
    ui.canvas.text(
        &name,
        inner.left_middle() - vec2(0.0, 9.0),
        Style::new(theme::BODY, theme::TEXT),
    );
    ui.canvas.text(
        &detail,
        inner.left_middle() + vec2(0.0, 11.0),
        Style::new(theme::TINY, theme::MUTED).within(inner.w),
    );
    let watches = ui.icon_button("Watch", Icon::Eye, eye, Look::Plain);
    (response.chosen || watches).then_some(watches || !open)
}
