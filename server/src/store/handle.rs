//! The store, as the rest of the server uses it.

use std::fs::{File, TryLockError};
use std::mem::take;
use std::path::Path;
use std::sync::Arc;
use std::time::{Duration, Instant};

use anyhow::{Context, Result};
use pacarena_shared::game::RuleSet;
use pacarena_shared::protocol::http::ScoreEntry;
use parking_lot::Mutex;
use tokio::sync::{Semaphore, watch};
use tokio::task::JoinSet;
use tokio::time::timeout;
use tracing::{error, info};

use super::backlog::Backlog;
use super::counters::Counters;
use super::database::{Database, Location};
use super::node::Node;
use super::room_writer::{RoomQueue, RoomWriter};
use super::rooms::{self, Checkpoint};
use super::round_writer::RoundWriter;
use super::{moderation, scores, sqlite};
use crate::access::is_abusive;
use crate::room::RoundRecord;
use crate::system::metrics::Metrics;

/// How long a request waits for a replay that is still in the backlog.
const REPLAY_PATIENCE: Duration = Duration::from_secs(8);

/// How long a new room's maker waits for it to be saved, before being given its code anyway.
const ROOM_PATIENCE: Duration = Duration::from_secs(2);

/// How long a stopping server waits for the database.
const CLOSE_TIME: Duration = Duration::from_secs(12);

/// How many requests read at once, so that no flood of them keeps the writers from a connection.
const PUBLIC_READS: usize = 2;

pub struct StoreOptions {
    pub location: Location,
    pub replay_bytes: u64,
    /// A server inside a client keeps no rooms, and its tables are nobody else's to see.
    pub is_local: bool,
}

pub struct Store {
    pub database: Arc<Database>,
    pub node: Arc<Node>,
    pub keeps_rooms: bool,
    is_local: bool,
    backlog: watch::Sender<Backlog>,
    room_queue: watch::Sender<RoomQueue>,
    counters: Counters,
    public_reads: Semaphore,
    running: Mutex<Running>,
}

/// What ends with the store, in this order.
#[derive(Default)]
struct Running {
    room_writer: JoinSet<()>,
    file_lock: Option<File>,
    round_writer: JoinSet<()>,
    #[cfg(feature = "postgres")]
    session: JoinSet<()>,
}

impl Store {
    /// Fails only if PostgreSQL cannot be used, which at start-up is likely a mistake in its URL.
    pub async fn start(options: StoreOptions, metrics: &Metrics) -> Result<Self> {
        let is_shared = matches!(options.location, Location::Postgres(_));
        let mut store = Self {
            database: Arc::new(Database::new(options.location)),
            node: Arc::new(if is_shared {
                Node::in_cluster()
            } else {
                Node::default()
            }),
            keeps_rooms: !options.is_local,
            is_local: options.is_local,
            backlog: watch::Sender::default(),
            room_queue: watch::Sender::default(),
            counters: Counters::new(metrics),
            public_reads: Semaphore::new(PUBLIC_READS),
            running: Mutex::default(),
        };
        match store.database.location.clone() {
            Location::File(file) => store.open_file(&file).await,
            Location::Postgres(url) => store
                .join_cluster(url)
                .await
                .context("cannot use PostgreSQL")?,
        }
        let (database, counters) = (&store.database, &store.counters);
        let rounds = RoundWriter {
            database: database.clone(),
            backlog: store.backlog.clone(),
            counters: counters.clone(),
            replay_bytes: options.replay_bytes,
        };
        let rooms = RoomWriter {
            database: database.clone(),
            node: store.node.clone(),
            queue: store.room_queue.clone(),
            counters: counters.clone(),
        };
        store.running.get_mut().round_writer.spawn(rounds.run());
        if store.keeps_rooms {
            store.running.get_mut().room_writer.spawn(rooms.run());
        }
        Ok(store)
    }

    async fn open_file(&mut self, file: &Path) {
        if self.keeps_rooms {
            match sqlite::lock_rooms(file).await {
                Ok(lock) => self.running.get_mut().file_lock = Some(lock),
                Err(TryLockError::WouldBlock) => {
                    error!(
                        ?file,
                        "another server keeps its rooms here, so this one's will not outlive it"
                    );
                    self.keeps_rooms = false;
                }
                // Opening the database reports a folder that cannot be written.
                Err(TryLockError::Error(_)) => {}
            }
        }
        info!(?file, "keeping scores and replays");
        // A corrupt file is set aside by the first try.
        if self.database.open().await.is_err() && self.database.take_rooms_in_doubt() {
            self.database.open().await.ok();
        }
    }

