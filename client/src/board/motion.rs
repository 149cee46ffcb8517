//! What a paca's picture remembers between frames: how far it has turned, and its last bite.

use std::f32::consts::{PI, TAU};

use pacarena_shared::scene::PlayerView;

use crate::art::heading;
use crate::theme::approach;

/// How fast the head and the body swing round, per second. The head leads, so that a key shows in
/// the very next frame, and the paca leans into its turns.
const HEAD_RATE: f32 = 60.0;
const BODY_RATE: f32 = 24.0;
/// The furthest that the head turns from the body, in radians.
const NECK_LIMIT: f32 = 0.85;
/// How fast a nibble dies away, per second.
const NIBBLE_RATE: f32 = 14.0;

#[derive(Clone, Copy)]
pub struct Motion {
    pub body_angle: f32,
    pub head_angle: f32,
    /// 1 at a bite, falling to 0.
    pub nibble: f32,
}

impl Motion {
    pub fn new(player: &PlayerView) -> Self {
        let angle = heading(player.dir).to_angle();
        Self {
            body_angle: angle,
            head_angle: angle,
            nibble: 0.0,
        }
    }

    pub fn advance(&mut self, player: &PlayerView, elapsed: f32) {
        let goal = heading(player.dir).to_angle();
        let to_go = (goal - self.head_angle + PI).rem_euclid(TAU) - PI;
        let lag = self.head_angle + to_go - self.body_angle;
        self.head_angle = goal - to_go * (1.0 - approach(HEAD_RATE, elapsed));
        self.body_angle = (goal - lag * (1.0 - approach(BODY_RATE, elapsed)))
            .clamp(self.head_angle - NECK_LIMIT, self.head_angle + NECK_LIMIT);
        self.nibble *= 1.0 - approach(NIBBLE_RATE, elapsed);
    }
}
