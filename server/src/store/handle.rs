//! The store, as the rest of the server uses it.

use std::sync::Arc;
use std::time::{Duration, Instant};

use anyhow::{Context, Result};
use pacarena_shared::protocol::http::ScoreEntry;
use parking_lot::Mutex;
use tokio::sync::watch;
use tokio::task::JoinHandle;
use tokio::time::timeout;
use tracing::{error, info};

use super::backlog::Backlog;
use super::counters::Counters;
use super::database::Database;
use super::scores;
use super::writer::Writer;
use crate::config::Config;
use crate::room::RoundRecord;
use crate::system::metrics::Metrics;

/// How long a request waits for a replay that is still in the backlog.
const REPLAY_PATIENCE: Duration = Duration::from_secs(8);

/// How long a stopping server waits for the disk.
const CLOSE_TIME: Duration = Duration::from_secs(12);

#[derive(Clone)]
pub struct Store {
    database: Arc<Database>,
    backlog: watch::Sender<Backlog>,
    writer: Arc<Mutex<Option<JoinHandle<()>>>>,
    counters: Counters,
}

impl Store {
    pub async fn start(config: &Config, metrics: &Metrics) -> Self {
        let database = Arc::new(Database::new(config.database()));
        let file = &database.path;
        match database.pool().await {
            Ok(_) => info!(?file, "keeping scores and replays"),
            Err(error) => error!(?file, %error, "cannot keep scores and replays; play goes on"),
        }
        let writer = Writer {
            database: database.clone(),
            backlog: watch::Sender::default(),
            counters: Counters::new(metrics),
            replay_bytes: u64::from(config.replay_space) << 20,
        };
        Self {
            database,
            backlog: writer.backlog.clone(),
            counters: writer.counters.clone(),
            writer: Arc::new(Mutex::new(Some(tokio::spawn(writer.run())))),
        }
    }

    /// Queues a round and returns at once.
    pub fn submit(&self, round: RoundRecord) {
        self.backlog.send_modify(|backlog| {
            let dropped = backlog.push(round);
            if dropped > 0 {
                error!("a round is lost: too many are waiting to be stored");
            }
            self.counters.lost.inc_by(dropped);
            self.counters.backlog.set(backlog.unwritten.len() as i64);
        });
    }

    pub async fn scores(&self, rules: &str) -> Result<Vec<ScoreEntry>> {
        Ok(scores::list(self.database.pool().await?, rules).await?)
    }

    /// A replay's file. One whose round has only just ended is waited for.
    pub async fn replay(&self, id: &str) -> Result<Option<Vec<u8>>> {
        let mut backlog = self.backlog.subscribe();
        let written = backlog.wait_for(|backlog| !backlog.unwritten.contains(id));
        drop(
            timeout(REPLAY_PATIENCE, written)
                .await
                .context("it is still being saved")?,
        );
        Ok(scores::replay(self.database.pool().await?, id).await?)
    }

    /// Writes what is left, within a bound.
    pub async fn close(&self) {
        self.backlog
            .send_modify(|backlog| backlog.closed_at = Some(Instant::now()));
        let writer = self.writer.lock().take();
        let finish = async {
            if let Some(writer) = writer {
                writer.await.ok();
            }
            self.database.close().await;
        };
        if timeout(CLOSE_TIME, finish).await.is_err() {
            error!("stopping before every round was saved");
        }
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

    async fn start() -> (TempDir, Store) {
        let folder = TempDir::new().unwrap();
        let config = Config {
            data: Some(folder.path().into()),
            ..Config::parse_from(["server"])
        };
        let store = Store::start(&config, &Metrics::default()).await;
        (folder, store)
    }

    fn private_round(replay_id: impl ToString) -> RoundRecord {
        let board = Settings::new(RuleSet::Party).board(1, false).unwrap();
        RoundRecord {
            replay_id: replay_id.to_string(),
            table: None,
            standings: Vec::new(),
            recording: Recording::new(Arc::new(board), 0),
            cast: Vec::new(),
            scores: Vec::new(),
        }
    }

    #[tokio::test]
    async fn a_crowd_of_rounds_is_all_kept_and_the_last_can_be_fetched_at_once() {
        const ROUNDS: u64 = 200;
        let (_folder, store) = start().await;
        let counters = &store.counters;
        let rounds: Vec<_> = (1..=ROUNDS).map(private_round).collect();
        rounds.into_iter().for_each(|round| store.submit(round));
        // On a busy machine the wait may run out, which is an error and never "no such replay".
        let file = loop {
            if let Ok(file) = store.replay(&ROUNDS.to_string()).await {
                break file;
            }
            assert_eq!(counters.errors.get(), 0);
        };
        assert!(Replay::open(file.unwrap()).is_ok());
        store.close().await;
        assert_eq!((counters.stored.get(), counters.backlog.get()), (ROUNDS, 0));
    }
}
