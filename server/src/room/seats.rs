//! A room's seats: who holds each, and the bot that steers it meanwhile.

use std::ops::{Index, IndexMut};

use pacarena_shared::protocol::{JoinRole, invent_name};
use pacarena_shared::standing::PersonId;
use pacarena_shared::units::Seat;
use rand::{Rng, RngExt};
use serde::{Deserialize, Serialize};

use super::driver::Driver;
use super::people::People;
use super::person::Person;
use super::steering::Steering;

#[derive(Default, Serialize, Deserialize)]
pub(super) struct RoomSeat {
    pub holder: Option<PersonId>,
    pub bot_name: String,
    pub bot_wins: u16,
    /// The holder, while they are present. Otherwise a bot steers.
    #[serde(skip)]
    pub steered_by: Option<PersonId>,
    #[serde(skip)]
    pub steering: Steering,
    /// Made when first needed.
    #[serde(skip)]
    pub driver: Option<Driver>,
}

#[derive(Default, Serialize, Deserialize)]
pub(super) struct Seats(Vec<RoomSeat>);

impl Seats {
    pub fn iter(&self) -> impl Iterator<Item = (Seat, &RoomSeat)> {
        (0..).zip(&self.0)
    }

    pub fn iter_mut(&mut self) -> impl Iterator<Item = (Seat, &mut RoomSeat)> {
        (0..).zip(&mut self.0)
    }

    pub fn holder(&self, seat: Seat) -> Option<PersonId> {
        self.0.get(usize::from(seat))?.holder
    }

    pub fn of(&self, person: PersonId) -> Option<Seat> {
        let mut held = self.iter().filter(|(_, seat)| seat.holder == Some(person));
        held.next().map(|(number, _)| number)
    }

    pub fn free(&self) -> impl Iterator<Item = Seat> {
        let free = self.iter().filter(|(_, seat)| seat.holder.is_none());
        free.map(|(number, _)| number)
    }

    pub fn slowest_ping_ticks(&self) -> u8 {
        let pings = self.0.iter().map(|seat| seat.steering.ping_ticks);
        pings.max().unwrap_or(0)
    }

    pub fn bot_names(&self) -> impl Iterator<Item = &str> {
        self.0.iter().map(|seat| seat.bot_name.as_str())
    }

    /// Those who want a seat and have none, first come first. One who is away keeps their place.
    pub fn queue<'a>(&self, people: &'a People) -> Vec<&'a Person> {
        let is_waiting =
            |person: &&Person| person.role == JoinRole::Player && self.of(person.id).is_none();
        let mut queue: Vec<_> = people.belonging().filter(is_waiting).collect();
        queue.sort_unstable_by_key(|person| person.queue_number);
        queue
    }

    /// Moves people to the teams that they picked, where a bot or somebody who wants to swap sits.
    pub fn sort_into_teams(&mut self, people: &People, teams: u8) {
        let picked = |holder: Option<PersonId>| people[holder?].team.filter(|&team| team < teams);
        for from in 0..self.0.len() as Seat {
            let Some(team) = picked(self[from].holder).filter(|&team| team != from % teams) else {
                continue;
            };
            let gives_way =
                |holder: Option<PersonId>| holder.is_none() || picked(holder) == Some(from % teams);
            let place = self
                .iter()
                .find(|(to, seat)| to % teams == team && gives_way(seat.holder));
            if let Some(to) = place.map(|(to, _)| to) {
                (self[from].holder, self[to].holder) = (self[to].holder, self[from].holder);
            }
        }
    }

    /// Makes the seats `count`. If people then outnumber them, the host and the earliest keep one.
    pub fn resize(
        &mut self,
        count: Seat,
        people: &People,
        host: Option<PersonId>,
        generator: &mut impl Rng,
    ) {
        let mut holders: Vec<_> = self.0.iter().filter_map(|seat| seat.holder).collect();
        holders.sort_by_key(|&id| {
            (
                Some(id) != host,
                !people[id].is_present(),
                people[id].queue_number,
            )
        });
        holders.truncate(count.into());
        self.0.truncate(count.into());
        while self.0.len() < count.into() {
            let bot_name = invent_name(generator.random());
            let names = people.belonging().map(|person| person.name.as_str());
            if !names.chain(self.bot_names()).any(|name| name == bot_name) {
                self.0.push(RoomSeat {
                    bot_name,
                    ..RoomSeat::default()
                });
            }
        }
        for seat in &mut self.0 {
            seat.holder.take_if(|id| !holders.contains(id));
        }
        for id in holders {
            let free = self.free().next();
            if let (None, Some(free)) = (self.of(id), free) {
                self[free].holder = Some(id);
            }
        }
    }
}

impl RoomSeat {
    /// Hands the steering to whoever should have it now. Returns the person who had it, if they lost it.
    pub fn hand_over(&mut self, people: &People) -> Option<PersonId> {
        let steered_by = self.holder.filter(|&id| people[id].is_present());
        if steered_by == self.steered_by {
            return None;
        }
        self.steering.forget_link();
        self.driver = None;
        std::mem::replace(&mut self.steered_by, steered_by)
    }
}

impl Index<Seat> for Seats {
    type Output = RoomSeat;

    fn index(&self, seat: Seat) -> &RoomSeat {
        &self.0[usize::from(seat)]
    }
}

impl IndexMut<Seat> for Seats {
    fn index_mut(&mut self, seat: Seat) -> &mut RoomSeat {
        &mut self.0[usize::from(seat)]
    }
}
