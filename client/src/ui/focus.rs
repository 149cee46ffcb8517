//! Which control the keys and pads act on. Controls are known by the order in which they are drawn.

use macroquad::math::{Rect, Vec2};
use pacarena_shared::units::Dir;

use crate::art::heading;

/// How much further a control counts for lying to the side than for lying ahead.
const SIDEWAYS_COST: f32 = 4.0;

#[derive(Default)]
pub struct Focus {
    index: usize,
    controls: Vec<Rect>,
    hover: Option<Vec2>,
}

impl Focus {
    /// Records the next control, and says whether it has the focus.
    pub(super) fn add(&mut self, area: Rect) -> bool {
        self.controls.push(area);
        self.controls.len() - 1 == self.index
    }

    /// Ends a frame: the focus follows a pointer that moved, or steps in a direction. Says whether
    /// it stepped.
    pub(super) fn settle(&mut self, hover: Option<Vec2>, step: Option<Dir>) -> bool {
        let moved =
            std::mem::replace(&mut self.hover, hover).is_some_and(|before| Some(before) != hover);
        let hovered = hover
            .filter(|_| moved)
            .and_then(|point| self.controls.iter().position(|area| area.contains(point)));
        let stepped = step.and_then(|dir| self.neighbour(dir));
        let last = self.controls.len().saturating_sub(1);
        self.index = stepped.or(hovered).unwrap_or(self.index).min(last);
        self.controls.clear();
        stepped.is_some()
    }

    #[cfg(test)]
    pub fn controls(&self) -> &[Rect] {
        &self.controls
    }

    fn neighbour(&self, dir: Dir) -> Option<usize> {
        let from = self.controls.get(self.index)?;
        let costs = self.controls.iter().enumerate().filter_map(|(index, to)| {
            let offset = to.center() - from.center();
            let apart = offset.abs() - (from.size() + to.size()) / 2.0;
            let (ahead, aside) = (
                apart.dot(heading(dir).abs()),
                apart.dot(heading(dir).perp().abs()),
            );
            let is_ahead = offset.dot(heading(dir)) > 0.0 && ahead >= 0.0;
            is_ahead.then_some((index, ahead + aside.max(0.0) * SIDEWAYS_COST))
        });
        costs
            .min_by(|a, b| a.1.total_cmp(&b.1))
            .map(|(index, _)| index)
    }
}
