//! Replay files: what a round looked like, beside the inputs that made it.
//!
//! A file's sections are a header, the inputs, and the track: a [`Scene`] for every second tick,
//! in chunks of a minute. Playback reads only the header and the track, so a replay still plays
//! after the rules change. [`Replay::verify`] is what runs the inputs under today's rules.

mod channels;
mod chunk;
pub mod container;
#[cfg(test)]
mod tests;

use std::ops::RangeInclusive;
use std::sync::Arc;

use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

use self::chunk::{Chunk, ChunkWriter, Sample};
pub use self::container::ReplayError;
use self::container::{Container, MAX_SECTION_BYTES};
use crate::codec;
use crate::game::{Board, InputLog, Recording, RuleSet, Setup};
use crate::maze::Maze;
use crate::protocol::MAX_NAME_CHARS;
use crate::scene::Scene;
use crate::tile_set::TileSet;
use crate::units::{MAX_SEATS, Seat, Side, TICK_RATE, Tick, seconds};

/// What the name of a replay file ends with, after the dot.
pub const EXTENSION: &str = "pacreplay";

const SAMPLE_TICKS: Tick = 2;
const CHUNK_SAMPLES: u32 = seconds(60) / SAMPLE_TICKS;

/// Of a longer round, the file holds this much.
const MAX_TICKS: Tick = seconds(24 * 3600);

const HEADER_SECTION: usize = 0;
const INPUTS_SECTION: usize = 1;
const FIRST_CHUNK_SECTION: usize = 2;

/// From `tick` on, a seat has this name and is or is not a built-in bot's.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct CastChange {
    pub tick: Tick,
    pub seat: Seat,
    pub name: String,
    pub bot: bool,
}

#[derive(Debug, Serialize, Deserialize)]
struct Header {
    /// Its name, which may be one that this release does not know.
    rules: String,
    maze: String,
    seats: u8,
    ghosts: u8,
    start: Tick,
    end: Tick,
    cast: Vec<CastChange>,
}

impl Header {
    fn sample_at(&self, tick: Tick) -> u32 {
        let elapsed = tick - self.start;
        // The last sample is at the end, however soon after the one before.
        if tick == self.end {
            elapsed.div_ceil(SAMPLE_TICKS)
        } else {
            elapsed / SAMPLE_TICKS
        }
    }

    fn is_sound(&self) -> bool {
        let is_castable = |change: &CastChange| {
            change.seat < self.seats && !change.name.contains(char::is_control)
        };
        (1..=MAX_SEATS).contains(&self.seats)
            && self
                .end
                .checked_sub(self.start)
                .is_some_and(|ticks| ticks <= MAX_TICKS)
            && self.end <= Tick::MAX - 60 * TICK_RATE
            && self.cast.iter().all(is_castable)
    }
}

/// Plays a round again and returns its file. `cast` is in the order of its ticks.
pub fn record(recording: &Recording, cast: &[CastChange]) -> Vec<u8> {
    let Recording { board, start, .. } = recording;
    let end = recording.end.min(start.saturating_add(MAX_TICKS));
    let header = Header {
        rules: board.setup.rules.to_string(),
        maze: board.maze.to_string(),
        seats: board.setup.seats,
        ghosts: board.starts.ghosts.len() as u8,
        start: *start,
        end,
        cast: cast.to_vec(),
    };
    let mut container = Container::default();
    container.push(&codec::encode(&header));
    container.push(&codec::encode(&(board.setup, &recording.inputs)));
    make_track(
        &Recording {
            end,
            ..recording.clone()
        },
        |chunk| container.push(&codec::encode(&chunk)),
    );
    container.to_file()
}

fn make_track(recording: &Recording, mut take: impl FnMut(Chunk)) {
    let board = &recording.board;
    let mut writer = ChunkWriter::new(&board.maze);
    recording.rerun(SAMPLE_TICKS, |state| {
        if u32::from(writer.samples()) == CHUNK_SAMPLES {
            take(std::mem::replace(&mut writer, ChunkWriter::new(&board.maze)).finish());
        }
        writer.push(Scene::of(board, state));
    });
    take(writer.finish());
}

/// An open replay. It holds the compressed file and at most two minutes of inflated track.
#[derive(Debug)]
pub struct Replay {
    container: Container,
    header: Header,
    maze: Arc<Maze>,
    /// By the parity of their index, as a tick between two chunks needs both.
    chunks: [Option<(usize, Chunk)>; 2],
}

