//! Who holds each seat: taking one from a bot, keeping it over a drop-out, and handing it back.

use pacarena_shared::game::{Action, Entry, Phase};
use pacarena_shared::protocol::{
    JoinRole, Pace, Refusal, RefusalCode, SeatInfo, clean_name, invent_name,
};
use pacarena_shared::units::{Seat, Tick};

use super::bots::Driver;
use super::steering::Steering;
use super::{ClientId, Room, RoomKind, limits, random_word, tokens_match};

pub(super) struct SeatSlot {
    pub holder: Option<Holder>,
    /// The bot that steers whenever no holder is connected. It is made when first needed.
    pub driver: Option<Driver>,
    bot_name: String,
    pub wins: u16,
}

pub(super) struct Holder {
    token: String,
    name: String,
    presence: Presence,
    pub steering: Steering,
}

#[derive(Clone, Copy)]
enum Presence {
    Connected(ClientId),
    Gone(Parting),
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Parting {
    /// The link failed, and nobody else may have the seat.
    Dropped {
        at: Tick,
    },
    /// The socket was closed on purpose. The token still works, unless the seat is needed.
    Closed {
        at: Tick,
    },
    Left,
}

impl SeatSlot {
    pub fn client(&self) -> Option<ClientId> {
        match self.holder.as_ref()?.presence {
            Presence::Connected(client) => Some(client),
            Presence::Gone(_) => None,
        }
    }

    pub fn is_reserved(&self) -> bool {
        self.holder.as_ref().is_some_and(|holder| {
            !matches!(holder.presence, Presence::Gone(Parting::Closed { .. }))
        })
    }

    pub fn name(&self) -> &str {
        self.holder
            .as_ref()
            .map_or(&self.bot_name, |holder| &holder.name)
    }
}

impl Room {
    pub(super) fn seat_infos(&self) -> Vec<SeatInfo> {
        let describe = |(seat, slot): (Seat, &SeatSlot)| SeatInfo {
            name: slot.name().to_owned(),
            bot: slot
                .client()
                .is_none()
                .then(|| self.spec.settings.bot_for(seat)),
            held: slot.is_reserved(),
            host: slot.client().is_some_and(|client| self.host.is(client)),
            wins: slot.wins,
        };
        (0..).zip(&self.seats).map(describe).collect()
    }

    /// Makes the seats as many as the settings say. People whose seat has gone queue for another.
    pub(super) fn fit_seats(&mut self) {
        let count = usize::from(self.spec.settings.seats);
        for client in self
            .seats
            .split_off(count.min(self.seats.len()))
            .iter()
            .filter_map(SeatSlot::client)
        {
            let member = self.member_mut(client);
            (member.seat, member.needs.welcome) = (None, true);
        }
        while self.seats.len() < count {
            let bot_name = invent_name(random_word());
            if self.seats.iter().all(|slot| slot.bot_name != bot_name) {
                self.seats.push(SeatSlot {
                    holder: None,
                    driver: None,
                    bot_name,
                    wins: 0,
                });
            }
        }
        for seat in 0..count {
            self.seats[seat].driver = None;
            self.note_cast(seat as Seat);
        }
        self.seat_those_waiting();
    }

    pub(super) fn free_seat(&self) -> Option<Seat> {
        let free = (0..)
            .zip(&self.seats)
            .filter(|(_, slot)| !slot.is_reserved() && self.spec.kind != RoomKind::Showcase);
        // A seat that is out of play suits a newcomer best: nobody's round ends for it.
        let in_play = |seat: Seat| self.state().players[usize::from(seat)].is_contender();
        free.min_by_key(|&(seat, slot)| (slot.holder.is_some(), in_play(seat)))
            .map(|(seat, _)| seat)
    }

    pub(super) fn seat_those_waiting(&mut self) {
        while let Some(seat) = self.free_seat() {
            let waiting = self
                .members()
                .filter(|(_, member)| member.seat.is_none() && member.role == JoinRole::Player);
            let Some((client, _)) = waiting.min_by_key(|(_, member)| member.since) else {
                break;
            };
            self.give_seat(client, seat);
        }
    }

    pub(super) fn ask_for_seat(
        &mut self,
        now: Tick,
        client: ClientId,
        wanted: Option<Seat>,
    ) -> Result<(), Refusal> {
        if self.spec.kind == RoomKind::Showcase {
            return Err(Refusal::new(
                RefusalCode::NoSeat,
                "this room's seats stay with the bots",
            ));
        }
        let member = self.member_mut(client);
        if member.seat.is_some() {
            return Ok(());
        }
        (member.role, member.since) = (JoinRole::Player, now);
        let is_free = |&seat: &Seat| {
            self.seats
                .get(usize::from(seat))
                .is_some_and(|slot| !slot.is_reserved())
        };
        let Some(seat) = wanted.filter(is_free).or(self.free_seat()) else {
            return Err(Refusal::new(
                RefusalCode::NoSeat,
                "every seat is taken: you get the next one that frees",
            ));
        };
        self.give_seat(client, seat);
        Ok(())
    }

