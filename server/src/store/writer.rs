//! The thread that turns finished rounds into replays and writes them, when the CPU has time.
//!
//! While the disk refuses, ranked rounds are kept in memory and tried again.

use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::Arc;
use std::time::{Duration, Instant};
use std::{io, thread};

use anyhow::Result;
use pacarena_shared::replay;
use tracing::error;

use super::Shared;
use super::database::{Entry, Score};
use crate::priority::lower_priority;
use crate::room::FinishedRound;

/// How long rounds are gathered to share one transaction, and so one wait for the disk.
const BATCH_TIME: Duration = Duration::from_millis(100);

const RETRY_INTERVAL: Duration = Duration::from_secs(5);

/// How many ranked rounds wait for a disk that refuses.
const MAX_UNSAVED: usize = 1_000;

/// After this long a stopping server writes the scores that are left without their replays.
const STOPPING_REPLAY_TIME: Duration = Duration::from_secs(8);

/// Pruning reads a page for each replay, so it frees this fraction of the space at a time.
const PRUNING_STEPS: u64 = 32;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Urgency {
    Background,
    Stopping,
}

pub struct Writer {
    shared: Arc<Shared>,
    /// What may still be written before pruning again.
    spare_bytes: Option<u64>,
    unsaved: Vec<Entry>,
}

impl Writer {
    /// Starts a thread that ends once the backlog is closed and empty, and then drops its receiver.
    pub fn spawn(shared: &Arc<Shared>, urgency: Urgency) -> io::Result<()> {
        let alive = shared.writers.subscribe();
        let writer = Self {
            shared: shared.clone(),
            spare_bytes: None,
            unsaved: Vec::new(),
        };
        let write = move || {
            if urgency == Urgency::Background {
                lower_priority();
            }
            writer.run();
            drop(alive);
        };
        thread::Builder::new()
            .name("store".into())
            .spawn(write)
            .map(drop)
    }

    fn run(mut self) {
        while self.shared.backlog.wait(RETRY_INTERVAL) {
            self.gather();
            self.save();
        }
        self.save();
    }

    fn gather(&mut self) {
        let started = Instant::now();
        while started.elapsed() < BATCH_TIME
            && let Some(round) = self.shared.backlog.pop()
        {
            let entry = self.entry(round);
            self.unsaved.push(entry);
        }
    }

    fn entry(&self, round: FinishedRound) -> Entry {
        let has_time = self.shared.backlog.closed_for() < STOPPING_REPLAY_TIME;
        // A round that makes the rules panic costs its own replay and no other.
        let record = AssertUnwindSafe(|| replay::record(&round.recording, &round.cast));
        let file = has_time.then(|| catch_unwind(record).ok()).flatten();
        self.shared.counters.lost.inc_by(file.is_none().into());
        let is_ranked = self.shared.ranks(&round);
        let results = round.results.into_iter().filter(|_| is_ranked);
        Entry {
            replay_id: round.replay_id,
            file,
            rules: round.recording.board.setup.rules.to_string(),
            scores: results
                .map(|seat| Score {
                    name: seat.name,
                    bot: seat.bot,
                    score: seat.score,
                })
                .collect(),
        }
    }

    fn save(&mut self) {
        if self.unsaved.is_empty() {
            return;
        }
        let outcome = self
            .shared
            .with_database(|database| database.add(&self.unsaved));
        self.shared
            .settle(self.unsaved.iter().map(|entry| &entry.replay_id));
        match outcome {
            Ok(()) => {
                self.shared
                    .counters
                    .stored
                    .inc_by(self.unsaved.len() as u64);
                if let Err(error) = self.make_room() {
                    error!(%error, "cannot prune replays");
                }
            }
            Err(error) => {
                error!(%error, "cannot save scores and replays; play goes on");
                let before = self.unsaved.len();
                self.unsaved.retain(|entry| !entry.scores.is_empty());
                self.unsaved.truncate(MAX_UNSAVED);
                self.shared.counters.errors.inc();
                self.shared
                    .counters
                    .lost
                    .inc_by((before - self.unsaved.len()) as u64);
            }
        }
    }

    fn make_room(&mut self) -> Result<()> {
        let files = self.unsaved.drain(..).filter_map(|entry| entry.file);
        let written = files.map(|file| file.len() as u64).sum();
        self.spare_bytes = self
            .spare_bytes
            .and_then(|spare| spare.checked_sub(written));
        if self.spare_bytes.is_none() {
            let step = self.shared.replay_bytes / PRUNING_STEPS;
            self.shared
                .with_database(|database| database.prune(self.shared.replay_bytes - step))?;
            self.spare_bytes = Some(step);
        }
        Ok(())
    }
}
