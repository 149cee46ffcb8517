//! The result of one headless game, and the files that it leaves.

use std::fs::{self, File};
use std::io::{ErrorKind, Write};
use std::path::{Path, PathBuf};
use std::time::Duration;

use anyhow::{Context, Result};
use pacarena_shared::units::Tick;
use serde::{Serialize, Serializer};

use crate::program::exec::Forfeit;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, strum::Display)]
#[serde(rename_all = "lowercase")]
#[strum(serialize_all = "lowercase")]
pub enum Ending {
    Won,
    Lost,
    Finished,
    Timeout,
}

#[derive(Debug, Serialize)]
pub struct Report {
    pub seed: u64,
    pub outcome: Ending,
    /// Of live play only.
    pub ticks: Tick,
    pub levels: u8,
    /// Among rivals.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub lead_changes: Option<usize>,
    pub hash: String,
    pub players: Vec<PlayerReport>,
    /// The file's bytes, if the game was recorded.
    #[serde(skip)]
    pub replay: Option<Vec<u8>>,
}

#[derive(Debug, Serialize)]
pub struct PlayerReport {
    pub bot: String,
    pub score: u32,
    pub deaths: u16,
    pub won: bool,
    /// Its side's place, from 1.
    pub place: u8,
    /// How long the game waited for a program.
    #[serde(rename = "seconds_used", serialize_with = "as_seconds")]
    #[serde(skip_serializing_if = "Option::is_none")]
    pub time_used: Option<Duration>,
    #[serde(flatten)]
    pub forfeit: Option<Forfeit>,
}

fn as_seconds<S: Serializer>(time: &Option<Duration>, serializer: S) -> Result<S::Ok, S::Error> {
    time.map(|time| time.as_millis() as f64 / 1000.0)
        .serialize(serializer)
}

impl Report {
    /// With their seats.
    pub fn forfeits(&self) -> impl Iterator<Item = (usize, &Forfeit)> {
        let players = self.players.iter().enumerate();
        players.filter_map(|(seat, player)| Some((seat, player.forfeit.as_ref()?)))
    }

    /// Says on standard error who forfeited, when and why. Their last views are saved in `folder`,
    /// or else among the system's temporary files.
    pub fn announce_forfeits(&self, folder: Option<&Path>) -> Result<()> {
        for (seat, forfeit) in self.forfeits() {
            let mut line = self.describe_forfeit(seat, forfeit);
            if let Some(view) = &forfeit.last_view {
                let stem = format!("pacarena-forfeit-{}-{seat}", self.seed);
                let path = match folder {
                    Some(folder) => save_new(folder, &stem, "jsonl", view.as_bytes())?,
                    None => save_temporary(&stem, view).context("cannot save a last view")?,
                };
                line += &format!("; its last view is in {}", path.display());
            }
            eprintln!("{line}");
        }
        Ok(())
    }

    pub fn describe_forfeit(&self, seat: usize, forfeit: &Forfeit) -> String {
        let (seed, bot) = (self.seed, &self.players[seat].bot);
        format!("seed {seed}: {bot} in seat {seat} forfeits {forfeit}")
    }
}

/// Writes `STEM.EXTENSION` or, if that is taken, `STEM-2.EXTENSION` and so on.
pub fn save_new(folder: &Path, stem: &str, extension: &str, bytes: &[u8]) -> Result<PathBuf> {
    let save = || {
        fs::create_dir_all(folder)?;
        let mut path = folder.join(format!("{stem}.{extension}"));
        let mut copies = 1_u64;
        loop {
            match File::create_new(&path) {
                Err(error) if error.kind() == ErrorKind::AlreadyExists => copies += 1,
                file => return file?.write_all(bytes).map(|()| path),
            }
            path = folder.join(format!("{stem}-{copies}.{extension}"));
        }
    };
    save().with_context(|| format!("cannot write in {}", folder.display()))
}

fn save_temporary(stem: &str, text: &str) -> Result<PathBuf> {
    let mut builder = tempfile::Builder::new();
    let prefix = format!("{stem}-");
    let (mut file, path) = builder
        .prefix(&prefix)
        .suffix(".jsonl")
        .tempfile()?
        .keep()?;
    file.write_all(text.as_bytes())?;
    Ok(path)
}
