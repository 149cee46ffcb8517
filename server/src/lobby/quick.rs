//! Where quick play sends someone. Seats are promised, so that a crowd is not sent to the same four.

use std::cmp::Reverse;

use pacarena_shared::protocol::http::RoomSummary;
use pacarena_shared::units::Seat;

use crate::store::rooms::{Promise, Promises};
use crate::system::clock::UnixTime;

/// How long quick play counts on someone whom it sent to a room.
const ARRIVAL_SECONDS: UnixTime = 10;

/// The busiest room with an open seat that is not promised. Of equals, the first.
pub fn choose<'a>(rooms: &'a [RoomSummary], promises: &Promises) -> Option<&'a RoomSummary> {
    let open = rooms.iter().filter(|room| unpromised(room, promises) > 0);
    open.min_by_key(|room| Reverse(room.players + room.open_seats - unpromised(room, promises)))
}

/// The room's promise once one more is on their way.
pub fn promise(room: &RoomSummary, promises: &Promises, now: UnixTime) -> Promise {
    Promise {
        seats_left: unpromised(room, promises).saturating_sub(1),
        until: now + ARRIVAL_SECONDS,
    }
}

fn unpromised(room: &RoomSummary, promises: &Promises) -> Seat {
    promises.get(&room.code).map_or(room.open_seats, |promise| {
        promise.seats_left.min(room.open_seats)
    })
}
