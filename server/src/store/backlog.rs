//! The rounds that wait to be stored: ranked ones first, within a bound on memory.

use std::collections::{HashSet, VecDeque};
use std::time::Instant;

use crate::room::RoundRecord;

/// Holds some ten thousand rounds of four seats.
const MAX_BYTES: usize = 128 << 20;

#[derive(Default)]
pub struct Backlog {
    ranked: VecDeque<RoundRecord>,
    others: VecDeque<RoundRecord>,
    bytes: usize,
    /// The replay ids of these rounds, and of those that are being written.
    pub unwritten: HashSet<String>,
    pub closed_at: Option<Instant>,
}

impl Backlog {
    /// Adds a round, and returns how many it dropped to make space, unranked ones first.
    pub fn push(&mut self, round: RoundRecord) -> u64 {
        self.bytes += weight(&round);
        self.unwritten.insert(round.replay_id.clone());
        let queue = if round.scores.is_empty() {
            &mut self.others
        } else {
            &mut self.ranked
        };
        queue.push_back(round);
        let mut dropped = 0;
        while self.bytes > MAX_BYTES
            && let Some(round) = self.others.pop_back().or_else(|| self.ranked.pop_back())
        {
            self.bytes -= weight(&round);
            self.unwritten.remove(&round.replay_id);
            dropped += 1;
        }
        dropped
    }

    pub fn pop(&mut self) -> Option<RoundRecord> {
        let round = self
            .ranked
            .pop_front()
            .or_else(|| self.others.pop_front())?;
        self.bytes -= weight(&round);
        Some(round)
    }

    pub fn is_empty(&self) -> bool {
        self.ranked.is_empty() && self.others.is_empty()
    }
}

/// Roughly the memory that a round holds.
fn weight(round: &RoundRecord) -> usize {
    const BYTES_PER_TILE: usize = 8;
    const BYTES_PER_NAME: usize = 96;
    round.recording.inputs.size_bytes()
        + round.recording.board.maze.size().area() * BYTES_PER_TILE
        + (round.cast.len() + round.scores.len()) * BYTES_PER_NAME
}
