//! What the admin command asks of a running room, through the database, and what it hears back.

use std::time::Duration;

use pacarena_shared::standing::PersonId;
use serde::{Deserialize, Serialize};

use crate::shard::{PersonReport, RoomHandle};

#[derive(Serialize, Deserialize)]
pub struct Order {
    pub room: String,
    pub action: OrderAction,
}

#[derive(Clone, Copy, Serialize, Deserialize)]
pub enum OrderAction {
    ListPeople,
    /// For this long.
    Remove(PersonId, Duration),
    Close,
}

impl OrderAction {
    /// Returns the people who were in the room before.
    pub(super) async fn carry_out(self, room: &RoomHandle) -> Vec<PersonReport> {
        let people = room.people().await;
        match self {
            Self::Remove(id, length) if people.iter().any(|report| report.person.id == id) => {
                room.remove(id, length)
            }
            Self::Close => room.close(),
            Self::ListPeople | Self::Remove(..) => {}
        }
        people
    }
}
