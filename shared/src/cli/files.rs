//! Reads the mazes and replays that people name, up to a size.

use std::fs::File;
use std::io::Read;
use std::path::Path;
use std::sync::Arc;

use anyhow::{Context, Result, ensure};

use crate::maze::{Maze, MazeSource, SpecError};
use crate::replay::container::MAX_FILE_BYTES;

/// The ways to name a maze, for help and for errors.
pub const MAZE_FORMS: &str = "standard, prim[:WxH], symmetric[:WxH] or a file's path";

/// Far more than the largest maze takes in any encoding.
const LARGEST_MAZE_FILE_BYTES: u64 = 1 << 20;

/// A built-in maze by its name, or else a file by its path.
pub fn find_maze(name: &str) -> Result<MazeSource> {
    match name.parse() {
        Err(SpecError::UnknownName) => {}
        spec => return Ok(MazeSource::Named(spec?)),
    }
    let bytes = read_file(Path::new(name), LARGEST_MAZE_FILE_BYTES);
    let bytes = bytes.with_context(|| format!("a maze is {MAZE_FORMS}"))?;
    let maze = Maze::from_file_bytes(&bytes).with_context(|| name.to_owned())?;
    Ok(MazeSource::Custom(Arc::new(maze)))
}

/// The bytes of a replay file, unless it is too large to be one.
pub fn read_replay(path: &Path) -> Result<Vec<u8>> {
    read_file(path, MAX_FILE_BYTES as u64)
}

/// The bytes of a file, unless there are more than `most_bytes`.
pub fn read_file(path: &Path, most_bytes: u64) -> Result<Vec<u8>> {
    let mut bytes = Vec::new();
    let read = File::open(path).and_then(|file| file.take(most_bytes + 1).read_to_end(&mut bytes));
    let length = read.with_context(|| format!("cannot read {}", path.display()))?;
    ensure!(
        length as u64 <= most_bytes,
        "{} is over {most_bytes} bytes long",
        path.display()
    );
    Ok(bytes)
}
