//! What people ask of a room, steering apart: seats for anyone, and the controls for its host.

use std::collections::VecDeque;

use pacarena_shared::game::MAX_HANDICAP;
use pacarena_shared::protocol::{HostCommand, JoinRole, Pace, Refusal, RefusalCode};
use pacarena_shared::settings::GameRequest;
use pacarena_shared::standing::PersonId;
use pacarena_shared::units::Seat;

use super::bot_pool::BotPool;
use super::host::Host;
use super::message::ConnectionId;
use super::person::Presence;
use super::spec::{Access, RoomKind};
use super::state::RoomState;
use super::time::RoomTime;
use super::token::new_token;
use super::{limits, play, votes};
use crate::access::RateLimiter;

/// 48 bits, which no rate of connections can guess.
const LINK_KEY_CHARS: usize = 12;

fn refuse<T>(code: RefusalCode, cause: &str, message: &str) -> Result<T, Refusal> {
    Err(Refusal::new(code, message).with("cause", cause))
}

/// Seats a person where they want if that can be, or elsewhere, or else leaves them in the queue.
pub(super) fn take_seat(
    room: &mut RoomState,
    id: PersonId,
    wanted: Option<Seat>,
) -> Result<(), Refusal> {
    if room.spec.kind == RoomKind::Showcase {
        return refuse(
            RefusalCode::NoSeat,
            "showcase",
            "this room's seats stay with the bots",
        );
    }
    room.people.set_role(id, JoinRole::Player);
    let wanted = room.seats.free().filter(|&seat| Some(seat) == wanted);
    if let (None, Some(seat)) = (room.seats.of(id), room.round.seat_for(id, wanted)) {
        room.seats[seat].holder = Some(id);
    }
    room.settle();
    match (room.seats.of(id), room.seats.free().next()) {
        (Some(_), _) => Ok(()),
        (None, Some(_)) => refuse(
            RefusalCode::NoSeat,
            "lives",
            "your lives are used: you play in the next game",
        ),
        (None, None) => refuse(
            RefusalCode::NoSeat,
            "taken",
            "every seat is taken: you get the next one that frees",
        ),
    }
}

/// A pick stands until it can be met, which is never in the middle of a round.
pub(super) fn pick_team(room: &mut RoomState, id: PersonId, team: u8) -> Result<(), Refusal> {
    let teams = room.round.board().teams();
    if team >= teams {
        return refuse(RefusalCode::Forbidden, "team", "this game has no such team");
    }
    room.people[id].team = Some(team);
    room.settle();
    match room.seats.of(id).filter(|seat| seat % teams != team) {
        Some(_) if room.round.has_begun() => refuse(
            RefusalCode::NoSeat,
            "next_round",
            "you change teams after this round",
        ),
        Some(_) => refuse(
            RefusalCode::NoSeat,
            "team",
            "that team is full: you move when it has a seat",
        ),
        None => Ok(()),
    }
}

/// Removes a person with all who share their machine, and returns the connections to close.
pub(super) fn remove(
    room: &mut RoomState,
    id: PersonId,
    until: Option<RoomTime>,
) -> Vec<ConnectionId> {
    let host = room.host.person();
    let mut connections = Vec::new();
    for person in room.people.iter_mut() {
        if person.id == id || (person.guest_of == Some(id) && Some(person.id) != host) {
            connections.extend(person.connection());
            person.presence = Presence::Removed { until };
        }
    }
    room.settle();
    connections
}

/// Casts or withdraws a vote. If it is the deciding one, returns the connections to close.
pub(super) fn vote(
    room: &mut RoomState,
    now: RoomTime,
    voter: PersonId,
    target: Option<PersonId>,
) -> Result<Vec<ConnectionId>, Refusal> {
    if !votes::may_vote(room, voter) || target == Some(voter) {
        return refuse(
            RefusalCode::Forbidden,
            "vote",
            "only the players of a room with no host can vote another out",
        );
    }
    room.people[voter].vote = target;
    room.note_change();
    let carried = votes::tally(room)
        .into_iter()
        .find(|tally| tally.votes >= tally.needed);
    Ok(carried
        .map(|tally| remove(room, tally.against, Some(now.after(limits::VOTED_OUT))))
        .unwrap_or_default())
}

/// A host's commands. One may make a board, so each waits for a tick, which its owner can put off.
#[derive(Default)]
pub(super) struct HostCommands {
    waiting: VecDeque<(PersonId, HostCommand)>,
    restarts: RateLimiter,
}

