//! The task that turns finished rounds into replays and writes them, when the CPU has time.
//!
//! While the database refuses, rounds wait in the backlog.

use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::Arc;
use std::thread;
use std::time::Duration;

use anyhow::Result;
use pacarena_shared::replay;
use tokio::sync::{oneshot, watch};
use tokio::time::timeout;

use super::backlog::Backlog;
use super::counters::Counters;
use super::database::Database;
use super::scores::{self, Entry};
use crate::room::RoundRecord;
use crate::system::priority::lower_priority;

/// How many rounds may share one transaction, and so one wait for the disk.
const BATCH_ROUNDS: usize = 16;

const RETRY_INTERVAL: Duration = Duration::from_secs(2);

/// After this long a stopping server writes the scores that are left without their replays.
const STOPPING_REPLAY_TIME: Duration = Duration::from_secs(8);

/// Pruning reads a page for each replay, so it frees this fraction of the space at a time.
const PRUNING_STEPS: u64 = 32;

pub struct RoundWriter {
    pub database: Arc<Database>,
    pub backlog: watch::Sender<Backlog>,
    pub counters: Counters,
    pub replay_bytes: u64,
}

impl RoundWriter {
    /// Ends once the backlog is closed, and empty or refused.
    pub async fn run(self) {
        let mut spare_bytes = None;
        while let rounds = self.next_batch().await
            && !rounds.is_empty()
        {
            let entries = self.make_entries(rounds).await;
            if !self.save(&entries).await {
                return;
            }
            let files = entries.iter().filter_map(|entry| entry.file.as_ref());
            let written = files.map(|file| file.len() as u64).sum();
            spare_bytes = spare_bytes.and_then(|spare: u64| spare.checked_sub(written));
            if spare_bytes.is_none() {
                spare_bytes = self.prune().await.ok();
            }
        }
    }

    async fn next_batch(&self) -> Vec<RoundRecord> {
        let is_ready = |backlog: &Backlog| backlog.len() > 0 || backlog.closed_at.is_some();
        drop(self.backlog.subscribe().wait_for(is_ready).await);
        let mut rounds = Vec::new();
        self.backlog
            .send_modify(|backlog| rounds.extend((0..BATCH_ROUNDS).map_while(|_| backlog.pop())));
        rounds
    }

    /// On a thread of its own each time, as a thread cannot win back its priority for a stop.
    async fn make_entries(&self, rounds: Vec<RoundRecord>) -> Vec<Entry> {
        let closed_at = self.backlog.borrow().closed_at;
        let has_time = closed_at.is_none_or(|moment| moment.elapsed() < STOPPING_REPLAY_TIME);
        let (sender, entries) = oneshot::channel();
        thread::spawn(move || {
            if closed_at.is_none() {
                lower_priority();
            }
            let entries = rounds.into_iter().map(|round| entry(round, has_time));
            sender.send(entries.collect()).ok();
        });
        entries.await.unwrap_or_default()
    }

    /// Tries until it succeeds or the server stops, and says which.
    async fn save(&self, entries: &[Entry]) -> bool {
        let mut backlog = self.backlog.subscribe();
        let is_closed = |backlog: &Backlog| backlog.closed_at.is_some();
        while self
            .database
            .write(|pool| scores::put(pool, entries))
            .await
            .is_err()
        {
            self.counters.errors.inc();
            if is_closed(&backlog.borrow()) {
                return false;
            }
            drop(timeout(RETRY_INTERVAL, backlog.wait_for(is_closed)).await);
        }
        self.backlog.send_modify(|backlog| {
            backlog.in_progress.clear();
            for entry in entries {
                self.counters.lost.inc_by(entry.file.is_none().into());
            }
            self.counters.stored.inc_by(entries.len() as u64);
            self.counters.backlog.set(backlog.len() as i64);
        });
        true
    }

    /// Returns what may be written before pruning again.
    async fn prune(&self) -> Result<u64> {
        let step = self.replay_bytes / PRUNING_STEPS;
        self.database
            .write(|pool| scores::prune(pool, self.replay_bytes - step))
            .await?;
        self.database.shrink().await?;
        Ok(step)
    }
}

fn entry(round: RoundRecord, with_file: bool) -> Entry {
    // A round that makes the rules panic costs its own replay and no other.
    let record =
        AssertUnwindSafe(|| replay::record(&round.recording, &round.cast, &round.standings));
    Entry {
        file: with_file.then(|| catch_unwind(record).ok()).flatten(),
        replay_id: round.replay_id,
        table: round.table,
        scores: round.scores,
    }
}
