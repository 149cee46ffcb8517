//! A contest's folder: its page and replays, and the journal from which it resumes.
//!
//! The journal's first line says which contest this is, and each further line holds one game. A
//! game's files are written before its line, so a game in the journal is whole.

use std::collections::BTreeMap;
use std::fs::{self, File, TryLockError};
use std::io::{Read, Write};
use std::path::{Path, PathBuf};
use std::sync::Mutex;

use anyhow::{Context, Result, bail, ensure};
use serde_json::Value;

use super::record::{GameRecord, last_view_path, replay_path};
use crate::program::report::Report;

const JOURNAL: &str = "games.jsonl";
const PAGE: &str = "index.html";

pub struct Folder {
    path: PathBuf,
    /// Locked, so that two runs cannot share it.
    journal: Mutex<File>,
}

impl Folder {
    /// Returns the games that were played before, by their index. `terms` is an object of all that
    /// makes two contests differ.
    pub fn open(path: &Path, terms: &Value) -> Result<(Folder, BTreeMap<usize, GameRecord>)> {
        let open = || {
            ensure!(
                path.join(JOURNAL).exists() || !path.join(PAGE).exists(),
                "it holds an {PAGE} that is not a contest's"
            );
            fs::create_dir_all(path.join("replays"))?;
            fs::create_dir_all(path.join("forfeits"))?;
            let mut options = File::options();
            options.read(true).append(true).create(true);
            let mut journal = options.open(path.join(JOURNAL))?;
            match journal.try_lock() {
                Err(TryLockError::WouldBlock) => bail!("a contest is running there now"),
                locked => locked?,
            }
            let played = read_journal(&mut journal, terms)?;
            let folder = Folder {
                path: path.to_owned(),
                journal: Mutex::new(journal),
            };
            Ok((folder, played))
        };
        open().with_context(|| format!("cannot use the folder {}", path.display()))
    }

    pub fn page_path(&self) -> PathBuf {
        self.path.join(PAGE)
    }

    pub fn save_game(&self, record: &GameRecord, report: &Report) -> Result<()> {
        if let Some(replay) = &report.replay {
            self.write(&replay_path(record.index), replay)?;
        }
        for (seat, forfeit) in report.forfeits() {
            if let Some(view) = &forfeit.last_view {
                self.write(&last_view_path(record.index, seat), view.as_bytes())?;
            }
        }
        let line = serde_json::to_string(record)? + "\n";
        let mut journal = self.journal.lock().expect("no job has panicked");
        let written = journal.write_all(line.as_bytes());
        written.with_context(|| format!("cannot write {}", self.path.join(JOURNAL).display()))
    }

    /// Replaces the page in one step, as a server may be reading it.
    pub fn save_page(&self, html: &str) -> Result<()> {
        let draft = format!("{PAGE}.new");
        self.write(&draft, html.as_bytes())?;
        Ok(fs::rename(self.path.join(draft), self.page_path())?)
    }

    fn write(&self, name: &str, bytes: &[u8]) -> Result<()> {
        let path = self.path.join(name);
        fs::write(&path, bytes).with_context(|| format!("cannot write {}", path.display()))
    }
}

fn read_journal(journal: &mut File, terms: &Value) -> Result<BTreeMap<usize, GameRecord>> {
    let mut bytes = Vec::new();
    journal.read_to_end(&mut bytes)?;
    let mut lines = bytes
        .split_inclusive(|&byte| byte == b'\n')
        .filter(|line| line.ends_with(b"\n"));
    let Some(first) = lines.next() else {
        journal.set_len(0)?;
        writeln!(journal, "{terms}")?;
        return Ok(BTreeMap::new());
    };
    let earlier: Value = serde_json::from_slice(first).context(JOURNAL)?;
    let mut fields = terms.as_object().into_iter().flatten();
    if let Some((name, _)) = fields.find(|&(name, value)| earlier[name] != *value) {
        bail!("it holds a contest with another {name}: choose another --out, or delete it");
    }
    let (mut played, mut whole_bytes) = (BTreeMap::new(), first.len());
    for (line, number) in lines.zip(2..) {
        let record: GameRecord =
            serde_json::from_slice(line).with_context(|| format!("{JOURNAL}, line {number}"))?;
        played.insert(record.index, record);
        whole_bytes += line.len();
    }
    // An interruption may have cut the last line short.
    journal.set_len(whole_bytes as u64)?;
    Ok(played)
}
