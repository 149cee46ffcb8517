//! The rooms of one server: making, finding, listing and expiring them, within the limits.
//!
//! The server's own public room and its showcase are always there: one that closes is reopened.

mod code;

use std::cmp::Reverse;
use std::collections::HashMap;
use std::sync::Arc;
use std::time::{Duration, Instant};

use pacarena_shared::bot::BotKind;
use pacarena_shared::game::RuleSet;
use pacarena_shared::protocol::http::{RoomCreated, RoomSummary};
use pacarena_shared::settings::Settings;
use tracing::{debug, info};

use crate::access::{Address, AddressLimiter, Denial, Quota, QuotaPermit, Rate, Visitor};
use crate::config::Config;
use crate::room::{Access, RoomKind, RoomSpec, TokenHash, new_token};
use crate::shard::{RoomHandle, Shards};

const ROOMS_PER_ADDRESS: u32 = 64;
const ROOM_MAKING: Rate = Rate {
    burst: 32,
    interval: Duration::from_secs(5),
};
const WRONG_GUESSES: Rate = Rate {
    burst: 64,
    interval: Duration::from_secs(2),
};

/// How many public rooms the list shows.
const MAX_LISTED: usize = 200;

/// How long quick play counts on someone whom it sent to a room.
const ARRIVAL_TIME: Duration = Duration::from_secs(3);

/// A room counts its ticks in 32 bits, which last for 27 months.
const LONGEST_ROOM_LIFE: Duration = Duration::from_hours(365 * 24);

/// A room that the server keeps open for good.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
enum Permanent {
    Main,
    Showcase,
}

/// Who made a room. Lists are in this order.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Origin {
    Permanent(Permanent),
    QuickPlay,
    Host { public: bool },
}

struct Entry {
    room: RoomHandle,
    origin: Origin,
    opened: Instant,
    /// The seats left once those sent by quick play arrive, and until when they are expected.
    promised: Option<(u8, Instant)>,
    _maker: Option<QuotaPermit>,
}

impl Entry {
    fn is_public(&self) -> bool {
        self.origin != Origin::Host { public: false }
    }

    fn free_seats(&self, summary: &RoomSummary, now: Instant) -> u8 {
        let promised = self.promised.filter(|&(_, until)| now < until);
        let free = summary.open_seats;
        promised.map_or(free, |(left, _)| left.min(free))
    }
}

pub struct Lobby {
    config: Arc<Config>,
    shards: Arc<Shards>,
    rooms: HashMap<String, Entry>,
    made: Arc<Quota>,
    making: AddressLimiter,
    guesses: AddressLimiter,
}

impl Lobby {
    const PERMANENT: [Permanent; 2] = [Permanent::Main, Permanent::Showcase];

    pub fn new(config: Arc<Config>, shards: Arc<Shards>, now: Instant) -> Self {
        let is_limited = config.per_address_limit > 0;
        let mut lobby = Self {
            config,
            shards,
            rooms: HashMap::new(),
            made: Quota::new(is_limited.then_some(ROOMS_PER_ADDRESS)),
            making: AddressLimiter::new(is_limited.then_some(ROOM_MAKING), now),
            guesses: AddressLimiter::new(is_limited.then_some(WRONG_GUESSES), now),
        };
        for permanent in Self::PERMANENT {
            lobby.open_permanent(permanent, code::mint(lobby.config.node), now);
        }
        lobby
    }

    pub fn room_count(&self) -> usize {
        self.rooms.len()
    }

    /// Whether this visitor could make a room now. It spends nothing.
    pub fn may_make(&self, visitor: Visitor, now: Instant) -> Result<Option<QuotaPermit>, Denial> {
        if self.config.embedded && !visitor.is_owner {
            Err(Denial::HostOnly)
        } else if self.rooms.len() - Self::PERMANENT.len() >= self.config.max_rooms as usize {
            Err(Denial::ServerFull)
        } else if self.config.embedded {
            Ok(None)
        } else if self.making.is_spent(visitor.address, now) {
            Err(Denial::TooManyRooms)
        } else {
            self.made
                .take(visitor.address)
                .map(Some)
                .ok_or(Denial::TooManyRooms)
        }
    }

