//! A room as bytes, for a restart or a move to another node. They hold no usable token.
//!
//! The first line is JSON, and every later release reads it. The round in progress follows in
//! bincode, and is taken up only under the same rules.

use std::sync::Arc;

use pacarena_shared::codec;
use pacarena_shared::game::{Board, InputLog, Recording, Setup, State, TimedInput};
use pacarena_shared::netcode::Timeline;
use pacarena_shared::protocol::BINARY_VERSION;
use pacarena_shared::standing::Standing;
use pacarena_shared::units::Tick;
use rand::rngs::StdRng;
use serde::{Deserialize, Serialize};

use super::host::Host;
use super::limits;
use super::people::People;
use super::person::Presence;
use super::record::{Notes, Recorder};
use super::round::{Round, RoundNews};
use super::seats::Seats;
use super::spec::RoomSpec;
use super::standings::Standings;
use super::state::RoomState;
use super::time::RoomTime;

const FORMAT_VERSION: u32 = 1;

/// A round is mostly its inputs, and the limit counts their decoded width.
const MOST_ROUND_BYTES: usize = 2 * limits::INPUT_LOG_BYTES;

/// How much of a room is saved.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Keep {
    /// Its settings, people, host and wins. The round starts again.
    People,
    /// All that, and the round from its tick.
    Round,
}

/// Why saved bytes give no room.
#[derive(Debug, thiserror::Error)]
pub enum SavedRoomError {
    #[error("the saved room has format version {0}; this release reads version {FORMAT_VERSION}")]
    UnknownVersion(u32),
    #[error("the saved room is damaged: {0}")]
    Damaged(#[from] serde_json::Error),
}

#[derive(Serialize, Deserialize)]
struct Header<S, P, T> {
    version: u32,
    /// That of the round which follows.
    rules_version: u32,
    saved_at: RoomTime,
    spec: S,
    people: P,
    seats: T,
    host: Host,
    link_key: Option<String>,
    round_number: u64,
    warmup: bool,
    last_replay: Option<String>,
}

#[derive(Serialize, Deserialize)]
struct SavedRound {
    setup: Setup,
    maze: String,
    state: State,
    upcoming: Vec<TimedInput>,
    standings: Standings,
    results: Vec<Standing>,
    recorded_ticks: (Tick, Tick),
    inputs: InputLog,
    notes: Notes,
}

/// A room that has been read, and has yet to be opened.
pub struct SavedRoom {
    header: Header<RoomSpec, People, Seats>,
    round: Option<Round>,
}

pub(super) fn save(room: &RoomState, now: RoomTime, keep: Keep) -> Vec<u8> {
    let header = Header {
        version: FORMAT_VERSION,
        rules_version: BINARY_VERSION,
        saved_at: now,
        spec: &room.spec,
        people: &room.people,
        seats: &room.seats,
        host: room.host,
        link_key: room.link_key.clone(),
        round_number: room.round_number,
        warmup: room.round.is_warmup(),
        last_replay: room.last_replay.clone(),
    };
    let mut bytes = serde_json::to_vec(&header).expect("plain data always encodes");
    bytes.push(b'\n');
    if keep == Keep::Round
        && let Some(round) = SavedRound::of(&room.round)
    {
        bytes.extend(codec::encode(&round));
    }
    bytes
}

impl SavedRoom {
    pub fn from_bytes(bytes: &[u8]) -> Result<SavedRoom, SavedRoomError> {
        #[derive(Deserialize)]
        struct Versioned {
            version: u32,
        }
        let mut parts = bytes.splitn(2, |&byte| byte == b'\n');
        let (json, rest) = (parts.next().unwrap_or_default(), parts.next());
        match serde_json::from_slice(json)? {
            Versioned {
                version: FORMAT_VERSION,
            } => {}
            Versioned { version } => return Err(SavedRoomError::UnknownVersion(version)),
        }
        let header: Header<RoomSpec, People, Seats> = serde_json::from_slice(json)?;
        let round = rest
            .filter(|_| header.rules_version == BINARY_VERSION)
            .and_then(|rest| codec::decode_within::<SavedRound, MOST_ROUND_BYTES>(rest).ok())
            .and_then(SavedRound::into_round);
        Ok(SavedRoom { header, round })
    }

    pub fn spec(&self) -> &RoomSpec {
        &self.header.spec
    }

    /// The room, with everybody in it away since this moment, which is its time 0.
    pub(super) fn into_state(self, mut generator: StdRng) -> RoomState {
        let Header {
            saved_at,
            spec,
            mut people,
            seats,
            host,
            link_key,
            round_number,
            warmup,
            last_replay,
            ..
        } = self.header;
        let now = RoomTime::default();
        for person in people.iter_mut() {
            match &mut person.presence {
                Presence::Present(_) | Presence::Away { .. } => {
                    person.presence = Presence::Away { since: now }
                }
                Presence::Removed { until: Some(end) } => {
                    *end = RoomTime(end.0.saturating_sub(saved_at.0))
                }
                Presence::Removed { until: None } | Presence::Left => {}
            }
        }
        let is_restored = people.belonging().next().is_some();
        let fresh = || Round::new(&spec.settings, round_number, warmup, 0, &mut generator);
        let round = self.round.unwrap_or_else(fresh);
        RoomState {
            link_key,
            round_number,
            last_replay,
            is_restored,
            ..RoomState::from_parts(spec, people, seats, host, round, generator)
        }
    }
}

impl SavedRound {
    /// A warm-up is not worth keeping.
    fn of(round: &Round) -> Option<SavedRound> {
        let Recorder { recording, notes } = round.recorder.as_ref()?;
        Some(SavedRound {
            setup: round.board().setup,
            maze: round.board().maze.to_string(),
            state: round.state().clone(),
            upcoming: round.timeline.upcoming().cloned().collect(),
            standings: round.standings.clone(),
            results: round.results.clone(),
            recorded_ticks: (recording.start, recording.end),
            inputs: recording.inputs.clone(),
            notes: notes.clone(),
        })
    }

    fn into_round(self) -> Option<Round> {
        let board = Board::new(self.setup, Arc::new(self.maze.parse().ok()?)).ok();
        let board = Arc::new(board.filter(|board| self.state.fits(board))?);
        let mut timeline = Timeline::new(board.clone(), self.state);
        for timed in self.upcoming {
            timeline.schedule(timed);
        }
        let (start, end) = self.recorded_ticks;
        let recording = Recording {
            board,
            start,
            end,
            inputs: self.inputs,
        };
        Some(Round {
            timeline,
            standings: self.standings,
            results: self.results,
            recorder: Some(Recorder {
                recording,
                notes: self.notes,
            }),
            news: RoundNews::default(),
        })
    }
}
