//! The task that saves rooms. All that has changed during one write goes into the next.

use std::mem::take;
use std::sync::Arc;
use std::time::Duration;

use tokio::sync::watch;
use tokio::time::timeout;

use super::counters::Counters;
use super::database::Database;
use super::node::Node;
use super::rooms::{self, Changes};

const RETRY_INTERVAL: Duration = Duration::from_secs(1);

/// It holds at most one change for each room.
#[derive(Default)]
pub struct RoomQueue {
    pub changes: Changes,
    /// The codes of the changes that are being written.
    pub in_progress: Vec<String>,
    /// The codes of rooms that another node has taken.
    pub lost: Vec<String>,
    pub is_closed: bool,
}

impl RoomQueue {
    pub fn is_empty(&self) -> bool {
        self.changes.is_empty() && self.in_progress.is_empty()
    }

    pub fn holds(&self, code: &str) -> bool {
        self.changes.contains_key(code) || self.in_progress.iter().any(|other| other == code)
    }
}

pub struct RoomWriter {
    pub database: Arc<Database>,
    pub node: Arc<Node>,
    pub queue: watch::Sender<RoomQueue>,
    pub counters: Counters,
}

impl RoomWriter {
    /// Ends once the queue is closed, and empty or refused.
    pub async fn run(self) {
        let mut queue = self.queue.subscribe();
        loop {
            drop(
                queue
                    .wait_for(|queue| !queue.changes.is_empty() || queue.is_closed)
                    .await,
            );
            let is_last = queue.borrow().is_closed;
            let is_written = self.write().await;
            if is_last {
                return;
            }
            if !is_written {
                self.counters.errors.inc();
                drop(timeout(RETRY_INTERVAL, queue.wait_for(|queue| queue.is_closed)).await);
            }
        }
    }

    async fn write(&self) -> bool {
        let mut changes = Changes::new();
        self.queue.send_modify(|queue| {
            changes = take(&mut queue.changes);
            queue.in_progress = changes.keys().cloned().collect();
        });
        let outcome = self
            .database
            .write(|pool| rooms::save(pool, self.node.id, &changes))
            .await;
        self.queue.send_modify(|queue| {
            queue.in_progress.clear();
            match &outcome {
                Ok(lost) => queue.lost.extend_from_slice(lost),
                Err(_) => {
                    changes.extend(take(&mut queue.changes));
                    queue.changes = changes;
                }
            }
        });
        if !self.queue.borrow().lost.is_empty() {
            self.node.news.notify_one();
        }
        outcome.is_ok()
    }
}
