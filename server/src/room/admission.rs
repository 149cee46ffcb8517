//! Letting somebody in: as the person that their token stands for, or as a new one.

use pacarena_shared::protocol::{Join, JoinRole, Refusal, RefusalCode, clean_name, invent_name};
use pacarena_shared::standing::PersonId;
use rand::RngExt;

use super::limits;
use super::message::ConnectionId;
use super::person::{Person, Presence};
use super::spec::{Access, RoomKind};
use super::state::RoomState;
use super::time::RoomTime;
use super::token::{TokenHash, new_token};
use crate::access::is_abusive;

pub(super) struct Admitted {
    pub person: PersonId,
    pub token: String,
    /// The connection that this person had until now.
    pub replaces: Option<ConnectionId>,
}

pub(super) fn removed() -> Refusal {
    Refusal::new(RefusalCode::Removed, "you were removed from this room")
}

/// `has_bandwidth` says whether the room can afford to send to one more client of this kind.
pub(super) fn admit(
    room: &mut RoomState,
    now: RoomTime,
    connection: ConnectionId,
    join: Join,
    has_bandwidth: bool,
) -> Result<Admitted, Refusal> {
    room.expire(now);
    let find = |token: &Option<String>| room.people.with_token(token.as_ref()?);
    let (known, sponsor) = (find(&join.token), find(&join.guest_of));
    let is_maker = join
        .host_token
        .as_ref()
        .is_some_and(|token| room.spec.kind.is_host_token(token));
    if !is_maker {
        check_entry(room, known.into_iter().chain(sponsor), join.key.as_deref())?;
        if known.is_none_or(|person| !person.is_present() && room.seats.of(person.id).is_none()) {
            check_space(room, join.role, has_bandwidth)?;
        }
    }
    let replaces = known.and_then(Person::connection);
    let is_back = known.is_some_and(Person::belongs);
    let guest_of = sponsor.map(|sponsor| sponsor.guest_of.unwrap_or(sponsor.id));
    let (person, token) = match known.map(|person| person.id).zip(join.token) {
        Some(known) => known,
        None => {
            let token = new_token(&mut room.generator);
            (room.people.add(TokenHash::of(&token), guest_of), token)
        }
    };
    let has_played = room
        .round
        .standings
        .progress_of(person, room.round.state())
        .is_some();
    if room.is_abandoned() && !(is_back && has_played) {
        start_afresh(room);
    }
    if !is_back {
        room.people.set_role(person, JoinRole::Spectator);
        let invented = invent_name(room.generator.random());
        rename(room, person, &invented);
        rename(room, person, &join.name);
    }
    if room.seats.of(person).is_none() && room.spec.kind != RoomKind::Showcase {
        room.people.set_role(person, join.role);
    }
    if is_maker {
        room.host.appoint(person);
    }
    room.set_presence(person, Presence::Present(connection));
    Ok(Admitted {
        person,
        token,
        replaces,
    })
}

/// A name with nothing to see in it changes nothing, and among strangers nor does an abusive one.
pub(super) fn rename(room: &mut RoomState, person: PersonId, name: &str) {
    let name = clean_name(name);
    let is_unwelcome = room.spec.kind.is_public() && is_abusive(&name);
    if !name.is_empty() && !is_unwelcome {
        room.people.rename(person, &name, room.seats.bot_names());
        room.note_change();
    }
}

/// `vouching` are those whose tokens came with the join, who need no key and pass a lock.
fn check_entry<'a>(
    room: &RoomState,
    vouching: impl Iterator<Item = &'a Person>,
    key: Option<&str>,
) -> Result<(), Refusal> {
    let mut vouching = vouching.peekable();
    let is_stranger = vouching.peek().is_none();
    let has_key = |own: &String| {
        key.is_some_and(|key| TokenHash::of(&key.to_lowercase()) == TokenHash::of(own))
    };
    if vouching.any(Person::is_removed) {
        Err(removed())
    } else if is_stranger && !room.link_key.as_ref().is_none_or(has_key) {
        Err(Refusal::new(
            RefusalCode::OldLink,
            "the host has replaced this link: ask for the new one",
        ))
    } else if is_stranger && (room.host.is_locked() || room.spec.kind.access() == Access::Solo) {
        Err(Refusal::new(
            RefusalCode::RoomLocked,
            "the host has locked this room",
        ))
    } else {
        Ok(())
    }
}

fn check_space(room: &RoomState, role: JoinRole, has_bandwidth: bool) -> Result<(), Refusal> {
    let has_seats = room.spec.kind != RoomKind::Showcase && room.seats.free().next().is_some();
    let gets_seat = role == JoinRole::Player && has_seats;
    if !gets_seat && room.spectator_count() >= limits::SPECTATORS {
        let message = format!("this room already has {} spectators", limits::SPECTATORS);
        let refusal = Refusal::new(RefusalCode::RoomFull, message);
        Err(refusal
            .with("cause", "spectators")
            .with("limit", limits::SPECTATORS))
    } else if !has_bandwidth {
        let message = "this room sends as many JSON views as it can";
        Err(Refusal::new(RefusalCode::RoomFull, message).with("cause", "views"))
    } else {
        Ok(())
    }
}

/// Frees the seats that are kept in an abandoned room, and starts a fresh round.
fn start_afresh(room: &mut RoomState) {
    for (_, seat) in room.seats.iter_mut() {
        seat.holder = None;
    }
    if room.round.standings.occupant(0).is_some() {
        room.start_round(false);
    }
}
