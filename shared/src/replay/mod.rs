//! Replay files: what a round looked like, beside the inputs that made it.
//!
//! A file's sections are a header, the inputs, and the track: a [`Scene`] for every second tick,
//! in chunks of a minute. Playback reads only the header and the track, so a replay still plays
//! after the rules change. [`Replay::verify`] is what runs the inputs under today's rules.

mod channels;
mod chunk;
pub mod container;
mod header;
#[cfg(test)]
mod tests;

use std::ops::RangeInclusive;
use std::sync::Arc;

use serde::de::DeserializeOwned;

use self::chunk::{Chunk, ChunkWriter, Sample};
pub use self::container::ReplayError;
use self::container::{Container, MAX_SECTION_BYTES};
pub use self::header::CastChange;
use self::header::{CHUNK_SAMPLES, Header, MAX_TICKS, Results, SAMPLE_TICKS};
use crate::codec;
use crate::game::{Board, InputLog, RULES_VERSION, Recording, RuleSet, Setup};
use crate::maze::Maze;
use crate::protocol::MAX_NAME_CHARS;
use crate::scene::Scene;
use crate::standing::{PersonId, Standing};
use crate::tile_set::TileSet;
use crate::units::{Seat, Side, Tick};

/// What the name of a replay file ends with, after the dot.
pub const EXTENSION: &str = "pacreplay";

const HEADER_SECTION: usize = 0;
const INPUTS_SECTION: usize = 1;
const FIRST_CHUNK_SECTION: usize = 2;

const DAMAGED_INPUTS: ReplayError = ReplayError::Damaged("its inputs make no sense");

/// What checking a replay found.
#[derive(Clone, Debug, PartialEq)]
pub struct Verdict {
    /// The last.
    pub scene: Scene,
    /// Whether its inputs were run again. Those made under other rules cannot be.
    pub rerun: bool,
}

/// Plays a round again and returns its file. `cast` is in the order of its ticks. `standings` may
/// be empty if no seat changed hands.
pub fn record(recording: &Recording, cast: &[CastChange], standings: &[Standing]) -> Vec<u8> {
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
    let results = Results {
        rules_version: RULES_VERSION,
        standings: standings.iter().map(Into::into).collect(),
    };
    container.push(&codec::encode(&(header, results)));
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
    results: Results,
    maze: Arc<Maze>,
    /// By the parity of their index, as a tick between two chunks needs both.
    chunks: [Option<(usize, Chunk)>; 2],
}