    async fn join_cluster(&mut self, url: String) -> Result<()> {
        self.database.writer().await?;
        #[cfg(feature = "postgres")]
        {
            let session = super::session::Session::open(&url, self.node.id).await?;
            let keep = session.keep(url, self.node.clone(), self.database.clone());
            self.running.get_mut().session.spawn(keep);
        }
        #[cfg(not(feature = "postgres"))]
        drop(url);
        info!(
            id = self.node.id,
            "sharing rooms, scores and replays through PostgreSQL"
        );
        Ok(())
    }

    /// Whether everything that should be saved can be.
    pub fn is_saving(&self) -> bool {
        self.database.is_saving() && (self.keeps_rooms || self.is_local)
    }

    /// After a failure, finds out whether saving works again if no writer is about to.
    pub async fn probe(&self) {
        let is_idle = self.backlog.borrow().len() == 0 && self.room_queue.borrow().is_empty();
        if is_idle && !self.database.is_saving() {
            self.database
                .write(moderation::delete_void_orders)
                .await
                .ok();
        }
    }

    /// Queues a round and returns at once.
    pub fn submit_round(&self, mut round: RoundRecord) {
        // A private room's names are not filtered, and its scores may be entered.
        round
            .scores
            .retain(|row| self.is_local || !is_abusive(&row.name));
        self.backlog.send_modify(|backlog| {
            let dropped = backlog.push(round);
            if dropped > 0 {
                error!("a round is lost: too many are waiting to be stored");
            }
            self.counters.lost.inc_by(dropped);
            self.counters.backlog.set(backlog.len() as i64);
        });
    }

    /// Queues a room's latest state, or with none its end, and returns at once.
    pub fn submit_room(&self, code: String, checkpoint: Option<Checkpoint>) {
        if self.keeps_rooms {
            self.room_queue
                .send_modify(|queue| drop(queue.changes.insert(code, checkpoint)));
        }
    }

    /// Waits a little for what is queued of a room to be written, and says whether it was.
    pub async fn room_is_saved(&self, code: &str) -> bool {
        let mut queue = self.room_queue.subscribe();
        let is_settled = |queue: &RoomQueue| !queue.holds(code) || !self.database.is_saving();
        drop(timeout(ROOM_PATIENCE, queue.wait_for(is_settled)).await);
        !queue.borrow().holds(code)
    }

    /// The codes of rooms that this node must give up, as another has taken them.
    pub fn take_lost_rooms(&self) -> Vec<String> {
        let mut lost = Vec::new();
        self.room_queue.send_if_modified(|queue| {
            lost = take(&mut queue.lost);
            false
        });
        lost
    }

    pub async fn scores(&self, rules: RuleSet) -> Result<Vec<ScoreEntry>> {
        let _turn = self.public_reads.acquire().await?;
        self.database
            .read(|reader| scores::list(reader, rules))
            .await
    }

    /// A replay's file. One that this node has yet to write is waited for.
    pub async fn replay(&self, id: &str) -> Result<Option<Vec<u8>>> {
        let mut backlog = self.backlog.subscribe();
        let written = backlog.wait_for(|backlog| !backlog.holds(id));
        drop(
            timeout(REPLAY_PATIENCE, written)
                .await
                .context("it is still being saved")?,
        );
        let _turn = self.public_reads.acquire().await?;
        self.database
            .read(|reader| scores::replay(reader.pool, id))
            .await
    }

    /// Writes what is left, within a bound. Rooms go first, as their players are waiting.
    pub async fn close(&self) {
        self.room_queue.send_modify(|queue| queue.is_closed = true);
        self.backlog
            .send_modify(|backlog| backlog.closed_at = Some(Instant::now()));
        let mut running = take(&mut *self.running.lock());
        let finish = async {
            running.room_writer.join_next().await;
            running.file_lock.take();
            if self.node.is_in_cluster() {
                self.database
                    .write(|pool| rooms::release(pool, self.node.id))
                    .await
                    .ok();
                self.database.notify().await;
            }
            running.round_writer.join_next().await;
            self.database.close().await;
        };
        timeout(CLOSE_TIME, finish).await.ok();
        let (rooms, rounds) = (
            self.room_queue.borrow().changes.len(),
            self.backlog.borrow().len(),
        );
        if rooms + rounds > 0 {
            error!(rooms, rounds, "stopping with these unsaved");
        }
    }
}
