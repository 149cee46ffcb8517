//! Everyone whom a room knows, in the order that they first came.

use std::collections::HashSet;
use std::ops::{Index, IndexMut};

use pacarena_shared::dice::digest;
use pacarena_shared::protocol::{JoinRole, MAX_NAME_CHARS};
use pacarena_shared::standing::PersonId;
use serde::{Deserialize, Serialize};
use unicode_security::skeleton;

use super::limits;
use super::person::{Person, Presence};
use super::time::RoomTime;
use super::token::TokenHash;

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub(super) struct People {
    /// Sorted by id.
    all: Vec<Person>,
    last_id: u32,
    last_queue_number: u64,
}

impl People {
    /// Adds somebody who has yet to be named and let in.
    pub fn add(&mut self, token: TokenHash, guest_of: Option<PersonId>) -> PersonId {
        self.last_id += 1;
        let id = PersonId(self.last_id);
        self.all.push(Person {
            id,
            token,
            name: String::new(),
            name_looks: [0; 2],
            role: JoinRole::Spectator,
            queue_number: 0,
            presence: Presence::Left,
            guest_of,
            wins: 0,
            team: None,
            vote: None,
            handicap: 0,
            next_handicap: 0,
            enters_score: false,
        });
        id
    }

    pub fn get(&self, id: PersonId) -> Option<&Person> {
        Some(&self.all[self.place_of(id)?])
    }

    pub fn get_mut(&mut self, id: PersonId) -> Option<&mut Person> {
        self.place_of(id).map(|place| &mut self.all[place])
    }

    fn place_of(&self, id: PersonId) -> Option<usize> {
        self.all.binary_search_by_key(&id, |person| person.id).ok()
    }

    pub fn with_token(&self, token: &str) -> Option<&Person> {
        let hash = TokenHash::of(token);
        self.all.iter().find(|person| person.token == hash)
    }

    /// Those who are present or expected back.
    pub fn belonging(&self) -> impl Iterator<Item = &Person> {
        self.all.iter().filter(|person| person.belongs())
    }

    pub fn present(&self) -> impl Iterator<Item = &Person> {
        self.all.iter().filter(|person| person.is_present())
    }

    pub fn iter_mut(&mut self) -> impl Iterator<Item = &mut Person> {
        self.all.iter_mut()
    }

    /// Somebody who newly wants to play goes to the back of the queue.
    pub fn set_role(&mut self, id: PersonId, role: JoinRole) {
        if std::mem::replace(&mut self[id].role, role) != role {
            self.last_queue_number += 1;
            self[id].queue_number = self.last_queue_number;
        }
    }

    /// Gives a person the name that they want, with a number if it looks like a person's or a bot's.
    pub fn rename<'a>(&mut self, id: PersonId, wanted: &str, bots: impl Iterator<Item = &'a str>) {
        let others = self.belonging().filter(|other| other.id != id);
        let mut taken: HashSet<u64> = others.flat_map(|other| other.name_looks).collect();
        taken.extend(bots.flat_map(looks_of));
        let mut name = wanted.to_owned();
        for number in 2.. {
            if !looks_of(&name).iter().any(|look| taken.contains(look)) {
                break;
            }
            let suffix = format!(" {number}");
            let stem: String = wanted.chars().take(MAX_NAME_CHARS - suffix.len()).collect();
            name = stem.trim_end().to_owned() + &suffix;
        }
        (self[id].name_looks, self[id].name) = (looks_of(&name), name);
    }

    /// Takes those who have been away too long, or removed long enough, as having left. Says
    /// whether there were any.
    pub fn expire(&mut self, now: RoomTime) -> bool {
        let mut any = false;
        for person in &mut self.all {
            let has_expired = match person.presence {
                Presence::Away { since } => now.ticks_since(since) > limits::AWAY_TICKS,
                Presence::Removed { until: Some(end) } => now > end,
                _ => false,
            };
            if has_expired {
                (person.presence, any) = (Presence::Left, true);
            }
        }
        any
    }

    /// Forgets the earliest of the absent past a limit for each kind, sparing those `in_use`.
    pub fn forget_surplus(&mut self, in_use: impl Fn(PersonId) -> bool) {
        type Kind = fn(&Person) -> bool;
        let kinds: [(Kind, usize); 3] = [
            (|person| person.away_since().is_some(), limits::SPECTATORS),
            (
                |person| person.presence == Presence::Left,
                limits::REMEMBERED_PEOPLE,
            ),
            (Person::is_removed, limits::REMEMBERED_PEOPLE),
        ];
        for (is_of_kind, limit) in kinds {
            let count = self.all.iter().filter(|person| is_of_kind(person)).count();
            let mut surplus = limit..count;
            self.all.retain(|person| {
                surplus.is_empty()
                    || !is_of_kind(person)
                    || in_use(person.id)
                    || surplus.next().is_none()
            });
        }
    }
}

/// Digests that names share if they can be mistaken for each other: as typed, and in small letters.
fn looks_of(name: &str) -> [u64; 2] {
    [name, &name.to_lowercase()].map(|form| {
        // Marks stay, as they tell real names apart; spaces and joiners do not.
        let is_seen =
            |letter: &char| !letter.is_whitespace() && !('\u{200c}'..='\u{200d}').contains(letter);
        digest(
            skeleton(form)
                .filter(is_seen)
                .collect::<String>()
                .as_bytes(),
        )
    })
}

/// For somebody who is connected, holds a seat or hosts: none of those is ever forgotten.
impl Index<PersonId> for People {
    type Output = Person;

    fn index(&self, id: PersonId) -> &Person {
        self.get(id).expect("a person in use is known")
    }
}

impl IndexMut<PersonId> for People {
    fn index_mut(&mut self, id: PersonId) -> &mut Person {
        self.get_mut(id).expect("a person in use is known")
    }
}