impl Replay {
    pub fn open(file: Vec<u8>) -> Result<Replay, ReplayError> {
        let container = Container::open(&file)?;
        let first_section = match container.version {
            1 => decode(&container, HEADER_SECTION).map(|header| (header, Results::default())),
            _ => decode::<(Header, Results)>(&container, HEADER_SECTION),
        };
        let sound = first_section.filter(|(header, results)| header.is_sound(results));
        let (mut header, mut results) =
            sound.ok_or(ReplayError::Damaged("its header makes no sense"))?;
        for name in names_mut(&mut header, &mut results) {
            *name = name.chars().take(MAX_NAME_CHARS).collect();
        }
        let chunks = (header.sample_at(header.end) / CHUNK_SAMPLES) as usize + 1;
        if container.section_count() != FIRST_CHUNK_SECTION + chunks {
            return Err(ReplayError::Damaged("its track has the wrong length"));
        }
        let maze = Maze::from_stored(&header.maze, container.version > 1)
            .ok_or(ReplayError::Damaged("its maze cannot be played"))?;
        Ok(Replay {
            container,
            header,
            results,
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

    /// The round's results, best first. Where none were stored, they are those of the last scene.
    pub fn standings(&mut self) -> Result<Vec<Standing>, ReplayError> {
        if !self.results.standings.is_empty() {
            return Ok(self.results.standings.iter().map(Standing::from).collect());
        }
        let scene = self.scene_at(self.header.end)?;
        let cast: Vec<&CastChange> = self.cast_at(scene.tick).collect();
        let standing = |seat: Seat| {
            let player = &scene.players[usize::from(seat)];
            let holder = cast.iter().find(|holder| holder.seat == seat);
            Standing {
                name: holder.map(|holder| holder.name.clone()).unwrap_or_default(),
                person: holder
                    .filter(|holder| !holder.bot)
                    .map(|_| PersonId(seat.into())),
                seat,
                score: player.score,
                tally: player.tally,
                contender: player.lives > 0,
                won: scene.winners.contains(&seat),
                left: false,
                wins: 0,
                last_tick: scene.tick,
            }
        };
        Ok(scene.ranking().seats().map(standing).collect())
    }

    /// The same file with a person's name replaced, in whatever case it is written. None if no
    /// person in it has that name.
    pub fn renamed(&self, from: &str, to: &str) -> Option<Vec<u8>> {
        let (mut header, mut results) = (self.header.clone(), self.results.clone());
        let from = from.to_lowercase();
        let is_named = |name: &str| name.to_lowercase() == from;
        // While a bot stands in for a person, the cast has it under that person's name.
        let names = names_mut(&mut header, &mut results).filter(|name| is_named(name));
        names.for_each(|name| to.clone_into(name));
        let in_cast = self
            .header
            .cast
            .iter()
            .any(|change| !change.bot && is_named(&change.name));
        let mut standings = self.results.standings.iter();
        let in_standings =
            standings.any(|standing| standing.person.is_some() && is_named(&standing.name));
        (in_cast || in_standings).then(|| {
            let section = match self.container.version {
                1 => codec::encode(&header),
                _ => codec::encode(&(header, results)),
            };
            let mut container = self.container.clone();
            container.replace(HEADER_SECTION, &section);
            container.to_file()
        })
    }

    /// Checks that the track is whole and, if the rules are still the same, that the inputs give it.
    pub fn verify(&mut self) -> Result<Verdict, ReplayError> {
        let rerun = self.results.rules_version == RULES_VERSION;
        if rerun {
            self.rerun()?;
        } else {
            self.container
                .section(INPUTS_SECTION)
                .ok_or(DAMAGED_INPUTS)?;
            // Reading a chunk's last sample goes through all of its channels and food.
            for last in (CHUNK_SAMPLES - 1..self.header.sample_at(self.header.end))
                .step_by(CHUNK_SAMPLES as usize)
            {
                self.sample(last)?;
            }
        }
        let scene = self.scene_at(self.header.end)?;
        Ok(Verdict { scene, rerun })
    }

    fn rerun(&self) -> Result<(), ReplayError> {
        let Header {
            start,
            end,
            seats,
            ghosts,
            ..
        } = self.header;
        let (setup, inputs): (Setup, InputLog) =
            decode(&self.container, INPUTS_SECTION).ok_or(DAMAGED_INPUTS)?;
        let board = Board::new(setup, self.maze.clone()).or(Err(DAMAGED_INPUTS))?;
        if (Some(setup.rules), setup.seats, board.starts.ghosts.len())
            != (self.rules(), seats, ghosts.into())
        {
            return Err(DAMAGED_INPUTS);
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
        first_mismatch.map_or(Ok(()), Err)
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
        // Version 1 stored no sides, and had no teams.
        if has_rivals {
            for (player, seat) in scene.players.iter_mut().zip(0..) {
                player.side = Side(seat);
            }
        }
        scene.tick = end.min(start + sample * SAMPLE_TICKS);
        chunk
            .read(
                (sample % CHUNK_SAMPLES) as Sample,
                self.container.version,
                &self.maze,
                &mut scene,
            )
            .ok_or(DAMAGED)?;
        channels::is_sound(&scene, &self.maze)
            .then_some(scene)
            .ok_or(DAMAGED)
    }
}

fn names_mut<'a>(
    header: &'a mut Header,
    results: &'a mut Results,
) -> impl Iterator<Item = &'a mut String> {
    let cast = header.cast.iter_mut().map(|change| &mut change.name);
    cast.chain(
        results
            .standings
            .iter_mut()
            .map(|standing| &mut standing.name),
    )
}

fn decode<T: DeserializeOwned>(container: &Container, section: usize) -> Option<T> {
    codec::decode_within::<T, MAX_SECTION_BYTES>(&container.section(section)?).ok()
}