impl HostCommands {
    pub fn is_empty(&self) -> bool {
        self.waiting.is_empty()
    }

    /// `is_owner` says whether the sender also owns the server, and so may spend its time.
    pub fn accept(
        &mut self,
        room: &RoomState,
        sender: PersonId,
        is_owner: bool,
        command: HostCommand,
    ) -> Result<(), Refusal> {
        if room.host.person() != Some(sender) {
            return Err(Refusal::new(
                RefusalCode::NotHost,
                "only the host can do that",
            ));
        }
        if self.waiting.len() >= limits::WAITING_COMMANDS {
            return refuse(
                RefusalCode::Forbidden,
                "commands",
                "too many commands at once",
            );
        }
        let is_solo = room.spec.kind.access() == Access::Solo;
        let command = match command {
            // By the time that it is obeyed, the seat may be the next person's.
            HostCommand::Remove(seat) => room.seats.holder(seat).map(HostCommand::RemovePerson),
            HostCommand::Pace(pace) if is_solo && !pace.is_fast() => Some(command),
            HostCommand::Pace(_) | HostCommand::Step if !is_owner => {
                let message = "only a game on your own server can be paused or sped up";
                return refuse(RefusalCode::Forbidden, "pace", message);
            }
            _ => Some(command),
        };
        self.waiting
            .extend(command.map(|command| (sender, command)));
        Ok(())
    }

    /// Obeys the oldest command, if its sender still hosts. Returns the connections to close.
    pub fn obey_next(
        &mut self,
        room: &mut RoomState,
        now: RoomTime,
        pool: &BotPool,
    ) -> Result<Vec<ConnectionId>, Refusal> {
        let next = self.waiting.pop_front();
        let Some((host, command)) = next.filter(|&(sender, _)| room.host.person() == Some(sender))
        else {
            return Ok(Vec::new());
        };
        let warmup = room.round.is_warmup();
        match command {
            HostCommand::Start if warmup => room.start_round(false),
            HostCommand::Restart | HostCommand::Configure(_)
                if !self.restarts.try_spend(now.into(), limits::RESTARTS) =>
            {
                return refuse(
                    RefusalCode::Forbidden,
                    "restarts",
                    "too many new games: wait a second",
                );
            }
            HostCommand::Restart => room.start_round(warmup),
            HostCommand::Configure(request) => configure(room, &request)?,
            HostCommand::RemovePerson(id) if id == host => {
                return refuse(
                    RefusalCode::Forbidden,
                    "self",
                    "a host cannot remove themselves",
                );
            }
            HostCommand::RemovePerson(id) => {
                // A named room outlasts its hosts, and whoever comes first is one.
                let is_named = room.spec.kind == RoomKind::Named;
                let until = is_named.then(|| now.after(limits::REMOVED_FROM_NAMED_ROOM));
                return Ok(remove(room, id, until));
            }
            HostCommand::Handicap { person, level } => {
                if let Some(person) = room.people.get_mut(person) {
                    person.next_handicap = level.min(MAX_HANDICAP);
                }
                room.settle();
            }
            HostCommand::NewLink if room.spec.kind.is_public() => {
                return refuse(
                    RefusalCode::Forbidden,
                    "public",
                    "a public room is listed, so its link is no secret",
                );
            }
            HostCommand::NewLink => {
                room.link_key = Some(new_token(&mut room.generator)[..LINK_KEY_CHARS].to_owned());
            }
            HostCommand::Cycle(cycles) => room.cycles = cycles,
            HostCommand::Lock(locked) => room.host = Host::Person { id: host, locked },
            HostCommand::Pace(pace) => room.set_pace(Pace(pace.0.min(Pace::FASTEST.0))),
            HostCommand::Step if room.pace == Pace::PAUSED => {
                room.scoring().note_pace_changed();
                play::play_tick(room, now, pool);
            }
            HostCommand::Start | HostCommand::Remove(_) | HostCommand::Step => {}
        }
        room.note_change();
        room.round.news.is_urgent = true;
        Ok(Vec::new())
    }
}

fn configure(room: &mut RoomState, request: &GameRequest) -> Result<(), Refusal> {
    let settings = room.spec.settings.changed(request);
    let settings =
        settings.map_err(|error| Refusal::new(RefusalCode::BadSettings, error.to_string()))?;
    room.stop_round();
    if room.champions().next().is_some() || settings.wins_needed != room.spec.settings.wins_needed {
        room.start_match();
    }
    room.spec.settings = settings;
    room.start_round(room.round.is_warmup());
    Ok(())
}
