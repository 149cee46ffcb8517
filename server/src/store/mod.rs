//! High scores and replays, in one SQLite file.
//!
//! Rooms hand over finished rounds without waiting. Tables are read back from the file, so a score
//! that anyone has seen is on disk. No fault of the disk stops play.

mod backlog;
mod counters;
mod database;
mod writer;

use std::collections::HashSet;
use std::path::PathBuf;
use std::sync::Arc;
use std::time::Duration;

use anyhow::{Context, Result};
use pacarena_shared::protocol::http::ScoreEntry;
use parking_lot::Mutex;
use tokio::sync::{Semaphore, watch};
use tokio::task::spawn_blocking;
use tokio::time::timeout;
use tracing::{error, info};

use self::backlog::Backlog;
use self::counters::Counters;
use self::database::Database;
use self::writer::{Urgency, Writer};
use crate::config::Config;
use crate::metrics::Metrics;
use crate::room::FinishedRound;

/// How long a request waits for a replay that is still in the backlog.
const REPLAY_PATIENCE: Duration = Duration::from_secs(8);

/// How long a stopping server waits for the disk.
const CLOSE_TIME: Duration = Duration::from_secs(12);

/// A handle to the file and its writer.
#[derive(Clone)]
pub struct Store {
    shared: Arc<Shared>,
}

struct Shared {
    path: PathBuf,
    is_local: bool,
    replay_bytes: u64,
    /// Each running writer holds a receiver.
    writers: watch::Sender<()>,
    /// Connections not in use: one for each writer and one for readers, at most.
    idle: Mutex<Vec<Database>>,
    reader: Arc<Semaphore>,
    backlog: Backlog<FinishedRound>,
    /// The replay ids of the rounds not yet written.
    pending: watch::Sender<HashSet<String>>,
    counters: Counters,
}

impl Store {
    pub fn start(config: &Config, metrics: &Metrics) -> Result<Self> {
        let shared = Arc::new(Shared {
            path: config.database(),
            is_local: config.embedded,
            replay_bytes: u64::from(config.replay_space) << 20,
            writers: watch::Sender::default(),
            idle: Mutex::default(),
            reader: Arc::new(Semaphore::new(1)),
            backlog: Backlog::new(),
            pending: watch::Sender::default(),
            counters: Counters::new(metrics),
        });
        match shared.with_database(|_| Ok(())) {
            Ok(()) => info!(file = ?shared.path, "keeping scores and replays"),
            Err(error) => {
                error!(file = ?shared.path, %error, "cannot keep scores and replays; play goes on")
            }
        }
        Writer::spawn(&shared, Urgency::Background).context("cannot start a thread")?;
        Ok(Self { shared })
    }

    /// Queues a round and returns at once.
    pub fn submit(&self, round: FinishedRound) {
        let shared = &self.shared;
        let (bytes, is_ranked) = (weight(&round), shared.ranks(&round));
        // Neither a table nor a player will ever have its replay's id.
        if !is_ranked && !round.played_out {
            return;
        }
        shared.pending.send_if_modified(|pending| {
            pending.insert(round.replay_id.clone());
            false
        });
        shared.counters.backlog.inc();
        for shed in shared.backlog.push(round, bytes, is_ranked) {
            error!("a round is lost: too many are waiting to be stored");
            shared.counters.lost.inc();
            shared.settle([&shed.replay_id]);
        }
    }

    pub async fn scores(&self, rules: String) -> Result<Vec<ScoreEntry>> {
        self.read(move |database| database.scores(&rules)).await
    }

    /// A replay's file. One whose round has only just ended is waited for.
    pub async fn replay(&self, id: String) -> Result<Option<Vec<u8>>> {
        let mut pending = self.shared.pending.subscribe();
        let written = pending.wait_for(|pending| !pending.contains(&id));
        drop(
            timeout(REPLAY_PATIENCE, written)
                .await
                .context("it is still being saved")?,
        );
        self.read(move |database| database.replay(&id)).await
    }

