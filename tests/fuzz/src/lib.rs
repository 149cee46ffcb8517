//! What the fuzz targets share: a cap on memory, and playing on with whatever was parsed.

use std::alloc::System;
use std::sync::{Arc, LazyLock};

use cap::Cap;
use pacarena_bots::new_bot;
use pacarena_shared::bot::BotKind;
use pacarena_shared::game::{Board, Input, Recording, RuleSet, State, TimedInput, step};
use pacarena_shared::protocol::json::View;
use pacarena_shared::scene::Scene;
use pacarena_shared::settings::Settings;
use pacarena_shared::units::Tick;

/// Holding more than this at once aborts, which the fuzzer reports as a finding.
#[global_allocator]
static MEMORY: Cap<System> = Cap::new(System, 64 << 20);

/// A round of each rule set, which fuzzed snapshots and inputs are read against.
pub static BOARDS: LazyLock<Vec<Arc<Board>>> = LazyLock::new(|| {
    let board = |&rules| Arc::new(Settings::new(rules).board(1, false).unwrap());
    RuleSet::ALL.iter().map(board).collect()
});

/// Plays on from `state` with `inputs` and a bot in the first seat, and draws where it ends.
pub fn play(
    board: &Arc<Board>,
    state: &mut State,
    inputs: &[TimedInput],
    ticks: Tick,
) -> Recording {
    let mut recording = Recording::new(board.clone(), state.tick);
    let (mut bot, mut bot_due) = (new_bot(BotKind::default(), board, 0), 0);
    for tick in 0..ticks {
        let mut due: Vec<Input> = inputs
            .iter()
            .filter(|timed| timed.tick % ticks == tick)
            .map(|timed| timed.input.clone())
            .collect();
        if tick >= bot_due {
            let decision = bot.think(board, state, 0);
            bot_due = tick.saturating_add(decision.rest_ticks);
            due.extend(decision.steer.map(|dir| Input::steer(0, dir)));
        }
        step(board, state, &due);
        recording.record(state.tick, &due);
    }
    View::new(&board.maze, &Scene::of(board, state), &[]);
    recording
}
