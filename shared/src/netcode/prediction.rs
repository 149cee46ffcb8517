//! The world as a client expects it: the confirmed game, run on with every input known so far.

use std::mem::replace;

use super::easing::walk;
use super::timeline::{Steer, Timeline};
use crate::game::{Action, Capture, Input, PrizeKind, State, TimedInput};
use crate::scene::{Scene, ScenePhase};
use crate::units::{PlayTime, Seat, Tick};

/// How near a rival is drawn who may have caught this client's player.
const HOLD_TILES: f32 = 0.5;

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

/// The game at one tick and the next.
pub(super) struct Prediction {
    pub state: State,
    next: State,
    /// A rival's seeming catch of this client's player, who plays on until the server confirms it.
    disputed: Option<Capture>,
}

impl Prediction {
    pub fn at(timeline: &Timeline, tick: Tick, own: Option<&Unconfirmed>) -> Prediction {
        let extra = own
            .map(|own| own.expected_inputs(timeline))
            .unwrap_or_default();
        let run = |mut state: State, until: Tick| {
            while state.tick < until {
                timeline.step_with(&mut state, &extra);
            }
            state
        };
        let start = timeline.state_before(tick);
        let (mut state, mut disputed) = (run(start.clone(), tick), None);
        // A third of such catches come to nothing, as the rival has pressed a key meanwhile.
        if let Some(seat) = own.map(|own| usize::from(own.seat))
            && let Some(capture) = state.players[seat].caught
            && capture.by.is_some()
            && capture.tick > timeline.state().tick
        {
            state = run(start.clone(), capture.tick - 1);
            let shield = replace(&mut state.players[seat].shield_until, PlayTime::NEVER);
            state = run(state, tick);
            state.players[seat].shield_until = shield;
            disputed = Some(capture);
        }
        Prediction {
            next: run(state.clone(), state.tick + 1),
            state,
            disputed,
        }
    }

    pub fn capture_of(&self, seat: Seat) -> Option<Capture> {
        self.disputed
            .or(self.state.players[usize::from(seat)].caught)
    }
}

/// The scene at a `position` between two ticks.
pub(super) fn scene_at(timeline: &Timeline, position: f64, own: Option<&Unconfirmed>) -> Scene {
    let (board, seat) = (timeline.board(), own.map(|own| usize::from(own.seat)));
    let Prediction {
        state,
        next,
        disputed,
    } = Prediction::at(timeline, position as Tick, own);
    let mut scene = Scene::of(board, &state);
    scene.glide_toward(
        &Scene::of(board, &next),
        position.fract() as f32,
        board.maze.size(),
    );
    if state.tick > timeline.state().tick {
        keep_to_confirmed_outcomes(&mut scene, &Scene::of(board, timeline.state()), seat);
    }
    // A client knows its own keys, so a hold that they do not undo is as good as a catch.
    if let Some(seat) = seat
        && let Some(hold) = state.players[seat].hold
    {
        scene.players[seat].caught = Some(hold.capture);
    }
    // The catcher holds on meanwhile, so that the two are still together if it proves true.
    if let Some((seat, catcher)) = seat.zip(disputed.and_then(|capture| capture.by)) {
        let own_place = scene.players[seat].place;
        let place = &mut scene.players[usize::from(catcher)].place;
        *place = walk(&board.maze, own_place, *place, HOLD_TILES);
    }
    scene
}

/// Poses are predicted. Scores, lives and the round's end wait for the server, and so do the deaths
/// of others, who may have turned away: they stand where they would be caught.
fn keep_to_confirmed_outcomes(scene: &mut Scene, confirmed: &Scene, own: Option<usize>) {
    for (seat, (player, sure)) in scene.players.iter_mut().zip(&confirmed.players).enumerate() {
        (player.score, player.lives) = (sure.score, sure.lives);
        (player.tally.deaths, player.tally.rivals) = (sure.tally.deaths, sure.tally.rivals);
        player
            .caught
            .take_if(|capture| sure.caught != Some(*capture) && Some(seat) != own);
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