impl Replay {
    pub fn open(file: Vec<u8>) -> Result<Replay, ReplayError> {
        let container = Container::open(&file)?;
        let header = decode(&container, HEADER_SECTION).filter(Header::is_sound);
        let mut header = header.ok_or(ReplayError::Damaged("its header makes no sense"))?;
        for change in &mut header.cast {
            change.name = change.name.chars().take(MAX_NAME_CHARS).collect();
        }
        let chunks = (header.sample_at(header.end) / CHUNK_SAMPLES) as usize + 1;
        if container.section_count() != FIRST_CHUNK_SECTION + chunks {
            return Err(ReplayError::Damaged("its track has the wrong length"));
        }
        let maze = header
            .maze
            .parse()
            .or(Err(ReplayError::Damaged("its maze cannot be played")))?;
        Ok(Replay {
            container,
            header,
            maze: Arc::new(maze),
            chunks: [None, None],
        })
    }

    pub fn ticks(&self) -> RangeInclusive<Tick> {
        self.header.start..=self.header.end
    }

    pub fn maze(&self) -> &Arc<Maze> {
        &self.maze
    }

    /// The rule set that it was played under, if this release has one of that name.
    pub fn rules(&self) -> Option<RuleSet> {
        self.header.rules.parse().ok()
    }

    /// Who holds each seat at `tick`, in the order of the seats. One never cast is left out.
    pub fn cast_at(&self, tick: Tick) -> impl Iterator<Item = &CastChange> {
        let mut holders = vec![None; self.header.seats.into()];
        for change in self
            .header
            .cast
            .iter()
            .filter(|change| change.tick <= tick.max(self.header.start))
        {
            holders[usize::from(change.seat)] = Some(change);
        }
        holders.into_iter().flatten()
    }

    /// What was to be seen at `tick`, or at the nearest end. Ticks may come in any order.
    pub fn scene_at(&mut self, tick: Tick) -> Result<Scene, ReplayError> {
        let tick = tick.clamp(self.header.start, self.header.end);
        let sample = self.header.sample_at(tick);
        let mut scene = self.sample(sample)?;
        if scene.tick < tick {
            let next = self.sample(sample + 1)?;
            let share = (tick - scene.tick) as f32 / (next.tick - scene.tick) as f32;
            scene.glide_toward(&next, share, self.maze.size());
            scene.tick = tick;
        }
        Ok(scene)
    }

    /// Runs the inputs under today's rules, checks the whole track, and returns the last scene.
    pub fn verify(&mut self) -> Result<Scene, ReplayError> {
        let Header {
            start,
            end,
            seats,
            ghosts,
            ..
        } = self.header;
        let (setup, inputs): (Setup, InputLog) =
            decode(&self.container, INPUTS_SECTION).ok_or(ReplayError::OtherRules)?;
        let board = Board::new(setup, self.maze.clone()).or(Err(ReplayError::OtherRules))?;
        if (Some(setup.rules), setup.seats, board.starts.ghosts.len())
            != (self.rules(), seats, ghosts.into())
        {
            return Err(ReplayError::OtherRules);
        }
        let (mut chunks, mut first_mismatch) = (0, None);
        make_track(
            &Recording {
                board: Arc::new(board),
                start,
                end,
                inputs,
            },
            |chunk| {
                if first_mismatch.is_none()
                    && decode(&self.container, FIRST_CHUNK_SECTION + chunks) != Some(chunk)
                {
                    first_mismatch = Some(ReplayError::Mismatch { minute: chunks + 1 });
                }
                chunks += 1;
            },
        );
        first_mismatch.map_or_else(|| self.scene_at(end), Err)
    }

    fn sample(&mut self, sample: u32) -> Result<Scene, ReplayError> {
        const DAMAGED: ReplayError = ReplayError::Damaged("its track makes no sense");
        let index = (sample / CHUNK_SAMPLES) as usize;
        let has_rivals = self
            .rules()
            .is_none_or(|rules| rules.rules().rivalry.is_some());
        let (_, chunk) = match &mut self.chunks[index % 2] {
            Some(held) if held.0 == index => held,
            slot => slot.insert((
                index,
                decode(&self.container, FIRST_CHUNK_SECTION + index).ok_or(DAMAGED)?,
            )),
        };
        let Header {
            seats,
            ghosts,
            start,
            end,
            ..
        } = self.header;
        let mut scene = channels::blank_scene(seats, ghosts, TileSet::new(self.maze.size()));
        if has_rivals {
            for (player, seat) in scene.players.iter_mut().zip(0..) {
                player.side = Side(seat);
            }
        }
        scene.tick = end.min(start + sample * SAMPLE_TICKS);
        chunk
            .read((sample % CHUNK_SAMPLES) as Sample, &self.maze, &mut scene)
            .ok_or(DAMAGED)?;
        channels::is_sound(&scene, &self.maze)
            .then_some(scene)
            .ok_or(DAMAGED)
    }
}

fn decode<T: DeserializeOwned>(container: &Container, section: usize) -> Option<T> {
    codec::decode_within::<T, MAX_SECTION_BYTES>(&container.section(section)?).ok()
}
