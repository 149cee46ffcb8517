//! A room as others are told of it. Every account of the results reads the same standings.

use std::collections::HashMap;

use pacarena_shared::bot::Intent;
use pacarena_shared::protocol::http::RoomSummary;
use pacarena_shared::protocol::json::{Notice, View};
use pacarena_shared::protocol::{HostInfo, JoinRole, Pace, PersonInfo, Roster, SeatInfo, Welcome};
use pacarena_shared::scene::Scene;
use pacarena_shared::settings::GameRequest;
use pacarena_shared::standing::PersonId;
use pacarena_shared::units::{Seat, TICK_RATE, seconds};

use super::limits;
use super::spec::{Access, RoomKind};
use super::state::RoomState;
use super::time::RoomTime;
use super::{scoring, votes};

/// Each waiting person's place in the queue, from 1.
pub(super) fn queue_places(room: &RoomState) -> HashMap<PersonId, u32> {
    let queue = room.seats.queue(&room.people);
    queue.iter().map(|person| person.id).zip(1..).collect()
}

pub(super) fn welcome(
    room: &RoomState,
    id: PersonId,
    token: String,
    queue_place: Option<u32>,
) -> Welcome {
    Welcome {
        seat: room.seats.of(id),
        token,
        tick_rate: TICK_RATE,
        host: room.host.person() == Some(id),
        person: id,
        name: room.people[id].name.clone(),
        queue_place,
        enters_score: room.people[id].enters_score,
    }
}

fn seats(room: &RoomState) -> Vec<SeatInfo> {
    let seats = room.seats.iter().map(|(number, seat)| {
        let holder = seat.holder.map(|id| &room.people[id]);
        SeatInfo {
            name: holder.map_or(&seat.bot_name, |person| &person.name).clone(),
            bot: seat
                .steered_by
                .is_none()
                .then(|| room.spec.settings.bot_for(number)),
            person: seat.holder,
            held: holder.is_some(),
            host: holder.is_some() && seat.holder == room.host.person(),
            wins: holder.map_or(seat.bot_wins, |person| person.wins),
        }
    });
    seats.collect()
}

pub(super) fn host(room: &RoomState, now: RoomTime) -> Option<HostInfo> {
    let host = &room.people[room.host.person()?];
    let ticks_left = |since| limits::AWAY_TICKS.saturating_sub(now.ticks_since(since));
    Some(HostInfo {
        name: host.name.clone(),
        grace_minutes: host
            .away_since()
            .map(|since| ticks_left(since).div_ceil(seconds(60))),
    })
}

pub(super) fn roster(room: &RoomState, now: RoomTime, pace: Pace) -> Roster {
    let settings = &room.spec.settings;
    let mut departed = room.round.table();
    departed.retain(|row| row.left);
    let queue = room.seats.queue(&room.people);
    Roster {
        seats: seats(room),
        spectators: room.spectator_count() as u32,
        waiting: queue.iter().filter(|person| person.is_present()).count() as u32,
        host: host(room, now),
        rules: settings.rules,
        maze: settings.maze.to_string(),
        bots: settings.bots.clone(),
        game: GameRequest {
            maze_text: None,
            ..settings.to_request()
        },
        public: room.spec.kind.is_public(),
        solo: room.spec.kind.access() == Access::Solo,
        locked: room.host.is_locked(),
        showcase: room.spec.kind == RoomKind::Showcase,
        pace,
        ranked: scoring::ranked(&room.spec, &room.round),
        link_key: room.link_key.clone(),
        votes: votes::tally(room),
        departed,
        results: room.round.results.clone(),
        champions: room.champions().cloned().collect(),
        replay: room.last_replay.clone(),
    }
}

pub(super) fn people(room: &RoomState) -> Vec<PersonInfo> {
    let people = room.people.belonging().map(|person| {
        let seat = room.seats.of(person.id);
        PersonInfo {
            id: person.id,
            name: person.name.clone(),
            seat,
            away: !person.is_present(),
            waiting: seat.is_none() && person.role == JoinRole::Player,
            host: room.host.person() == Some(person.id),
            handicap: person.next_handicap,
        }
    });
    people.collect()
}

pub(super) fn view(room: &RoomState) -> Notice {
    let (board, state) = (room.round.board(), room.round.state());
    let mut view = View::new(&board.maze, &Scene::of(board, state), &seats(room));
    if !room.round.results.is_empty() {
        view.show_results(&room.round.results);
        view.replay.clone_from(&room.last_replay);
    }
    Notice::View(view)
}

/// Asked just after a tick's steering, when every bot that is on time is back from thinking.
pub(super) fn intents(room: &RoomState) -> Vec<(Seat, Intent)> {
    let seats = room.seats.iter();
    seats
        .filter_map(|(number, seat)| Some((number, seat.driver.as_ref()?.intent()?)))
        .collect()
}

pub(super) fn summary(room: &RoomState) -> RoomSummary {
    let (settings, kind) = (&room.spec.settings, &room.spec.kind);
    let is_deserted = room.people.present().next().is_none();
    let free_seats = room.seats.free().count() as Seat;
    let is_joinable =
        !room.host.is_locked() && !room.round.is_warmup() && room.pace == Pace::NORMAL;
    let open_seats = match kind {
        _ if room.is_abandoned() => settings.seats,
        RoomKind::Hostless => free_seats,
        // A deserted room's round stands still where its people left it.
        RoomKind::Hosted { .. } if is_joinable && !(is_deserted && room.round.has_begun()) => {
            free_seats
        }
        _ => 0,
    };
    RoomSummary {
        code: room.spec.code.clone(),
        rules: settings.rules,
        maze: settings.maze.to_string(),
        seats: settings.seats,
        // An empty room is not advanced, so it would go on counting seats kept long ago.
        players: if is_deserted {
            0
        } else {
            settings.seats - free_seats
        },
        spectators: room.spectator_count() as u32,
        host: room.host.person().map(|id| room.people[id].name.clone()),
        open_seats,
        warmup: room.round.is_warmup(),
        locked: room.host.is_locked(),
        showcase: *kind == RoomKind::Showcase,
    }
}
