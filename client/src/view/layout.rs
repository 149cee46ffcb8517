//! Where the maze and each part of the display go: side by side on a wide screen, and one above
//! another on a tall one. Nothing lies over the maze.

use macroquad::math::Rect;

use crate::paint::Viewport;
use crate::ui::{CONTROL_HEIGHT, Cut, GAP, span};

/// How wide a screen must be, for its height, to have columns beside the maze.
const WIDE_ASPECT: f32 = 1.3;
const NARROWEST_COLUMN: f32 = 3.0 * CONTROL_HEIGHT + 3.0 * GAP;
const WIDEST_COLUMN: f32 = 264.0;
/// The standard maze's width over its height.
const USUAL_ASPECT: f32 = 28.0 / 31.0;
const STACKED_MARGIN: f32 = 8.0;
/// The most of a stacked screen's height that the dock may take from the maze.
const DOCK_SHARE: f32 = 0.34;

#[derive(Clone, Copy, Debug)]
pub struct Layout {
    pub stage: Rect,
    pub clock: Rect,
    pub ranking: Rect,
    /// The connection and the menu buttons.
    pub tools: Rect,
    /// The feed and the minimap. On a small phone it has no height.
    pub aside: Rect,
    /// What the player can do just now.
    pub dock: Rect,
    /// Whether the parts are stacked, with the ranking in columns.
    pub stacked: bool,
}

/// The height of a row of the ranking, where there is no room for a taller one.
pub fn low_row_height(text_scale: f32) -> f32 {
    CONTROL_HEIGHT + 16.0 * (text_scale - 1.0)
}

impl Layout {
    /// The dock's width does not depend on its height, so a first layout can tell it.
    pub fn new(viewport: Viewport, text_scale: f32, dock_height: f32) -> Self {
        if viewport.size.x >= viewport.size.y * WIDE_ASPECT {
            Self::side_by_side(viewport, text_scale, dock_height)
        } else {
            Self::stacked(viewport, text_scale, dock_height)
        }
    }

    fn side_by_side(viewport: Viewport, text_scale: f32, dock_height: f32) -> Self {
        let (margin, clock_height) = if viewport.is_low() {
            (8.0, low_row_height(text_scale) + GAP)
        } else {
            (18.0, 84.0)
        };
        let mut stage = viewport.rect().inset(margin, 0.0);
        let spare = (stage.w - stage.h * USUAL_ASPECT) / 2.0 - GAP;
        let width = spare.clamp(NARROWEST_COLUMN * text_scale.sqrt(), WIDEST_COLUMN);
        let mut left = stage.cut_left(width).inset(0.0, margin);
        let mut right = stage.cut_right(width).inset(0.0, margin);
        let tools = right.cut_top(CONTROL_HEIGHT);
        Self {
            stage: stage.inset(0.0, margin * 0.4),
            clock: left.cut_top(clock_height),
            ranking: left,
            tools,
            dock: right.cut_bottom(dock_height.min(right.h - GAP)),
            aside: right,
            stacked: false,
        }
    }

    fn stacked(viewport: Viewport, text_scale: f32, dock_height: f32) -> Self {
        let mut rest = viewport.rect().inset(STACKED_MARGIN, STACKED_MARGIN);
        let row = low_row_height(text_scale);
        let mut top = rest.cut_top(row);
        let dock = rest.cut_bottom(dock_height.min(viewport.size.y * DOCK_SHARE));
        let whole_stage = viewport.size.x / USUAL_ASPECT - GAP;
        let has_room = rest.h >= whole_stage + span(2, row) + GAP;
        let ranking = rest.cut_top(span(if has_room { 2 } else { 1 }, row));
        let stage = rest.cut_top(whole_stage.min(rest.h));
        let tools = top.cut_right(span(3, CONTROL_HEIGHT));
        Self {
            stage: stage.inset(-STACKED_MARGIN, -GAP / 2.0),
            tools: tools.centred(tools.w, CONTROL_HEIGHT),
            clock: top,
            ranking,
            aside: Rect {
                h: rest.h.max(0.0),
                ..rest
            },
            dock,
            stacked: true,
        }
    }
}
