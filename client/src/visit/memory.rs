//! Who this device was in each room, so that opening a link again is the same person.

use pacarena_shared::standing::PersonId;
use serde::{Deserialize, Serialize};

use crate::input::Controller;
use crate::platform::{RoomAddress, room_storage};

/// The room that was entered longest ago is forgotten first.
const MAX_ROOMS: usize = 50;

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Identity {
    room: String,
    /// Tells apart the visits of one device: it is that of the tab that came in last.
    pub holder: u32,
    pub token: Option<String>,
    pub host_token: Option<String>,
    pub guests: Vec<GuestIdentity>,
}

/// Somebody else who plays at this device.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct GuestIdentity {
    pub controller: Controller,
    pub name: String,
    pub token: String,
    pub person: PersonId,
}

impl Identity {
    /// What is remembered of `room`, which for a new one is nothing.
    pub fn recall(room: &RoomAddress) -> Self {
        // A server takes a code in any case, and with any dashes.
        let code = room.code.replace('-', "").to_ascii_uppercase();
        let room = room.server.room(&code).socket_url();
        let known = read_all().into_iter().find(|known| known.room == room);
        known.unwrap_or(Self {
            room,
            ..Self::default()
        })
    }

    pub fn keep(&self) {
        let mut all = read_all();
        all.retain(|known| known.room != self.room);
        all.insert(0, self.clone());
        all.truncate(MAX_ROOMS);
        room_storage::write(&serde_json::to_string(&all).expect("identities are plain data"));
    }
}

fn read_all() -> Vec<Identity> {
    let text = room_storage::read().unwrap_or_default();
    serde_json::from_slice(text.as_bytes()).unwrap_or_default()
}
