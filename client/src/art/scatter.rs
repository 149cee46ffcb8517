//! Repeatable randomness for decoration: one seed always scatters leaves the same way.

use std::ops::Range;

use pacarena_shared::dice::scramble;

pub struct Scatter(u64);

impl Scatter {
    pub fn new(seed: u64) -> Self {
        Self(seed)
    }

    /// A number from 0 up to 1.
    pub fn share(&mut self) -> f32 {
        self.0 = scramble(self.0, 0);
        (self.0 >> 40) as f32 / (1 << 24) as f32
    }

    pub fn within(&mut self, range: Range<f32>) -> f32 {
        range.start + (range.end - range.start) * self.share()
    }

    /// Any direction, in radians.
    pub fn angle(&mut self) -> f32 {
        self.share() * std::f32::consts::TAU
    }
}
