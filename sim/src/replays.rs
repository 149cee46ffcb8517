//! Writes replays of headless games, and checks any replay.

use std::fs;
use std::path::Path;
use std::sync::Arc;

use anyhow::{Context, Result};
use pacarena_shared::game::{Board, Recording};
use pacarena_shared::replay::{self, CastChange, Replay};

use super::entrant::Entrant;
use super::game::{self, Report};

/// Plays a game, and leaves its replay in `folder`, named for its rules and seed.
pub fn play_into(folder: &Path, board: Board, lineup: &[&Entrant]) -> Result<Report> {
    let board = Arc::new(board);
    let path = folder.join(format!(
        "{}-{}.{}",
        board.setup.rules,
        board.setup.seed,
        replay::EXTENSION
    ));
    let failure = || format!("cannot write {}", path.display());
    fs::create_dir_all(folder).with_context(failure)?;
    let mut recording = Recording::new(Arc::clone(&board), 0);
    let report = game::play(&board, lineup, Some(&mut recording))?;
    let credit = |(seat, entrant): (_, &&Entrant)| CastChange {
        tick: 0,
        seat,
        name: entrant.public_name(),
        bot: entrant.built_in().is_some(),
    };
    let cast: Vec<CastChange> = (0..).zip(lineup).map(credit).collect();
    fs::write(&path, replay::record(&recording, &cast, &[])).with_context(failure)?;
    Ok(report)
}

/// Re-runs a replay, and describes the result that it confirms.
pub fn verify(file: Vec<u8>) -> Result<String> {
    let scene = Replay::open(file)?.verify()?.scene;
    let scores: Vec<String> = scene
        .players
        .iter()
        .map(|player| player.score.to_string())
        .collect();
    Ok(format!(
        "verified: the inputs give the recorded game, with scores {}",
        scores.join(", ")
    ))
}
