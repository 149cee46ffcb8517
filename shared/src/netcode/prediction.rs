//! The world as a client expects it: the confirmed game, run on with every input known so far.

use super::timeline::{Steer, Timeline};
use crate::game::{Action, Input, PrizeKind, State, TimedInput};
use crate::scene::{Scene, ScenePhase};
use crate::units::{Seat, Tick};

/// The steers of one seat that the server has not yet answered.
pub(super) struct Unconfirmed {
    pub seat: Seat,
    pub steers: Vec<Steer>,
}

impl Unconfirmed {
    /// As the server will take them. Those that it has already passed by must be late, so their
    /// repair is predicted too: otherwise the picture would snap twice.
    fn expected_inputs(&self, timeline: &Timeline) -> Vec<TimedInput> {
        let (seat, confirmed) = (self.seat, timeline.state().tick);
        let (late, ahead) = self
            .steers
            .split_at(self.steers.partition_point(|steer| steer.tick <= confirmed));
        let catch_up = late.last().map(|last| {
            let action = timeline
                .repair(seat, late)
                .unwrap_or(Action::Steer(last.dir));
            TimedInput {
                tick: confirmed + 1,
                input: Input { seat, action },
            }
        });
        let on_time = ahead.iter().map(|steer| TimedInput {
            tick: steer.tick,
            input: Input::steer(seat, steer.dir),
        });
        catch_up.into_iter().chain(on_time).collect()
    }
}

/// The states at `tick` and the tick after.
pub(super) fn states_at(
    timeline: &Timeline,
    tick: Tick,
    own: Option<&Unconfirmed>,
) -> (State, State) {
    let extra = own
        .map(|own| own.expected_inputs(timeline))
        .unwrap_or_default();
    let mut state = timeline.state_before(tick).clone();
    while state.tick < tick {
        timeline.step_with(&mut state, &extra);
    }
    let mut next = state.clone();
    timeline.step_with(&mut next, &extra);
    (state, next)
}

/// The scene at a `position` between two ticks.
pub(super) fn scene_at(timeline: &Timeline, position: f64, own: Option<&Unconfirmed>) -> Scene {
    let board = timeline.board();
    let (state, next) = states_at(timeline, position as Tick, own);
    let mut scene = Scene::of(board, &state);
    scene.glide_toward(
        &Scene::of(board, &next),
        position.fract() as f32,
        board.maze.size(),
    );
    if state.tick > timeline.state().tick {
        keep_to_confirmed_outcomes(&mut scene, &Scene::of(board, timeline.state()));
    }
    scene
}

/// Poses are predicted. Scores, lives, deaths and the round's end wait for the server.
fn keep_to_confirmed_outcomes(scene: &mut Scene, confirmed: &Scene) {
    for (player, sure) in scene.players.iter_mut().zip(&confirmed.players) {
        (player.score, player.lives) = (sure.score, sure.lives);
        (player.tally.deaths, player.tally.rivals) = (sure.tally.deaths, sure.tally.rivals);
        if player
            .prize
            .is_some_and(|prize| matches!(prize.kind, PrizeKind::Rival(_)))
        {
            player.prize = sure.prize;
        }
    }
    if scene.phase == ScenePhase::Over && confirmed.phase != ScenePhase::Over {
        (scene.phase, scene.phase_ticks, scene.outcome) = (confirmed.phase, 0, None);
        scene.winners.clear();
    }
}
