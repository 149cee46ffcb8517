//! Keeps the lobby in step with the database. A job that fails is tried again in the next pass.

use std::convert::Infallible;
use std::sync::Arc;
use std::time::Duration;

use anyhow::Result;
use pacarena_shared::bot::BotKind;
use pacarena_shared::game::RuleSet;
use pacarena_shared::settings::Settings;
use rand::seq::SliceRandom;
use tokio::time::timeout;
use tracing::info;

use super::code;
use super::directory::Lobby;
use super::orders::Order;
use crate::access::Denial;
use crate::room::RoomKind;
use crate::store::rooms::{self, Changes};
use crate::store::{NOBODY, NodeId, moderation};

const INTERVAL: Duration = Duration::from_secs(1);

/// The server's own rooms, by the names under which their codes are stored.
const OWN_ROOMS: [&str; 2] = ["main", "showcase"];

pub struct Upkeep {
    lobby: Arc<Lobby>,
    own_codes: [String; 2],
    are_own_codes_stored: bool,
    has_restored: bool,
}

impl Upkeep {
    /// Returns once the rooms that were saved are open, if the database can be read.
    pub async fn start(lobby: Arc<Lobby>) -> Self {
        let own_codes = OWN_ROOMS.map(|_| code::mint(lobby.config.node));
        let mut upkeep = Self {
            lobby,
            own_codes,
            are_own_codes_stored: false,
            has_restored: false,
        };
        upkeep.pass().await;
        upkeep
    }

    pub async fn run(mut self) -> Infallible {
        loop {
            timeout(INTERVAL, self.lobby.store.node.news.notified())
                .await
                .ok();
            self.pass().await;
        }
    }

    async fn pass(&mut self) {
        let store = self.lobby.store.clone();
        store.probe().await;
        for code in store.take_lost_rooms() {
            self.lobby.local.lock().give_up(&code);
        }
        if store.database.take_rooms_in_doubt() {
            self.are_own_codes_stored = false;
            self.lobby.shards.save_all();
        }
        if store.keeps_rooms && !self.are_own_codes_stored {
            self.are_own_codes_stored = self.agree_on_own_codes().await.is_ok();
        }
        self.name_permanent_rooms();
        if store.node.is_in_cluster() {
            self.tend_other_nodes_rooms().await.ok();
        } else if store.keeps_rooms && !self.has_restored {
            self.has_restored = self.restore_all().await.is_ok();
        }
        self.open_permanent_rooms().await.ok();
        if !self.lobby.config.embedded {
            self.read_bans().await.ok();
            self.obey_orders().await.ok();
        }
    }

    /// It reads first, so that a file which cannot be written still gives its codes.
    async fn agree_on_own_codes(&mut self) -> Result<()> {
        let database = &self.lobby.store.database;
        let stored = database
            .read(|reader| rooms::own_rooms(reader.pool))
            .await
            .unwrap_or_default();
        for (role, code) in OWN_ROOMS.into_iter().zip(&mut self.own_codes) {
            *code = match stored.iter().find(|(stored_role, _)| stored_role == role) {
                Some((_, stored_code)) => stored_code.clone(),
                None => {
                    database
                        .write(|pool| rooms::own_room(pool, role, code))
                        .await?
                }
            };
        }
        Ok(())
    }

    fn name_permanent_rooms(&self) {
        let usual = Settings::new(RuleSet::default());
        let all_bots = Settings {
            bots: BotKind::ALL.to_vec(),
            ..usual.clone()
        };
        let [main, showcase] = self.own_codes.clone();
        let mut local = self.lobby.local.lock();
        let mut specs = vec![
            local.spec(main, usual.clone(), RoomKind::Hostless),
            local.spec(showcase, all_bots, RoomKind::Showcase),
        ];
        for name in &self.lobby.config.room {
            specs.push(local.spec(code::normalise(name), usual.clone(), RoomKind::Named));
        }
        local.permanent = specs;
    }

    async fn open_permanent_rooms(&self) -> Result<()> {
        let (store, specs) = (&self.lobby.store, self.lobby.local.lock().permanent.clone());
        for spec in specs {
            let is_missing = || self.lobby.local.lock().get(&spec.code).is_none();
            let reserve = |pool| rooms::reserve(pool, &spec.code, store.node.id);
            if is_missing()
                && (!store.node.is_in_cluster() || store.database.write(reserve).await?)
                && is_missing()
            {
                self.lobby.local.lock().open(spec, None);
            }
        }
        Ok(())
    }

    async fn restore_all(&self) -> Result<()> {
        let saved = self
            .lobby
            .store
            .database
            .read(|reader| rooms::load_all(reader.pool))
            .await?;
        let mut local = self.lobby.local.lock();
        let rooms = saved
            .iter()
            .filter_map(|(code, state)| local.restore(code, state))
            .count();
        info!(rooms, "restored the saved rooms");
        Ok(())
    }

    /// A dead node's rooms are taken only when somebody asks for one, as it may merely be cut off
    /// from PostgreSQL and still have their players. Those that nobody asks for expire here.
    async fn tend_other_nodes_rooms(&self) -> Result<()> {
        let (store, expiry) = (&self.lobby.store, self.lobby.config.room_expiry);
        for node in store
            .database
            .read(|reader| rooms::nodes(reader.pool))
            .await?
        {
            if node == NOBODY {
                self.take_released_rooms().await?;
            } else if store.node.is_dead(node)
                && store.node.missing_for(node).as_secs() > expiry.into()
            {
                let mut codes = self.codes_of(node).await?;
                codes.retain(|code| !self.lobby.local.lock().is_permanent(code));
                let ends: Changes = codes.into_iter().map(|code| (code, None)).collect();
                store
                    .database
                    .write(|pool| rooms::save(pool, node, &ends))
                    .await?;
            }
        }
        Ok(())
    }

    /// Every node does this at once, each in its own order, which shares the rooms out.
    async fn take_released_rooms(&self) -> Result<()> {
        let store = &self.lobby.store;
        let mut codes = self.codes_of(NOBODY).await?;
        codes.shuffle(&mut rand::rng());
        for code in &codes {
            if let Some(state) = store
                .database
                .write(|pool| rooms::take(pool, code, NOBODY, store.node.id))
                .await?
            {
                self.lobby.local.lock().restore(code, &state);
            }
        }
        Ok(())
    }

    async fn codes_of(&self, node: NodeId) -> Result<Vec<String>> {
        self.lobby
            .store
            .database
            .read(|reader| rooms::codes_of(reader.pool, node))
            .await
    }

    async fn read_bans(&self) -> Result<()> {
        let bans = self
            .lobby
            .store
            .database
            .read(|reader| moderation::bans(reader.pool))
            .await?;
        let before = std::mem::replace(&mut *self.lobby.bans.lock(), bans.clone());
        for &(network, until) in bans.iter().filter(|ban| !before.contains(ban)) {
            self.lobby
                .shards
                .disconnect(network, Denial::banned_until(until).into());
        }
        Ok(())
    }

    async fn obey_orders(&self) -> Result<()> {
        let database = &self.lobby.store.database;
        for (id, request) in database
            .read(|reader| moderation::open_orders(reader.pool))
            .await?
        {
            let Ok(order) = serde_json::from_str::<Order>(&request) else {
                continue;
            };
            let Some((room, _)) = self.lobby.local.lock().get(&order.room) else {
                continue;
            };
            let reply = serde_json::to_string(&order.action.carry_out(&room).await)?;
            database
                .write(|pool| moderation::answer(pool, id, &reply))
                .await?;
        }
        Ok(())
    }
}
