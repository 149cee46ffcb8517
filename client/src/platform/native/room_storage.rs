//! The file of who this machine was in each room.
//!
//! One program at a time has it. A second window on the same machine is a second player, so it
//! remembers nothing.

use std::fs::{self, File};
use std::sync::OnceLock;

use super::storage;

const KEY: &str = "rooms";

static LOCK: OnceLock<File> = OnceLock::new();

/// Takes the file for as long as this program runs, if no other has it.
pub fn claim() {
    if let Some(file) = lock() {
        LOCK.set(file).ok();
    }
}

pub fn read() -> Option<String> {
    LOCK.get().and_then(|_| storage::read(KEY))
}

pub fn write(text: &str) {
    if LOCK.get().is_some() {
        storage::write(KEY, text);
    }
}

fn lock() -> Option<File> {
    let path = storage::path_of(KEY)?.with_extension("lock");
    fs::create_dir_all(path.parent()?).ok()?;
    let file = File::create(path).ok()?;
    file.try_lock().ok().map(|()| file)
}
