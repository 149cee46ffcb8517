//! The home server's public rooms, to join or to watch.

use pacarena_shared::protocol::http::RoomSummary;

use super::entering::visit_to;
use super::flow::{Flow, Screen};
use super::game_form::maze_name;
use super::listing::Listing;
use crate::art::Icon;
use crate::context::Context;
use crate::platform::Request;
use crate::ui::{CONTROL_HEIGHT, Control, Cut, Entry, GAP, Sheet, Ui, Width};
use crate::words::{self, Text};

const REFRESH_SECONDS: f32 = 5.0;

pub struct Rooms {
    listing: Listing<RoomSummary>,
    age: f32,
}

impl Rooms {
    pub fn new(context: &Context) -> Self {
        Self {
            listing: Listing::new(Request::rooms(&context.home.server)),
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
            self.listing.refresh(Request::rooms(&context.home.server));
        }
        let mut sheet = Sheet::dialog(ui, &words::public_rooms(), Width::OnePane);
        sheet.keep_top();
        let rooms = self.listing.items(&mut sheet, keep_order);
        if rooms.is_some_and(<[_]>::is_empty) {
            sheet.empty(&words::no_public_rooms());
        }
        let mut flow = Flow::Stay;
        for room in rooms.unwrap_or_default() {
            if let Some(watch) = show_room(&mut sheet, room) {
                let address = context.home.server.room(&room.code);
                flow = Flow::enter(visit_to(address, watch, context));
            }
        }
        flow.or(Flow::back_if(sheet.close()))
    }
}

/// Rooms stay where they are, so that none moves under a finger. New ones come last, and one that
/// has closed keeps its place with no seats.
fn keep_order(mut shown: Vec<RoomSummary>, fresh: Vec<RoomSummary>) -> Vec<RoomSummary> {
    shown.iter_mut().for_each(|room| room.seats = 0);
    for room in fresh {
        match shown.iter_mut().find(|old| old.code == room.code) {
            Some(old) => *old = room,
            None => shown.push(room),
        }
    }
    shown
}

/// If the room was chosen, says whether to watch it rather than play.
fn show_room(sheet: &mut Sheet, room: &RoomSummary) -> Option<bool> {
    let title = match &room.host {
        _ if room.showcase => words::room_showcase(),
        Some(host) => words::room_of_host(host),
        None => words::room_open(),
    };
    let state = match room {
        _ if room.seats == 0 => words::room_has_closed(),
        _ if room.locked => words::room_is_locked(),
        _ if room.showcase => words::count_watching(room.spectators),
        _ => words::room_seats(room.players, room.seats),
    };
    let facts = [
        words::named("rules", &room.rules),
        maze_name(&room.maze),
        state,
    ];
    let warm_up = room.warmup.then(words::warm_up);
    let facts: Vec<String> = facts
        .into_iter()
        .chain(warm_up)
        .map(|fact| fact.text)
        .collect();
    let detail = facts.join(" · ");
    let entry = Entry {
        title: &title,
        detail: &detail,
        beside: CONTROL_HEIGHT + GAP,
        ..Entry::default()
    };
    let label: Text = words::list_of_two(&title, &detail);
    let places = sheet.entry(
        &Control::button(label).id(format!("room-{}", room.code)),
        &entry,
    );
    let watch = Control::button(words::watch_room(&title))
        .id(format!("watch-{}", room.code))
        .icon(Icon::Eye);
    let area = places.beside.centred(CONTROL_HEIGHT, places.beside.h);
    let watches = sheet.ui.icon_button(&watch, area);
    (places.response.pressed || watches).then_some(watches || room.showcase)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn no_room_moves_when_others_fill_close_or_open() {
        let room = |code: &str, players| RoomSummary {
            code: code.into(),
            seats: 4,
            players,
            rules: Default::default(),
            maze: "standard".into(),
            spectators: 0,
            host: None,
            open_seats: 0,
            warmup: false,
            locked: false,
            showcase: false,
        };
        let shown = vec![room("A", 3), room("B", 2), room("C", 1)];
        let merged = keep_order(shown, vec![room("D", 4), room("C", 4), room("B", 2)]);
        let lines: Vec<_> = (merged.iter())
            .map(|room| (&room.code[..], room.players, room.seats))
            .collect();
        assert_eq!(lines, [("A", 3, 0), ("B", 2, 4), ("C", 4, 4), ("D", 4, 4)]);
    }
}