    async fn read<T: Send + 'static>(
        &self,
        query: impl FnOnce(&mut Database) -> Result<T> + Send + 'static,
    ) -> Result<T> {
        let shared = self.shared.clone();
        let turn = shared.reader.clone().acquire_owned().await?;
        let read = move || {
            let _turn = turn;
            shared.with_database(query)
        };
        spawn_blocking(read).await?
    }

    /// Writes what is left, within a bound.
    pub async fn close(&self) {
        self.shared.backlog.close();
        // A thread cannot win back its priority, so a second one helps with what is left.
        Writer::spawn(&self.shared, Urgency::Stopping).ok();
        if timeout(CLOSE_TIME, self.shared.writers.closed())
            .await
            .is_err()
        {
            error!("stopping before every round was saved");
        }
    }
}

/// Roughly the memory that a round holds.
fn weight(round: &FinishedRound) -> usize {
    const BYTES_PER_TILE: usize = 8;
    const BYTES_PER_NAME: usize = 96;
    round.recording.inputs.size_bytes()
        + round.recording.board.maze.size().area() * BYTES_PER_TILE
        + (round.cast.len() + round.results.len()) * BYTES_PER_NAME
}

impl Shared {
    /// Whether a round's scores may enter a table.
    fn ranks(&self, round: &FinishedRound) -> bool {
        round.default_settings && (round.public || self.is_local)
    }

    /// A connection that fails is dropped, so that a disk which recovers is opened afresh.
    fn with_database<T>(&self, work: impl FnOnce(&mut Database) -> Result<T>) -> Result<T> {
        let idle = self.idle.lock().pop();
        let mut database = idle.map_or_else(|| Database::open(&self.path), Ok)?;
        let outcome = work(&mut database)?;
        self.idle.lock().push(database);
        Ok(outcome)
    }

    /// Tells those who wait for these replays that they have left the backlog.
    fn settle<'a>(&self, ids: impl IntoIterator<Item = &'a String>) {
        self.pending.send_modify(|pending| {
            let settled = ids.into_iter().filter(|id| pending.remove(*id)).count();
            self.counters.backlog.sub(settled as i64);
        });
    }
}

#[cfg(test)]
mod tests {
    use clap::Parser;
    use pacarena_shared::game::{Recording, RuleSet};
    use pacarena_shared::replay::Replay;
    use pacarena_shared::settings::Settings;
    use tempfile::TempDir;

    use super::*;

    fn start() -> (TempDir, Store) {
        let folder = TempDir::new().unwrap();
        let config = Config {
            data: Some(folder.path().into()),
            ..Config::parse_from(["server"])
        };
        let store = Store::start(&config, &Metrics::default()).unwrap();
        (folder, store)
    }

    fn private_round(replay_id: impl ToString) -> FinishedRound {
        let board = Settings::new(RuleSet::Party).board(1, false).unwrap();
        FinishedRound {
            replay_id: replay_id.to_string(),
            played_out: true,
            public: false,
            default_settings: true,
            recording: Recording::new(Arc::new(board), 0),
            cast: Vec::new(),
            results: Vec::new(),
        }
    }

    #[tokio::test]
    async fn a_round_cut_short_is_kept_only_if_it_is_ranked() {
        let (_folder, store) = start();
        for (id, public) in [("private", false), ("ranked", true)] {
            store.submit(FinishedRound {
                played_out: false,
                public,
                ..private_round(id)
            });
        }
        store.close().await;
        assert!(store.replay("private".into()).await.unwrap().is_none());
        assert!(store.replay("ranked".into()).await.unwrap().is_some());
    }

    #[tokio::test]
    async fn a_crowd_of_rounds_is_all_kept_and_the_last_can_be_fetched_at_once() {
        const ROUNDS: u64 = 200;
        let (_folder, store) = start();
        let counters = &store.shared.counters;
        let rounds: Vec<_> = (1..=ROUNDS).map(private_round).collect();
        rounds.into_iter().for_each(|round| store.submit(round));
        // On a busy machine the wait may run out, which is an error and never "no such replay".
        let file = loop {
            if let Ok(file) = store.replay(ROUNDS.to_string()).await {
                break file;
            }
            assert_eq!(counters.errors.get(), 0);
        };
        assert!(Replay::open(file.unwrap()).is_ok());
        store.close().await;
        assert_eq!((counters.stored.get(), counters.backlog.get()), (ROUNDS, 0));
    }
}