    /// Makes a room whose host is the visitor.
    pub fn host(
        &mut self,
        settings: Settings,
        access: Access,
        wait: bool,
        visitor: Visitor,
        now: Instant,
    ) -> Result<RoomCreated, Denial> {
        let host_token = new_token(&mut rand::rng());
        let public = access == Access::Public;
        let kind = RoomKind::Hosted {
            host_token: TokenHash::of(&host_token),
            access,
            wait,
        };
        let code = self.make(settings, kind, Origin::Host { public }, visitor, now)?;
        Ok(RoomCreated { code, host_token })
    }

    /// The code of the busiest public room with a free seat, or of a new one if there is none.
    pub fn quick(&mut self, visitor: Visitor, now: Instant) -> Result<String, Denial> {
        let open = self
            .public_rooms()
            .filter(|(entry, summary)| entry.free_seats(summary, now) > 0);
        let best = open
            .min_by_key(|(entry, summary)| (Reverse(summary.players), entry.origin, entry.opened));
        let code = match best.map(|(_, summary)| summary.code) {
            Some(code) => code,
            None => self.make(
                Settings::new(RuleSet::default()),
                RoomKind::Hostless,
                Origin::QuickPlay,
                visitor,
                now,
            )?,
        };
        if let Some(entry) = self.rooms.get_mut(&code) {
            let left = entry
                .free_seats(&entry.room.summary(), now)
                .saturating_sub(1);
            entry.promised = Some((left, now + ARRIVAL_TIME));
        }
        Ok(code)
    }

    /// The server's own two rooms, then the busiest of the other public ones.
    pub fn list(&self) -> Vec<RoomSummary> {
        let mut rooms: Vec<_> = self.public_rooms().collect();
        rooms.sort_unstable_by_key(|(entry, summary)| {
            (
                entry.origin.min(Origin::QuickPlay),
                Reverse(summary.players),
                Reverse(entry.opened),
            )
        });
        rooms
            .into_iter()
            .take(MAX_LISTED)
            .map(|(_, summary)| summary)
            .collect()
    }

    /// The room with this code, in any letter case.
    ///
    /// An address that is out of guesses gets one answer for right and wrong private codes alike.
    pub fn find(
        &mut self,
        code: &str,
        address: Address,
        now: Instant,
    ) -> Result<RoomHandle, Denial> {
        let entry = self
            .rooms
            .get(&code.to_ascii_uppercase())
            .filter(|entry| !entry.room.is_closed());
        if !entry.is_some_and(Entry::is_public) && self.guesses.is_spent(address, now) {
            return Err(Denial::TooManyGuesses);
        }
        entry.map(|entry| entry.room.clone()).ok_or_else(|| {
            self.guesses.spend(address, now);
            Denial::NoSuchRoom
        })
    }

    /// Closes the rooms that have been empty or open too long, and reopens the server's own.
    pub fn sweep(&mut self, now: Instant) {
        let expiry = Duration::from_secs(self.config.room_expiry.into());
        let has_expired = |entry: &Entry| {
            !matches!(entry.origin, Origin::Permanent(_))
                && entry.room.empty_for().is_some_and(|time| time > expiry)
        };
        let is_worn_out = |entry: &Entry| now > entry.opened + LONGEST_ROOM_LIFE;
        let gone = self.rooms.extract_if(|_, entry| {
            entry.room.is_closed() || has_expired(entry) || is_worn_out(entry)
        });
        for (code, entry) in gone.collect::<Vec<_>>() {
            entry.room.close();
            if let Origin::Permanent(permanent) = entry.origin {
                info!(?permanent, "reopening a room");
                self.open_permanent(permanent, code, now);
            }
        }
        self.making.sweep(now);
        self.guesses.sweep(now);
    }

    fn public_rooms(&self) -> impl Iterator<Item = (&Entry, RoomSummary)> {
        let open = self
            .rooms
            .values()
            .filter(|entry| entry.is_public() && !entry.room.is_closed());
        open.map(|entry| (entry, entry.room.summary()))
    }

