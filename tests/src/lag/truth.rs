//! What the server made true.

use std::collections::VecDeque;

use pacarena_shared::scene::{Scene, ScenePhase};
use pacarena_shared::units::Tick;

/// A picture this near the truth agrees with it.
pub const AGREEMENT_TILES: f32 = 0.25;

const KEPT_TICKS: usize = 240;

/// The server's recent scenes, a tick apart, within one round.
#[derive(Default)]
pub struct Truth(VecDeque<Scene>);

impl Truth {
    pub fn push(&mut self, scene: Scene) {
        if self.0.back().is_some_and(|last| {
            last.tick + 1 != scene.tick
                || last.phase == ScenePhase::Over && scene.phase != last.phase
        }) {
            self.0.clear();
        } else if self.0.len() == KEPT_TICKS {
            self.0.pop_front();
        }
        self.0.push_back(scene);
    }

    pub fn latest_tick(&self) -> Tick {
        self.0.back().map_or(0, |scene| scene.tick)
    }

    pub fn at(&self, tick: Tick) -> Option<&Scene> {
        self.0.get(tick.checked_sub(self.0.front()?.tick)? as usize)
    }
}
