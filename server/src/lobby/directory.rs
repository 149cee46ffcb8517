//! Answers the requests about rooms, the same on every node of a cluster.

use std::cmp::Reverse;
use std::sync::Arc;
use std::time::{Duration, Instant};

use anyhow::{Result, ensure};
use ipnet::IpNet;
use pacarena_shared::game::RuleSet;
use pacarena_shared::protocol::http::{RoomCreated, RoomSummary};
use pacarena_shared::settings::Settings;
use parking_lot::Mutex;
use tokio::sync::Mutex as AsyncMutex;
use tokio::time::timeout;

use super::local::LocalRooms;
use super::{code, quick};
use crate::access::{Address, AddressLimiter, Denial, Rate, Visitor};
use crate::config::Config;
use crate::room::{Access, RoomKind, TokenHash, new_token};
use crate::shard::{RoomHandle, Shards};
use crate::store::rooms::{self, Listing, Promise, Promises};
use crate::store::{NOBODY, Store};
use crate::system::clock::{UnixTime, unix_time};

/// A crowd's typing fits in the burst, and the rate is what makes guessing take years.
const WRONG_GUESSES: Rate = Rate {
    burst: 1_024,
    interval: Duration::from_secs(2),
};

/// Past this an address still gets a room from quick play, but no seat is held for it.
const PROMISES: Rate = Rate {
    burst: 1_024,
    interval: Duration::from_millis(100),
};

/// How many public rooms the list shows.
const MAX_LISTED: usize = 200;

/// How long a request waits for PostgreSQL, before this node answers from what it knows.
const CLUSTER_PATIENCE: Duration = Duration::from_secs(2);

pub struct Lobby {
    pub(super) config: Arc<Config>,
    pub(super) store: Arc<Store>,
    pub(super) shards: Arc<Shards>,
    pub(super) local: Mutex<LocalRooms>,
    pub(super) bans: Mutex<Vec<(IpNet, UnixTime)>>,
    guesses: Mutex<AddressLimiter>,
    promising: Mutex<AddressLimiter>,
    /// Those made here. Holding it is one's turn at quick play.
    promises: AsyncMutex<Promises>,
    /// The cluster's public rooms, and when they were asked for.
    listings: AsyncMutex<(Instant, Vec<Listing>)>,
}

impl Lobby {
    pub fn new(config: Arc<Config>, store: Arc<Store>, shards: Arc<Shards>) -> Self {
        let now = Instant::now();
        let limiter = |rate| {
            Mutex::new(AddressLimiter::new(
                config.limits_addresses().then_some(rate),
                now,
            ))
        };
        Self {
            local: Mutex::new(LocalRooms::new(config.clone(), shards.clone(), now)),
            bans: Mutex::default(),
            guesses: limiter(WRONG_GUESSES),
            promising: limiter(PROMISES),
            promises: AsyncMutex::default(),
            listings: AsyncMutex::new((now, Vec::new())),
            config,
            store,
            shards,
        }
    }

    pub fn room_count(&self) -> usize {
        self.local.lock().count()
    }

    /// The denial for an address that is banned.
    pub fn ban_on(&self, address: Address) -> Option<Denial> {
        let bans = self.bans.lock();
        let ends = bans
            .iter()
            .filter(|(network, _)| address.is_in(network))
            .map(|(_, until)| *until);
        ends.max()
            .filter(|&until| until > unix_time())
            .map(Denial::banned_until)
    }

    /// Whether this visitor could make a room now. It spends nothing.
    pub fn may_make(&self, visitor: Visitor) -> Result<(), Denial> {
        if self.config.embedded && !visitor.is_owner && !self.config.guests_make_rooms {
            return Err(Denial::HostOnly);
        }
        self.local.lock().may_make(visitor.address, Instant::now())
    }

    /// Makes a room whose host is the visitor. Once its code is given, no crash loses it.
    pub async fn host(
        &self,
        settings: Settings,
        access: Access,
        wait: bool,
        visitor: Visitor,
    ) -> Result<RoomCreated, Denial> {
        let host_token = new_token(&mut rand::rng());
        let kind = RoomKind::Hosted {
            host_token: TokenHash::of(&host_token),
            access,
            wait,
        };
        let maker = (!visitor.is_owner).then_some(visitor.address);
        let code = self
            .local
            .lock()
            .make(settings, kind, maker, Instant::now())?
            .code;
        self.store.room_is_saved(&code).await;
        Ok(RoomCreated { code, host_token })
    }

    /// The code of the busiest public room with a seat in a live round, or of a new one.
    pub async fn quick(&self, address: Address) -> Result<String, Denial> {
        let mut own_promises = self.promises.lock().await;
        own_promises.retain(|_, promise| promise.until >= unix_time());
        let in_cluster = |listings, promises| {
            let chosen = self.choose_for_quick_play(address, listings, &promises);
            (chosen.clone(), chosen.ok())
        };
        let shared = self.ask_cluster(
            self.store
                .database
                .write(|pool| rooms::with_promises(pool, in_cluster)),
        );
        let (code, promise) = match shared.await {
            Ok(chosen) => chosen?,
            Err(_) => self.choose_for_quick_play(address, Vec::new(), &own_promises)?,
        };
        own_promises.insert(code.clone(), promise);
        if self.store.node.is_in_cluster() {
            // So that the next to ask, on any node, finds a room that has just been made.
            self.store.room_is_saved(&code).await;
        }
        Ok(code)
    }