    fn make(
        &mut self,
        settings: Settings,
        kind: RoomKind,
        origin: Origin,
        visitor: Visitor,
        now: Instant,
    ) -> Result<String, Denial> {
        let maker = self.may_make(visitor, now)?;
        self.making.spend(visitor.address, now);
        let mut code = code::mint(self.config.node);
        while self.rooms.contains_key(&code) {
            code = code::mint(self.config.node);
        }
        self.open(
            RoomSpec {
                code: code.clone(),
                settings,
                kind,
                ranks_private: self.config.embedded,
            },
            origin,
            maker,
            now,
        );
        debug!(rooms = self.rooms.len(), "made a room");
        Ok(code)
    }

    fn open_permanent(&mut self, permanent: Permanent, code: String, now: Instant) {
        let usual = Settings::new(RuleSet::default());
        let (settings, kind) = match permanent {
            Permanent::Main => (usual, RoomKind::Hostless),
            Permanent::Showcase => (
                Settings {
                    bots: BotKind::ALL.to_vec(),
                    ..usual
                },
                RoomKind::Showcase,
            ),
        };
        self.open(
            RoomSpec {
                code,
                settings,
                kind,
                ranks_private: self.config.embedded,
            },
            Origin::Permanent(permanent),
            None,
            now,
        );
    }

    fn open(&mut self, spec: RoomSpec, origin: Origin, maker: Option<QuotaPermit>, now: Instant) {
        let code = spec.code.clone();
        let entry = Entry {
            room: self.shards.open(spec),
            origin,
            opened: now,
            promised: None,
            _maker: maker,
        };
        self.rooms.insert(code, entry);
    }
}

#[cfg(test)]
mod tests {
    use std::net::{IpAddr, Ipv4Addr};

    use clap::Parser;
    use pacarena_shared::units::TICK_RATE;

    use super::*;
    use crate::shard::Stats;
    use crate::system::metrics::Metrics;

    fn lobby(now: Instant) -> Lobby {
        let stats = Stats::new(&Metrics::default());
        let shards = Arc::new(Shards::start(1, &stats, drop).unwrap());
        Lobby::new(Arc::new(Config::parse_from(["server"])), shards, now)
    }

    #[test]
    fn the_servers_own_rooms_reopen_under_their_codes() {
        let now = Instant::now();
        let mut lobby = lobby(now);
        let before = lobby.list();
        lobby.rooms.values().for_each(|entry| entry.room.close());
        assert!(lobby.list().is_empty());
        lobby.sweep(now);
        assert_eq!(lobby.list(), before);
    }

    #[test]
    fn no_room_stays_open_until_its_ticks_run_out() {
        let start = Instant::now();
        let mut lobby = lobby(start);
        let before = lobby.list();
        let house = lobby.rooms[&before[0].code].room.clone();
        let half_the_ticks = Duration::from_secs(u64::from(u32::MAX / TICK_RATE / 2));
        lobby.sweep(start + half_the_ticks / 2);
        assert!(!house.is_closed());
        lobby.sweep(start + half_the_ticks);
        assert!(house.is_closed());
        assert_eq!(lobby.list(), before);
    }

    #[test]
    fn a_patient_address_is_stopped_by_how_many_rooms_it_has_open() {
        let start = Instant::now();
        let mut lobby = lobby(start);
        let visitor = Visitor {
            address: IpAddr::from(Ipv4Addr::LOCALHOST).into(),
            is_owner: false,
        };
        let make = |lobby: &mut Lobby, turn| {
            let now = start + ROOM_MAKING.interval * turn;
            lobby.host(
                Settings::new(RuleSet::Classic),
                Access::Private,
                false,
                visitor,
                now,
            )
        };
        let rooms: Vec<_> = (0..100)
            .filter_map(|turn| make(&mut lobby, turn).ok())
            .collect();
        assert_eq!(rooms.len(), ROOMS_PER_ADDRESS as usize);
        lobby.rooms[&rooms[0].code].room.close();
        lobby.sweep(start);
        assert!(make(&mut lobby, 100).is_ok());
    }
}
