//! The rooms that run on this server, and the limits on making them. The time is an argument.

use std::collections::HashMap;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::Arc;
use std::time::{Duration, Instant};

use pacarena_shared::protocol::http::RoomSummary;
use pacarena_shared::settings::Settings;
use tracing::{debug, error};

use super::code;
use crate::access::{Address, AddressLimiter, Denial, Rate};
use crate::config::Config;
use crate::room::{Room, RoomKind, RoomSpec, SavedRoom};
use crate::shard::{RoomHandle, Shards};

/// Enough for everyone in a school hall to sit in a room of their own.
const ROOMS_PER_ADDRESS: usize = 384;
const ROOM_MAKING: Rate = Rate {
    burst: 1_024,
    interval: Duration::from_millis(500),
};

/// On a full server, the empty rooms of an address that has more than this give way.
const FAIR_ROOMS_PER_ADDRESS: usize = 16;

/// A room that quick play has just made is empty only because its people are on their way.
const QUICK_ROOM_GRACE: Duration = Duration::from_secs(15);

struct Entry {
    room: RoomHandle,
    kind: RoomKind,
    /// None for the server's own rooms, those of quick play and those restored.
    maker: Option<Address>,
}

pub struct LocalRooms {
    config: Arc<Config>,
    shards: Arc<Shards>,
    rooms: HashMap<String, Entry>,
    /// Rooms that never expire, wherever they run. The first is the main public room.
    pub permanent: Vec<RoomSpec>,
    making: AddressLimiter,
}

impl LocalRooms {
    pub fn new(config: Arc<Config>, shards: Arc<Shards>, now: Instant) -> Self {
        let rate = config.limits_addresses().then_some(ROOM_MAKING);
        Self {
            config,
            shards,
            rooms: HashMap::new(),
            permanent: Vec::new(),
            making: AddressLimiter::new(rate, now),
        }
    }

    pub fn count(&self) -> usize {
        self.rooms.len()
    }

    pub fn is_permanent(&self, code: &str) -> bool {
        self.permanent.iter().any(|spec| spec.code == code)
    }

    /// An open room, and whether it is public.
    pub fn get(&self, code: &str) -> Option<(RoomHandle, bool)> {
        let entry = self
            .rooms
            .get(code)
            .filter(|entry| !entry.room.has_ended())?;
        Some((entry.room.clone(), entry.kind.is_public()))
    }

    pub fn public_rooms(&self) -> Vec<RoomSummary> {
        let open = self
            .rooms
            .values()
            .filter(|entry| entry.kind.is_public() && !entry.room.has_ended());
        open.map(|entry| entry.room.summary()).collect()
    }

    /// Whether this address has not been making rooms too fast. It spends nothing.
    pub fn may_make(&self, maker: Address, now: Instant) -> Result<(), Denial> {
        if self.making.is_spent(maker, now) {
            Err(Denial::TooManyRooms)
        } else {
            Ok(())
        }
    }

    /// Makes a room, in the place of an abandoned one if it must. One with no maker is charged to nobody.
    pub fn make(
        &mut self,
        settings: Settings,
        kind: RoomKind,
        maker: Option<Address>,
        now: Instant,
    ) -> Result<RoomSummary, Denial> {
        if let Some(maker) = maker.filter(|_| self.config.limits_addresses()) {
            self.may_make(maker, now)?;
            if self.made_by(maker).count() >= ROOMS_PER_ADDRESS {
                let oldest = longest_empty(self.made_by(maker), now);
                self.close(&oldest.ok_or(Denial::TooManyRooms)?);
            }
            self.making.spend(maker, now);
        }
        let permanent = self
            .permanent
            .iter()
            .filter(|spec| self.rooms.contains_key(&spec.code));
        if self.rooms.len() - permanent.count() >= self.config.max_rooms as usize {
            self.close(&self.least_needed(now).ok_or(Denial::ServerFull)?);
        }
        let mut codes = std::iter::repeat_with(|| code::mint(self.config.node));
        let code = codes
            .find(|code| !self.rooms.contains_key(code))
            .unwrap_or_default();
        debug!(rooms = self.rooms.len(), "making a room");
        Ok(self.open(self.spec(code, settings, kind), maker).summary())
    }

    pub fn spec(&self, code: String, settings: Settings, kind: RoomKind) -> RoomSpec {
        RoomSpec {
            code,
            settings,
            kind,
            ranks_private: self.config.embedded,
        }
    }

    pub fn open(&mut self, spec: RoomSpec, maker: Option<Address>) -> RoomHandle {
        let (code, kind) = (spec.code.clone(), spec.kind.clone());
        let room = self
            .shards
            .open(Room::new(spec, rand::make_rng()), kind.is_public());
        self.rooms.insert(
            code,
            Entry {
                room: room.clone(),
                kind,
                maker,
            },
        );
        room
    }

