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
    /// Their ids, in order.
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
        if self.remove(&id).is_none() {
            let queue = if round.scores.is_empty() {
                &mut self.others
            } else {
                &mut self.ranked
            };
            queue.push_back(id.clone());
        }
        self.bytes += weight(&round);
        self.rounds.insert(id, round);
        let mut dropped = 0;
        while self.bytes > MAX_BYTES
            && let Some(id) = self.others.pop_back().or_else(|| self.ranked.pop_back())
        {
            self.remove(&id);
            dropped += 1;
        }
        dropped
    }

    /// Takes the next round to be written.
    pub fn pop(&mut self) -> Option<RoundRecord> {
        let id = self
            .ranked
            .pop_front()
            .or_else(|| self.others.pop_front())?;
        self.in_progress.push(id.clone());
        self.remove(&id)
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

#[cfg(test)]
mod tests {
    use std::sync::Arc;

    use pacarena_shared::game::{Recording, RuleSet};
    use pacarena_shared::settings::Settings;

    use super::*;

    #[test]
    fn a_round_waits_once_in_its_latest_form_and_the_newest_is_dropped_past_the_bound() {
        let board = Arc::new(Settings::new(RuleSet::Party).board(1, false).unwrap());
        let record = |id: usize, start| RoundRecord {
            replay_id: id.to_string(),
            recording: Recording::new(board.clone(), start),
            cast: Vec::new(),
            standings: Vec::new(),
            table: None,
            scores: Vec::new(),
        };
        let (mut backlog, fitting) = (Backlog::default(), MAX_BYTES / weight(&record(0, 0)));
        let dropped: u64 = (0..fitting + 3).map(|id| backlog.push(record(id, 0))).sum();
        assert_eq!(
            (dropped, backlog.push(record(0, 7)), backlog.len()),
            (3, 0, fitting)
        );
        assert!(!backlog.holds(&fitting.to_string()));
        assert_eq!(backlog.pop().unwrap().recording.start, 7);
        assert!(backlog.holds("0"), "until it is written");
    }
}
