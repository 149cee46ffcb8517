//! Whether each death looked deserved on its victim's screen.

use std::collections::VecDeque;

use pacarena_shared::game::{Capture, MAX_WARNING_TICKS, Role};
use pacarena_shared::maze::Maze;
use pacarena_shared::scene::{GhostMode, Place, Scene, ScenePhase};
use pacarena_shared::units::Tick;

use super::truth::Truth;

const UNFAIR_TILES: f32 = 1.0;

/// A catch that was held for its victim's keys has counted, or been escaped, this long after it.
const HOLD_TICKS: Tick = MAX_WARNING_TICKS as Tick;

/// By then a death has been shown, even over a slow link.
const SHOWN_TICKS: Tick = 120;

pub struct Death {
    /// The catcher's role, unless it was one of the game's own ghosts.
    pub rival: Option<Role>,
    pub is_unfair: bool,
}

/// What one player was shown lately, and how far their deaths have been judged.
#[derive(Default)]
pub struct Deaths {
    /// Each with the tick that it claimed to show.
    frames: VecDeque<(Tick, Scene)>,
    judged_tick: Tick,
}

impl Deaths {
    pub fn note_frame(&mut self, tick: Tick, scene: Scene) {
        self.frames.push_back((tick, scene));
    }

    /// The next death that is old enough to judge.
    pub fn judge(&mut self, maze: &Maze, truth: &Truth, seat: usize) -> Option<Death> {
        while self.judged_tick + SHOWN_TICKS < truth.latest_tick() {
            self.judged_tick += 1;
            let tick = self.judged_tick;
            while self.frames.pop_front_if(|(at, _)| *at < tick).is_some() {}
            if let Some(death) = self.judge_tick(maze, truth, seat, tick) {
                return Some(death);
            }
        }
        None
    }

    fn judge_tick(&self, maze: &Maze, truth: &Truth, seat: usize, tick: Tick) -> Option<Death> {
        let (before, real) = (truth.at(tick - 1)?, truth.at(tick)?);
        let (_, shown) = self.frames.front()?;
        let capture = truth.at(tick + HOLD_TICKS)?.players[seat].caught?;
        let was_paca =
            before.phase == ScenePhase::Playing && before.players[seat].role == Role::Pac;
        if capture.tick != tick || capture.flooded || !was_paca {
            return None;
        }
        let is_far = |frame: &Scene, catcher: Place| {
            catcher.distance(frame.players[seat].place, maze.size()) > UNFAIR_TILES
        };
        let Some(rival) = capture.by.map(usize::from) else {
            let ghost = nearest_hunter(maze, real, seat)?;
            return Some(Death {
                rival: None,
                is_unfair: is_far(shown, shown.ghosts[ghost].place),
            });
        };
        // A rival's catch is shown late, and must look as fair then.
        let mut frames = [shown].into_iter().chain(self.frame_before(capture, seat));
        Some(Death {
            // A ghost that catches someone is a paca again by the end of that tick.
            rival: Some(before.players[rival].role),
            is_unfair: frames.any(|frame| is_far(frame, frame.players[rival].place)),
        })
    }

    /// The last frame before `capture` was shown.
    fn frame_before(&self, capture: Capture, seat: usize) -> Option<&Scene> {
        let shows_it = |(_, frame): &(Tick, Scene)| frame.players[seat].caught == Some(capture);
        let first = self.frames.iter().position(shows_it)?;
        Some(&self.frames[first.checked_sub(1)?].1)
    }
}

fn nearest_hunter(maze: &Maze, scene: &Scene, seat: usize) -> Option<usize> {
    let gap = |place: Place| place.distance(scene.players[seat].place, maze.size());
    let ghosts = scene.ghosts.iter().enumerate();
    ghosts
        .filter(|(_, ghost)| matches!(ghost.mode, GhostMode::Scatter | GhostMode::Chase))
        .min_by(|one, other| gap(one.1.place).total_cmp(&gap(other.1.place)))
        .map(|(index, _)| index)
}