    /// Opens a saved room again, unless it is open. A permanent one that cannot be read starts afresh.
    pub fn restore(&mut self, code: &str, state: &[u8]) -> Option<RoomHandle> {
        if let Some((room, _)) = self.get(code) {
            return Some(room);
        }
        let read = AssertUnwindSafe(|| {
            let saved = SavedRoom::from_bytes(state)?;
            anyhow::Ok((
                saved.spec().kind.clone(),
                Room::restore(saved, rand::make_rng()),
            ))
        });
        match catch_unwind(read).unwrap_or_else(|_| anyhow::bail!("it ran into a fault")) {
            Ok((kind, room)) => {
                let room = self.shards.reopen(room, kind.is_public());
                self.rooms.insert(
                    code.to_owned(),
                    Entry {
                        room: room.clone(),
                        kind,
                        maker: None,
                    },
                );
                Some(room)
            }
            Err(error) => {
                error!(%error, "cannot restore a room");
                let spec = self.permanent.iter().find(|spec| spec.code == code)?;
                Some(self.open(spec.clone(), None))
            }
        }
    }

    /// Sends a room's people to look for it on the node that has taken it.
    pub fn give_up(&mut self, code: &str) {
        if let Some(entry) = self.rooms.remove(code) {
            entry.room.give_up();
        }
    }

    /// Closes the rooms that have been empty too long, and forgets those that have ended.
    pub fn sweep(&mut self, now: Instant) {
        let expiry = Duration::from_secs(self.config.room_expiry.into());
        let is_gone = |(code, entry): &(&String, &Entry)| {
            entry.room.has_ended()
                || (entry.room.empty_for(now) > Some(expiry) && !self.is_permanent(code))
        };
        let gone: Vec<_> = self
            .rooms
            .iter()
            .filter(is_gone)
            .map(|(code, _)| code.clone())
            .collect();
        gone.iter().for_each(|code| self.close(code));
        self.making.sweep(now);
    }

    fn close(&mut self, code: &str) {
        if let Some(entry) = self.rooms.remove(code) {
            entry.room.close();
        }
    }

    fn made_by(&self, maker: Address) -> impl Iterator<Item = (&String, &Entry)> {
        self.rooms
            .iter()
            .filter(move |(_, entry)| entry.maker == Some(maker))
    }

    /// The room that a full server gives up for a new one.
    fn least_needed(&self, now: Instant) -> Option<String> {
        let mut counts = HashMap::<Address, usize>::new();
        for maker in self.rooms.values().filter_map(|entry| entry.maker) {
            *counts.entry(maker).or_default() += 1;
        }
        let is_spare = |(code, entry): &(&String, &Entry)| match entry.maker {
            Some(maker) => {
                self.config.limits_addresses() && counts[&maker] > FAIR_ROOMS_PER_ADDRESS
            }
            None => {
                entry.kind == RoomKind::Hostless
                    && !self.is_permanent(code)
                    && entry.room.empty_for(now) > Some(QUICK_ROOM_GRACE)
            }
        };
        longest_empty(self.rooms.iter().filter(is_spare), now)
    }
}

fn longest_empty<'a>(
    rooms: impl Iterator<Item = (&'a String, &'a Entry)>,
    now: Instant,
) -> Option<String> {
    let empty = rooms.filter_map(|(code, entry)| Some((entry.room.empty_for(now)?, code)));
    empty.max().map(|(_, code)| code.clone())
}

#[cfg(test)]
mod tests {
    use std::net::IpAddr;

    use clap::Parser;
    use pacarena_shared::game::RuleSet;

    use super::*;
    use crate::shard::Stats;
    use crate::system::metrics::Metrics;

    fn rooms(flags: &[&str]) -> LocalRooms {
        let shards = Shards::start(1, &Stats::new(&Metrics::default()), drop).unwrap();
        let config = Config::parse_from(["server"].iter().chain(flags));
        LocalRooms::new(Arc::new(config), Arc::new(shards), Instant::now())
    }

    fn make(rooms: &mut LocalRooms, maker: u8) -> Result<String, Denial> {
        let maker = IpAddr::from([192, 0, 2, maker]).into();
        let made = rooms.make(
            Settings::new(RuleSet::Classic),
            RoomKind::Named,
            Some(maker),
            Instant::now(),
        );
        made.map(|room| room.code)
    }

    #[test]
    fn an_address_with_too_many_rooms_loses_its_oldest_empty_one_and_nobody_elses() {
        let mut rooms = rooms(&[]);
        let other = make(&mut rooms, 2).unwrap();
        let own: Vec<_> = (0..ROOMS_PER_ADDRESS + 2)
            .map(|_| make(&mut rooms, 1).unwrap())
            .collect();
        let is_open = [&other, &own[0], &own[1], &own[2]].map(|code| rooms.get(code).is_some());
        assert_eq!(is_open, [true, false, false, true]);
    }

    #[test]
    fn on_a_full_server_only_those_with_more_than_their_share_give_way() {
        let mut rooms = rooms(&["--max-rooms=20"]);
        (0..20).for_each(|_| drop(make(&mut rooms, 1).unwrap()));
        let newcomers = (2..12).take_while(|&maker| make(&mut rooms, maker).is_ok());
        assert_eq!(newcomers.count(), 20 - FAIR_ROOMS_PER_ADDRESS);
        assert_eq!(make(&mut rooms, 99), Err(Denial::ServerFull));
    }
}
