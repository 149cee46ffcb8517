//! `pacarena-sim verify` and `export`.

use std::io::Write;

use anyhow::{Context, Result};
use pacarena_shared::bot::BotKind;
use pacarena_shared::protocol::SeatInfo;
use pacarena_shared::protocol::json::{Notice, View};
use pacarena_shared::replay::{Replay, Verdict};
use pacarena_shared::scene::ScenePhase;
use pacarena_shared::units::Tick;

/// A replay holds no more than this.
const EXPORT_STRIDE_TICKS: usize = 2;

/// Checks a replay, and describes the result that it confirms.
pub fn verify(file: Vec<u8>) -> Result<String> {
    let Verdict { scene, rerun } = Replay::open(file)?.verify()?;
    let scores = scene.players.iter().map(|player| player.score.to_string());
    let scores = scores.collect::<Vec<_>>().join(", ");
    Ok(match rerun {
        true => format!("verified: the inputs give the recorded game, with scores {scores}"),
        false => format!(
            "the file is whole, with scores {scores}. It was made under older rules, so it was not re-run"
        ),
    })
}

/// Writes the messages that a spectator would have had, so that a bot's own reader can read them.
pub fn export(file: Vec<u8>, out: &mut impl Write) -> Result<()> {
    let mut replay = Replay::open(file)?;
    let rules = replay
        .rules()
        .context("this release does not know its rule set")?;
    writeln!(out, "{}", Notice::maze(replay.maze(), rules).to_text())?;
    let (start, end) = replay.ticks().into_inner();
    for tick in (start..end).step_by(EXPORT_STRIDE_TICKS).chain([end]) {
        let scene = replay.scene_at(tick)?;
        let seats = seats_at(&replay, tick, scene.players.len());
        let mut view = View::new(replay.maze(), &scene, &seats);
        if scene.phase == ScenePhase::Over {
            view.show_results(&replay.standings()?);
        }
        writeln!(out, "{}", Notice::View(view).to_text())?;
    }
    Ok(())
}

fn seats_at(replay: &Replay, tick: Tick, count: usize) -> Vec<SeatInfo> {
    let nobody = SeatInfo {
        name: String::new(),
        bot: None,
        held: false,
        person: None,
        host: false,
        wins: 0,
    };
    let mut seats = vec![nobody; count];
    for holder in replay.cast_at(tick) {
        let seat = &mut seats[usize::from(holder.seat)];
        seat.name.clone_from(&holder.name);
        // A view says only whether a seat is a bot's, and not which.
        seat.bot = holder.bot.then(BotKind::default);
    }
    seats
}
