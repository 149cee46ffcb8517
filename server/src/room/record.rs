//! What is kept of a scored round: its replay, and its rows in a score table.

use std::sync::Arc;

use pacarena_shared::game::{Board, Recording};
use pacarena_shared::replay::CastChange;
use pacarena_shared::settings::Table;
use pacarena_shared::standing::{PersonId, Standing};
use pacarena_shared::units::{Seat, Tick};
use rand::CryptoRng;
use serde::{Deserialize, Serialize};

use super::standings::Occupant;
use super::token::new_token;

/// A bound on what a round remembers of people coming, going and renaming themselves.
const MOST_CAST_CHANGES: usize = 1024;

/// Stands for those in a private room who did not choose to be seen.
const MASKED_NAME: &str = "Guest";

/// A round so far. It replaces whatever is stored under its id, scores included.
#[derive(Clone, Debug)]
pub struct RoundRecord {
    pub replay_id: String,
    pub recording: Recording,
    pub cast: Vec<CastChange>,
    pub standings: Vec<Standing>,
    /// The table that `scores` belong in.
    pub table: Option<Table>,
    pub scores: Vec<Standing>,
}

/// Gathers a round's record as it is played.
pub(super) struct Recorder {
    pub recording: Recording,
    pub notes: Notes,
}

#[derive(Clone, Serialize, Deserialize)]
pub(super) struct Notes {
    /// The id that those in the room are told.
    pub replay_id: String,
    /// The id of the masked copy that a private room's scores link to.
    masked_id: String,
    cast: Vec<(CastChange, Option<PersonId>)>,
    /// People whose score has been due since they stopped steering, even if they came back.
    pub stopped: Vec<PersonId>,
    /// The scores that were last handed over.
    pub entered: Vec<Standing>,
    pub pace_was_changed: bool,
}

impl Recorder {
    pub fn new(board: Arc<Board>, tick: Tick, generator: &mut impl CryptoRng) -> Recorder {
        Recorder {
            recording: Recording::new(board, tick),
            notes: Notes {
                replay_id: new_token(generator),
                masked_id: new_token(generator),
                cast: Vec::new(),
                stopped: Vec::new(),
                entered: Vec::new(),
                pace_was_changed: false,
            },
        }
    }

    pub fn note_cast(&mut self, tick: Tick, seat: Seat, occupant: &Occupant) {
        let person = occupant.entrant.person();
        let change = CastChange {
            tick,
            seat,
            name: occupant.name.clone(),
            bot: person.is_none() || occupant.is_away,
        };
        let cast = &mut self.notes.cast;
        // Past the bound a seat's latest change gives way, so that the replay still ends truly.
        if cast.len() >= MOST_CAST_CHANGES
            && let Some(latest) = cast.iter().rposition(|(old, _)| old.seat == seat)
        {
            cast.remove(latest);
        }
        cast.push((change, person));
    }

    /// The round as those in the room saw it, with no scores to enter.
    pub fn record(&self, standings: Vec<Standing>) -> RoundRecord {
        RoundRecord {
            replay_id: self.notes.replay_id.clone(),
            recording: self.recording.clone(),
            cast: self
                .notes
                .cast
                .iter()
                .map(|(change, _)| change.clone())
                .collect(),
            standings,
            table: None,
            scores: Vec::new(),
        }
    }

    /// The same under another id, naming only the people of `shown`.
    pub fn masked_record(&self, standings: Vec<Standing>, shown: &[Standing]) -> RoundRecord {
        let mask = |name: &mut String, person: Option<PersonId>| {
            if person.is_some() && shown.iter().all(|row| row.person != person) {
                *name = MASKED_NAME.to_owned();
            }
        };
        let mut record = self.record(standings);
        record.replay_id.clone_from(&self.notes.masked_id);
        for (change, (_, person)) in record.cast.iter_mut().zip(&self.notes.cast) {
            mask(&mut change.name, *person);
        }
        for row in &mut record.standings {
            mask(&mut row.name, row.person);
        }
        record
    }
}