    fn choose_for_quick_play(
        &self,
        address: Address,
        mut listings: Vec<Listing>,
        promises: &Promises,
    ) -> Result<(String, Promise), Denial> {
        listings.retain(|listing| {
            listing.node == NOBODY || self.store.node.missing_for(listing.node).is_zero()
        });
        let (rooms, now) = (self.public_rooms(listings), Instant::now());
        let mut promising = self.promising.lock();
        if promising.is_spent(address, now)
            && let Some(room) =
                quick::choose(&rooms, promises).or(quick::choose(&rooms, &Promises::new()))
        {
            let as_it_was = Promise {
                seats_left: room.open_seats,
                until: 0,
            };
            return Ok((
                room.code.clone(),
                *promises.get(&room.code).unwrap_or(&as_it_was),
            ));
        }
        promising.spend(address, now);
        let room = match quick::choose(&rooms, promises) {
            Some(room) => room.clone(),
            None => self.local.lock().make(
                Settings::new(RuleSet::default()),
                RoomKind::Hostless,
                None,
                now,
            )?,
        };
        let promise = quick::promise(&room, promises, unix_time());
        Ok((room.code, promise))
    }

    /// The server's own two rooms, then the busiest of the other public ones.
    pub async fn list(&self) -> Vec<RoomSummary> {
        let mut rooms = self.public_rooms(self.listings().await);
        rooms.truncate(MAX_LISTED);
        rooms
    }

    /// The room with this code, however it is typed.
    ///
    /// An address that is out of guesses gets one answer for right and wrong private codes alike.
    /// A proxy that has yet to ask every node passes `may_take_over` as false.
    pub async fn find(
        &self,
        code: &str,
        address: Address,
        may_take_over: bool,
    ) -> Result<RoomHandle, Denial> {
        let code = code::normalise(code);
        let here = self.local.lock().get(&code);
        if let Some((room, true)) = here {
            return Ok(room);
        }
        let is_spent = self.guesses.lock().is_spent(address, Instant::now());
        if is_spent
            && self
                .listings()
                .await
                .iter()
                .all(|listing| listing.summary.code != code)
        {
            return Err(Denial::TooManyGuesses);
        }
        let miss = match here {
            Some((room, _)) => return Ok(room),
            None if !self.store.node.is_in_cluster() => Denial::NoSuchRoom,
            None => match self
                .ask_cluster(self.find_in_cluster(&code, may_take_over))
                .await
            {
                Ok(Err(Denial::NoSuchRoom)) => Denial::NoSuchRoom,
                Ok(found) => return found,
                Err(_) if may_take_over => Denial::StorageUnavailable,
                Err(_) => Denial::OnAnotherNode,
            },
        };
        self.guesses.lock().spend(address, Instant::now());
        Err(miss)
    }

    async fn find_in_cluster(
        &self,
        code: &str,
        may_take_over: bool,
    ) -> Result<Result<RoomHandle, Denial>> {
        let (database, this) = (&self.store.database, &self.store.node);
        // Its row may be about to go.
        self.store.room_is_saved(code).await;
        let Some(node) = database
            .read(|reader| rooms::node_of(reader.pool, code))
            .await?
        else {
            return Ok(Err(Denial::NoSuchRoom));
        };
        let is_free = [NOBODY, this.id].contains(&node) || (may_take_over && this.is_dead(node));
        if !is_free {
            return Ok(Err(Denial::OnAnotherNode));
        }
        let state = database
            .write(|pool| rooms::take(pool, code, node, this.id))
            .await?;
        let mut local = self.local.lock();
        Ok(match state {
            Some(state) => local.restore(code, &state).ok_or(Denial::NoSuchRoom),
            None => local
                .get(code)
                .map(|(room, _)| room)
                .ok_or(Denial::OnAnotherNode),
        })
    }

    /// Closes the rooms that have been empty too long, and forgets the addresses that owe nothing.
    pub fn sweep(&self, now: Instant) {
        self.local.lock().sweep(now);
        self.guesses.lock().sweep(now);
        self.promising.lock().sweep(now);
    }

    /// Fails at once on a server that is alone, or knows that PostgreSQL is down.
    async fn ask_cluster<T>(&self, question: impl Future<Output = Result<T>>) -> Result<T> {
        ensure!(self.store.node.is_in_cluster() && self.store.is_saving());
        timeout(CLUSTER_PATIENCE, question).await?
    }

    /// Requests that arrive during one query share the next.
    async fn listings(&self) -> Vec<Listing> {
        let arrived = Instant::now();
        let (asked_at, listings) = &mut *self.listings.lock().await;
        if *asked_at < arrived {
            *asked_at = Instant::now();
            let read = self
                .store
                .database
                .read(async |reader| rooms::listings(&reader.pool, true).await);
            if let Ok(fresh) = self.ask_cluster(read).await {
                *listings = fresh;
            }
        }
        listings.clone()
    }

    /// Those here and those of other nodes, in the list's order.
    fn public_rooms(&self, listings: Vec<Listing>) -> Vec<RoomSummary> {
        let (local, this) = (self.local.lock(), &self.store.node);
        let mut rooms = local.public_rooms();
        for Listing {
            node, mut summary, ..
        } in listings
        {
            if node != NOBODY && this.is_dead(node) {
                (summary.players, summary.spectators) = (0, 0);
            }
            if node != this.id && local.get(&summary.code).is_none() {
                rooms.push(summary);
            }
        }
        rooms.sort_by_cached_key(|room| {
            let place = local
                .permanent
                .iter()
                .position(|spec| spec.code == room.code);
            (
                place.unwrap_or(usize::MAX),
                Reverse(room.players),
                room.host.is_some(),
                room.code.clone(),
            )
        });
        rooms
    }
}
