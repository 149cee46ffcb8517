//! A stretch of the track that stands alone, so that seeking inflates only one.
//!
//! A channel starts at zero and is a list of ramps: it holds still for some samples, then rises
//! evenly over some more. So one ramp is a corridor walked, a timer run down or a dot scored.
//! Food starts empty and is a list of tiles that flip. Like values are stored together, as they
//! compress better so.

use serde::{Deserialize, Serialize};

use super::channels::{Visitor, visit};
use super::container::VERSION;
use crate::maze::Maze;
use crate::scene::Scene;
use crate::tile_set::TileSet;
use crate::units::Tile;

/// A sample's place in its chunk.
pub type Sample = u16;

#[derive(Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Chunk {
    /// How many ramps each channel has, in the three lists that follow.
    ramp_counts: Vec<u16>,
    holds: Vec<Sample>,
    runs: Vec<Sample>,
    rises: Vec<i32>,
    /// For each flip, the samples since the one before, and its tile's offset from that one's.
    flip_waits: Vec<Sample>,
    flip_offsets: Vec<(u8, u8)>,
}

impl Chunk {
    /// Fills a blank scene with a sample. `None` if the chunk does not fit the scene or the maze.
    pub fn read(&self, sample: Sample, version: u32, maze: &Maze, scene: &mut Scene) -> Option<()> {
        let mut reader = Reader {
            chunk: self,
            sample,
            channel: 0,
            first_ramp: 0,
            fits: true,
        };
        visit(scene, version, &mut reader);
        let (mut at, mut tile) = (0, Tile::default());
        for (&wait, &(across, down)) in self.flip_waits.iter().zip(&self.flip_offsets) {
            at += u32::from(wait);
            if at > sample.into() {
                break;
            }
            tile = Tile::new(tile.x.wrapping_add(across), tile.y.wrapping_add(down));
            (maze.contains(tile) && maze.food().contains(tile)).then_some(())?;
            if !scene.food.insert(tile) {
                scene.food.remove(tile);
            }
        }
        reader.fits.then_some(())
    }
}

struct Reader<'a> {
    chunk: &'a Chunk,
    sample: Sample,
    channel: usize,
    first_ramp: usize,
    fits: bool,
}

impl Reader<'_> {
    fn next_value(&mut self) -> Option<i32> {
        let Chunk {
            ramp_counts,
            holds,
            runs,
            rises,
            ..
        } = self.chunk;
        let ramps = self.first_ramp..self.first_ramp + usize::from(*ramp_counts.get(self.channel)?);
        (self.channel, self.first_ramp) = (self.channel + 1, ramps.end);
        // The first ramp starts from a zero just before the first sample.
        let (mut value, mut samples_left) = (0_i32, i64::from(self.sample) + 1);
        for ramp in ramps {
            samples_left -= i64::from(*holds.get(ramp)?);
            let (run, rise) = (i64::from(*runs.get(ramp)?), *rises.get(ramp)?);
            if samples_left <= 0 {
                break;
            }
            if samples_left < run {
                let share = (2 * i64::from(rise) * samples_left + run).div_euclid(2 * run);
                return Some(value.wrapping_add(share as i32));
            }
            (value, samples_left) = (value.wrapping_add(rise), samples_left - run);
        }
        Some(value)
    }
}

impl Visitor for Reader<'_> {
    fn visit_value(&mut self, value: &mut i32, _tolerance: i32) {
        match self.next_value() {
            Some(stored) => *value = stored,
            None => self.fits = false,
        }
    }
}

/// Gathers scenes into a [`Chunk`].
pub struct ChunkWriter {
    chunk: Chunk,
    samples: Sample,
    /// Each channel's value in the latest sample, and the changes that led to it.
    values: Vec<i32>,
    histories: Vec<History>,
    channel: usize,
    food: TileSet,
    last_flip: (Sample, Tile),
}

struct History {
    tolerance: i32,
    changes: Vec<Change>,
}

#[derive(Clone, Copy)]
struct Change {
    sample: Sample,
    by: i32,
}

impl ChunkWriter {
    pub fn new(maze: &Maze) -> Self {
        Self {
            chunk: Chunk::default(),
            samples: 0,
            values: Vec::new(),
            histories: Vec::new(),
            channel: 0,
            food: TileSet::new(maze.size()),
            last_flip: (0, Tile::default()),
        }
    }

    pub fn samples(&self) -> Sample {
        self.samples
    }

    pub fn push(&mut self, mut scene: Scene) {
        self.channel = 0;
        visit(&mut scene, VERSION, self);
        if scene.food != self.food {
            for tile in scene.food.differences(&self.food) {
                let (sample, last) = std::mem::replace(&mut self.last_flip, (self.samples, tile));
                self.chunk.flip_waits.push(self.samples - sample);
                self.chunk
                    .flip_offsets
                    .push((tile.x.wrapping_sub(last.x), tile.y.wrapping_sub(last.y)));
            }
            self.food = scene.food;
        }
        self.samples += 1;
    }

    pub fn finish(self) -> Chunk {
        let mut chunk = self.chunk;
        for History { tolerance, changes } in &self.histories {
            let (mut rest, mut next_sample, mut count) = (changes.as_slice(), 0, 0);
            while let [first, ..] = rest {
                let (run, rise) = longest_ramp(rest, *tolerance);
                chunk.holds.push(first.sample - next_sample);
                chunk.runs.push(run);
                chunk.rises.push(rise);
                (rest, next_sample, count) = (&rest[run.into()..], first.sample + run, count + 1);
            }
            chunk.ramp_counts.push(count);
        }
        chunk
    }

    #[inline(never)]
    fn note(&mut self, value: i32, tolerance: i32) {
        if self.channel == self.values.len() {
            self.values.push(0);
            self.histories.push(History {
                tolerance,
                changes: Vec::new(),
            });
        }
        let by = value.wrapping_sub(std::mem::replace(&mut self.values[self.channel], value));
        if by != 0 {
            self.histories[self.channel].changes.push(Change {
                sample: self.samples,
                by,
            });
        }
    }
}

impl Visitor for ChunkWriter {
    #[inline]
    fn visit_value(&mut self, value: &mut i32, tolerance: i32) {
        if self.values.get(self.channel) != Some(value) {
            self.note(*value, tolerance);
        }
        self.channel += 1;
    }
}

/// The run and rise of a straight line that ends on a change and passes near all those before it.
fn longest_ramp(changes: &[Change], tolerance: i32) -> (Sample, i32) {
    let (mut run, mut rise) = (0, 0_i32);
    let (mut least_slope, mut most_slope) = (f64::MIN, f64::MAX);
    for change in changes {
        let Some(total) = rise.checked_add(change.by) else {
            break;
        };
        let slope_to = |offset: i32| (f64::from(total) + f64::from(offset)) / f64::from(run + 1);
        if change.sample != changes[0].sample + run
            || !(least_slope..=most_slope).contains(&slope_to(0))
        {
            break;
        }
        least_slope = least_slope.max(slope_to(-tolerance));
        most_slope = most_slope.min(slope_to(tolerance));
        (run, rise) = (run + 1, total);
    }
    (run, rise)
}
