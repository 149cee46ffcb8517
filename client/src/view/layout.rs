//! Where the maze and each part of the display go: side by side on a wide screen, and one above
//! another on a tall one.

use macroquad::math::Rect;

use super::ranking::LOW_ROW;
use crate::paint::Viewport;
use crate::ui::{CONTROL_HEIGHT, Cut, GAP, span};

pub const TOOL_SIZE: f32 = 42.0;
const HINT_HEIGHT: f32 = 19.0;
/// How wide a screen must be, for its height, to have columns beside the maze.
const WIDE_ASPECT: f32 = 1.3;
const COLUMN_WIDTH: std::ops::RangeInclusive<f32> = 150.0..=264.0;
/// The standard maze's width over its height.
const USUAL_ASPECT: f32 = 28.0 / 31.0;

/// What stands at the foot of the screen.
#[derive(Clone, Copy)]
pub enum Dock {
    /// Two rows of controls, for hosts and spectators.
    Controls,
    /// A reminder of how to steer, which leaves a phone more room for the maze.
    Hint,
}

#[derive(Clone, Copy, Debug)]
pub struct Layout {
    pub stage: Rect,
    pub clock: Rect,
    pub ranking: Rect,
    /// The ping and the menu buttons.
    pub tools: Rect,
    /// The feed and the minimap.
    pub aside: Rect,
    pub dock: Rect,
    /// Whether the parts are stacked, with the ranking in two columns.
    pub stacked: bool,
}

impl Layout {
    pub fn new(viewport: Viewport, dock: Dock) -> Self {
        let wide = viewport.size.x >= viewport.size.y * WIDE_ASPECT;
        let dock_height = match dock {
            Dock::Controls => span(2, CONTROL_HEIGHT),
            Dock::Hint => span(if wide { 2 } else { 1 }, HINT_HEIGHT),
        };
        if wide {
            Self::side_by_side(viewport, dock_height)
        } else {
            Self::stacked(viewport, dock_height)
        }
    }

    fn side_by_side(viewport: Viewport, dock_height: f32) -> Self {
        let (margin, clock_height) = if viewport.is_low() {
            (10.0, 52.0)
        } else {
            (22.0, 84.0)
        };
        let mut stage = viewport.rect().inset(margin, 0.0);
        let spare = (stage.w - stage.h * USUAL_ASPECT) / 2.0 - margin;
        let width = spare.clamp(*COLUMN_WIDTH.start(), *COLUMN_WIDTH.end());
        let mut left = stage.cut_left(width).inset(0.0, margin);
        let mut right = stage.cut_right(width).inset(0.0, margin);
        Self {
            stage: stage.inset(0.0, margin * 0.4),
            clock: left.cut_top(clock_height),
            ranking: left,
            tools: right.cut_top(TOOL_SIZE),
            dock: right.cut_bottom(dock_height),
            aside: right,
            stacked: false,
        }
    }

    fn stacked(viewport: Viewport, dock_height: f32) -> Self {
        let mut rest = viewport.rect().inset(10.0, 10.0);
        let mut top = rest.cut_top(48.0);
        let ranking = rest.cut_top(span(2, LOW_ROW));
        let dock = rest.cut_bottom(dock_height);
        let stage_height = (viewport.size.x / USUAL_ASPECT - 4.0).min(rest.h - GAP);
        let stage = rest.cut_top(stage_height).inset(-10.0, -4.0);
        Self {
            stage,
            tools: top.cut_right(top.w / 2.0 - 4.0).inset(0.0, 3.0),
            clock: top,
            ranking,
            aside: rest,
            dock,
            stacked: true,
        }
    }
}
