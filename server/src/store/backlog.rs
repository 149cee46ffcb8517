//! The rounds that wait to be stored: ranked ones first, within a bound on memory.

use std::collections::{HashMap, VecDeque};
use std::time::Instant;

use crate::room::RoundRecord;

/// Holds some ten thousand rounds of four seats.
const MAX_BYTES: usize = 128 << 20;

#[derive(Default)]
pub struct Backlog {
    /// By replay id: a later record of a round takes the place of the one that waits.
    rounds: HashMap<String, RoundRecord>,
    /// Ids in their order. One whose record has gone is passed over.
    ranked: VecDeque<String>,
    others: VecDeque<String>,
    bytes: usize,
    /// The ids of the rounds that are being written.
    pub in_progress: Vec<String>,
    pub closed_at: Option<Instant>,
}

impl Backlog {
    /// Adds a round, and returns how many it dropped to make space, unranked ones first.
    pub fn push(&mut self, round: RoundRecord) -> u64 {
        let id = round.replay_id.clone();
        let queue = if round.scores.is_empty() {
            &mut self.others
        } else {
            &mut self.ranked
        };
        queue.push_back(id.clone());
        self.remove(&id);
        self.bytes += weight(&round);
        self.rounds.insert(id, round);
        let mut dropped = 0;
        while self.bytes > MAX_BYTES
            && let Some(id) = self.others.pop_back().or_else(|| self.ranked.pop_back())
        {
            dropped += u64::from(self.remove(&id).is_some());
        }
        dropped
    }

    /// Takes the next round to be written.
    pub fn pop(&mut self) -> Option<RoundRecord> {
        loop {
            let id = self
                .ranked
                .pop_front()
                .or_else(|| self.others.pop_front())?;
            if let Some(round) = self.remove(&id) {
                self.in_progress.push(id);
                return Some(round);
            }
        }
    }

    pub fn len(&self) -> usize {
        self.rounds.len() + self.in_progress.len()
    }

    pub fn holds(&self, id: &str) -> bool {
        self.rounds.contains_key(id) || self.in_progress.iter().any(|other| other == id)
    }

    fn remove(&mut self, id: &str) -> Option<RoundRecord> {
        self.rounds
            .remove(id)
            .inspect(|round| self.bytes -= weight(round))
    }
}

/// Roughly the memory that a round holds.
fn weight(round: &RoundRecord) -> usize {
    const BYTES_PER_TILE: usize = 8;
    const BYTES_PER_NAME: usize = 96;
    round.recording.inputs.size_bytes()
        + round.recording.board.maze.size().area() * BYTES_PER_TILE
        + (round.cast.len() + round.standings.len()) * BYTES_PER_NAME
}