    fn give_seat(&mut self, client: ClientId, seat: Seat) {
        self.release(seat);
        let member = self.member_mut(client);
        let (token, name) = (member.token.clone(), member.name.clone());
        let holder = Holder {
            token,
            name,
            presence: Presence::Connected(client),
            steering: Steering::default(),
        };
        let slot = &mut self.seats[usize::from(seat)];
        (slot.holder, slot.wins) = (Some(holder), 0);
        let entry = Entry {
            lives: self.board().rules.lives,
            shield: true,
            ..Entry::person()
        };
        self.schedule(seat, 0, Action::Enter(Box::new(entry)));
        self.connect_seat(client, seat);
    }

    fn connect_seat(&mut self, client: ClientId, seat: Seat) {
        let member = self.member_mut(client);
        (member.seat, member.role, member.needs.welcome) = (Some(seat), JoinRole::Player, true);
        self.seats[usize::from(seat)].driver = None;
        self.note_cast(seat);
    }

    pub(super) fn seat_kept_for(&self, token: &str) -> Option<Seat> {
        let holds = |slot: &SeatSlot| {
            slot.holder
                .as_ref()
                .is_some_and(|holder| tokens_match(token, &holder.token))
        };
        self.seats.iter().position(holds).map(|seat| seat as Seat)
    }

    /// Gives a kept seat, with its name and token, to a new socket. An old one is sent away.
    pub(super) fn resume_seat(&mut self, client: ClientId, seat: Seat) {
        if let Some(old) = self.seats[usize::from(seat)].client() {
            self.member_mut(old).seat = None;
            self.host.follow(old, client);
            let refusal = Refusal::new(
                RefusalCode::Replaced,
                "this seat has been resumed somewhere else",
            );
            self.part_with(old, Parting::Left, Some(refusal));
        }
        let Some(holder) = &mut self.seats[usize::from(seat)].holder else {
            return;
        };
        holder.presence = Presence::Connected(client);
        holder.steering.forget_link();
        let (token, name) = (holder.token.clone(), holder.name.clone());
        let member = self.member_mut(client);
        (member.token, member.name) = (token, name);
        self.connect_seat(client, seat);
    }

    pub(super) fn vacate(&mut self, seat: Seat, parting: Parting) {
        match &mut self.seats[usize::from(seat)].holder {
            Some(holder) if parting != Parting::Left => holder.presence = Presence::Gone(parting),
            _ => self.release(seat),
        }
        self.note_cast(seat);
        self.seat_those_waiting();
    }

    fn release(&mut self, seat: Seat) {
        if let Some(holder) = self.seats[usize::from(seat)].holder.take() {
            self.seats[usize::from(seat)].wins = 0;
            self.round.note_departure(seat, holder.name);
        }
    }

    pub(super) fn make_spectator(&mut self, client: ClientId) {
        let member = self.member_mut(client);
        member.role = JoinRole::Spectator;
        if let Some(seat) = member.seat.take() {
            member.needs.welcome = true;
            self.vacate(seat, Parting::Left);
        }
    }

    pub(super) fn rename(&mut self, client: ClientId, name: &str) {
        let name = clean_name(name);
        if name.is_empty() {
            return;
        }
        let member = self.member_mut(client);
        member.name.clone_from(&name);
        if let Some(seat) = member.seat
            && let Some(holder) = &mut self.seats[usize::from(seat)].holder
        {
            holder.name = name;
            self.note_cast(seat);
        }
    }

    fn note_cast(&mut self, seat: Seat) {
        let slot = &self.seats[usize::from(seat)];
        self.round
            .note_cast(seat, slot.name(), slot.client().is_none());
        self.news.change_roster();
    }

    pub(super) fn free_expired_seats(&mut self, now: Tick) {
        for seat in 0..self.seats.len() {
            if let Some(Holder {
                presence: Presence::Gone(Parting::Dropped { at } | Parting::Closed { at }),
                ..
            }) = self.seats[seat].holder
                && now.saturating_sub(at) > limits::SEAT_KEPT_TICKS
            {
                self.vacate(seat as Seat, Parting::Left);
            }
        }
    }

    pub(super) fn tend_seats(&mut self, now: Tick) {
        self.free_expired_seats(now);
        let in_play = self.state().phase == Phase::Playing
            && self.pace != Pace::PAUSED
            && !self.board().setup.warmup;
        if !in_play || !self.spec.kind.is_public() {
            return;
        }
        for seat in 0..self.seats.len() {
            if let Some(client) = self.seats[seat].client()
                && self.state().players[seat].is_alive()
                && self.seats[seat]
                    .holder
                    .as_mut()
                    .is_some_and(|holder| holder.steering.idle_for_another_tick())
            {
                self.make_spectator(client);
                self.notify(
                    client,
                    Refusal::new(
                        RefusalCode::Idle,
                        "you did not steer for a minute, so a bot has your seat",
                    ),
                );
            }
        }
    }
}
