//! Which of a round's scores go to a table, and when.
//!
//! A person's score is handed over as soon as they stop steering, so that no crash can lose it, and
//! again whenever that must be corrected. A private room's go only by each person's choice.

use pacarena_shared::protocol::Ranked;
use pacarena_shared::settings::Table;
use pacarena_shared::standing::{PersonId, Standing};

use super::people::People;
use super::record::RoundRecord;
use super::round::Round;
use super::spec::RoomSpec;

/// How far a round has got.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Stage {
    Running,
    /// It has been played to its end on this tick, and so has a replay whatever its scores.
    JustEnded,
    /// It is over, or is being cut short.
    Stopped,
}

/// The table that a round counts for, or the code of why it counts for none.
fn table_of(spec: &RoomSpec, round: &Round) -> Result<Table, String> {
    let recorder = round.recorder.as_ref();
    if recorder.is_some_and(|recorder| recorder.notes.pace_was_changed) {
        return Err("pace".to_owned());
    }
    if round.standings.has_handicaps() {
        return Err("handicap".to_owned());
    }
    spec.settings.table().map_err(|cause| cause.to_string())
}

fn enters_everyone(spec: &RoomSpec) -> bool {
    spec.kind.is_public() || spec.ranks_private
}

pub(super) fn ranked(spec: &RoomSpec, round: &Round) -> Ranked {
    match table_of(spec, round) {
        Ok(_) if enters_everyone(spec) => Ranked::Yes,
        Ok(_) => Ranked::IfChosen,
        Err(cause) => Ranked::No(cause),
    }
}

pub(super) struct Scoring<'a> {
    pub spec: &'a RoomSpec,
    pub people: &'a People,
    pub round: &'a mut Round,
    pub records: &'a mut Vec<RoundRecord>,
}

impl Scoring<'_> {
    /// Only those in the standings are remembered, which bounds how many.
    pub fn note_stopped(self, people: Vec<PersonId>) {
        let players: Vec<_> = self
            .round
            .table()
            .iter()
            .filter_map(|row| row.person)
            .collect();
        if let Some(recorder) = &mut self.round.recorder {
            let was_stopped =
                |id: &PersonId| people.contains(id) || recorder.notes.stopped.contains(id);
            recorder.notes.stopped = players.into_iter().filter(was_stopped).collect();
        }
    }

    pub fn note_pace_changed(self) {
        if !self.round.is_over()
            && let Some(recorder) = &mut self.round.recorder
        {
            recorder.notes.pace_was_changed = true;
            self.hand_over(Stage::Running);
        }
    }

    /// Hands over whatever differs from the last time. Returns the id of the round's replay.
    pub fn hand_over(self, stage: Stage) -> Option<String> {
        let (standings, table) = (self.round.table(), table_of(self.spec, self.round).ok());
        let is_counted = table.is_some() && self.round.has_begun();
        let recorder = self.round.recorder.as_mut()?;
        let enters_everyone = enters_everyone(self.spec);
        let is_entered = |row: &&Standing| {
            let person = row.person.and_then(|id| self.people.get(id));
            let is_wanted = enters_everyone || person.is_some_and(|person| person.enters_score);
            let has_stopped = row
                .person
                .is_some_and(|id| recorder.notes.stopped.contains(&id));
            is_counted && row.score > 0 && is_wanted && (has_stopped || stage != Stage::Running)
        };
        let scores: Vec<Standing> = standings.iter().filter(is_entered).cloned().collect();
        let has_changed = scores != recorder.notes.entered;
        if stage == Stage::JustEnded && !(has_changed && enters_everyone) {
            self.records.push(recorder.record(standings.clone()));
        }
        if has_changed {
            recorder.notes.entered.clone_from(&scores);
            let record = if enters_everyone {
                recorder.record(standings)
            } else {
                recorder.masked_record(standings, &scores)
            };
            self.records.push(RoundRecord {
                table,
                scores,
                ..record
            });
        }
        Some(recorder.notes.replay_id.clone())
    }
}
