//! Who hosts a room. A lock is the host's, and lapses when nobody has their rights.

use pacarena_shared::standing::PersonId;
use serde::{Deserialize, Serialize};

use super::limits;
use super::people::People;
use super::seats::Seats;
use super::spec::{Access, RoomKind};
use super::time::RoomTime;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(super) enum Host {
    /// Whoever made the room has yet to come in.
    Expected,
    Person {
        id: PersonId,
        locked: bool,
    },
    /// The next to come in gets the rights.
    Vacant,
    /// Only the host's token gives the rights, if the room has one.
    Nobody,
}

impl Host {
    pub fn first(kind: &RoomKind) -> Host {
        match kind {
            RoomKind::Hosted { .. } => Host::Expected,
            RoomKind::Named => Host::Vacant,
            RoomKind::Hostless | RoomKind::Showcase => Host::Nobody,
        }
    }

    pub fn person(self) -> Option<PersonId> {
        match self {
            Host::Person { id, .. } => Some(id),
            _ => None,
        }
    }

    pub fn is_locked(self) -> bool {
        matches!(self, Host::Person { locked: true, .. })
    }

    pub fn appoint(&mut self, id: PersonId) {
        let locked = self.is_locked();
        *self = Host::Person { id, locked };
    }

    /// Whether a warm-up has waited long enough for whoever made the room.
    pub fn is_overdue(self, now: RoomTime) -> bool {
        self == Host::Expected && now.ticks_since(RoomTime::default()) > limits::AWAY_TICKS
    }

    /// Finds an heir if the host is gone for good. Only friends inherit: in a public room, nobody.
    pub fn pass_on(&mut self, access: Access, people: &People, seats: &Seats) {
        let is_gone = match *self {
            Host::Person { id, .. } => !people[id].belongs(),
            Host::Vacant => true,
            Host::Expected | Host::Nobody => false,
        };
        if !is_gone {
            return;
        }
        // A guest has no screen of their own on which to use the controls.
        let heirs = people
            .belonging()
            .filter(|person| person.guest_of.is_none());
        let heir = heirs.min_by_key(|person| (!person.is_present(), seats.of(person.id).is_none()));
        match (access, heir) {
            (Access::Public, _) => *self = Host::Nobody,
            (_, Some(heir)) => self.appoint(heir.id),
            (_, None) => *self = Host::Vacant,
        }
    }
}
