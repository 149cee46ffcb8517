//! The rounds that wait to be stored: ranked ones first, within a bound on memory.

use std::collections::VecDeque;
use std::time::{Duration, Instant};

use parking_lot::{Condvar, Mutex};

/// Holds some ten thousand rounds of four seats.
const MAX_BYTES: usize = 128 << 20;

pub struct Backlog<T> {
    queues: Mutex<Queues<T>>,
    changed: Condvar,
}

struct Queues<T> {
    ranked: VecDeque<(T, usize)>,
    others: VecDeque<(T, usize)>,
    bytes: usize,
    closed_at: Option<Instant>,
}

impl<T> Backlog<T> {
    pub fn new() -> Self {
        let queues = Queues {
            ranked: VecDeque::new(),
            others: VecDeque::new(),
            bytes: 0,
            closed_at: None,
        };
        Self {
            queues: Mutex::new(queues),
            changed: Condvar::new(),
        }
    }

    /// Adds a round that holds `bytes`, and returns those that no longer fit, unranked ones first.
    pub fn push(&self, round: T, bytes: usize, ranked: bool) -> Vec<T> {
        let queues = &mut *self.queues.lock();
        let queue = if ranked {
            &mut queues.ranked
        } else {
            &mut queues.others
        };
        queue.push_back((round, bytes));
        queues.bytes += bytes;
        let mut shed = Vec::new();
        while queues.bytes > MAX_BYTES
            && let Some((round, bytes)) = queues
                .others
                .pop_back()
                .or_else(|| queues.ranked.pop_back())
        {
            queues.bytes -= bytes;
            shed.push(round);
        }
        self.changed.notify_one();
        shed
    }

    pub fn pop(&self) -> Option<T> {
        let queues = &mut *self.queues.lock();
        let (round, bytes) = queues
            .ranked
            .pop_front()
            .or_else(|| queues.others.pop_front())?;
        queues.bytes -= bytes;
        Some(round)
    }

    /// Waits up to `patience` for a round. Returns false once closed and empty.
    pub fn wait(&self, patience: Duration) -> bool {
        let is_empty = |queues: &Queues<T>| queues.ranked.is_empty() && queues.others.is_empty();
        let mut queues = self.queues.lock();
        let is_idle = |queues: &mut Queues<T>| is_empty(queues) && queues.closed_at.is_none();
        self.changed.wait_while_for(&mut queues, is_idle, patience);
        !is_empty(&queues) || queues.closed_at.is_none()
    }

    pub fn close(&self) {
        self.queues.lock().closed_at = Some(Instant::now());
        self.changed.notify_one();
    }

    pub fn closed_for(&self) -> Duration {
        self.queues
            .lock()
            .closed_at
            .map_or(Duration::ZERO, |moment| moment.elapsed())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn ranked_rounds_leave_first_and_are_shed_last() {
        let backlog = Backlog::new();
        let third = MAX_BYTES / 3;
        assert!(backlog.push("old", third, false).is_empty());
        assert!(backlog.push("new", third, false).is_empty());
        assert!(backlog.push("first", third, true).is_empty());
        assert_eq!(backlog.push("second", third, true), ["new"]);
        backlog.close();
        assert!(backlog.wait(Duration::MAX));
        let order: Vec<_> = std::iter::from_fn(|| backlog.pop()).collect();
        assert_eq!(order, ["first", "second", "old"]);
        assert!(!backlog.wait(Duration::MAX));
    }
}
