//! Scrolling by wheel, by dragging, and to wherever the focus goes.

use macroquad::math::{Rect, Vec2};

use super::cut::GAP;
use crate::theme::approach;

/// A press that moves further than this many points is a drag, and no click.
const DRAG_POINTS: f32 = 8.0;
/// How fast a flick dies away, per second.
const FRICTION_RATE: f32 = 4.0;

#[derive(Default)]
pub(super) struct Scroll {
    pub offset: f32,
    /// Points a second.
    speed: f32,
    drag: Option<Drag>,
}

struct Drag {
    start: Vec2,
    latest: Vec2,
    moved: bool,
}

impl Scroll {
    /// Follows this frame's pointer. Says whether it is dragging, or has only just let go.
    pub fn follow(&mut self, view: Rect, held: Option<Vec2>, wheel: f32, elapsed: f32) -> bool {
        let dragged = self.drag.as_ref().is_some_and(|drag| drag.moved);
        self.offset += wheel;
        match (held, &mut self.drag) {
            (Some(point), Some(drag)) => {
                drag.moved |= (point.y - drag.start.y).abs() > DRAG_POINTS;
                if drag.moved {
                    let pulled = std::mem::replace(&mut drag.latest, point).y - point.y;
                    self.offset += pulled;
                    self.speed = (self.speed + pulled / elapsed.max(f32::EPSILON)) / 2.0;
                }
            }
            (Some(point), None) if view.contains(point) => {
                self.speed = 0.0;
                self.drag = Some(Drag {
                    start: point,
                    latest: point,
                    moved: false,
                });
            }
            _ => {
                self.drag = None;
                self.offset += self.speed * elapsed;
                self.speed *= 1.0 - approach(FRICTION_RATE, elapsed);
            }
        }
        dragged
    }

    /// Moves as little as brings `target` into `view`, with a glimpse of what lies beyond it.
    pub fn reveal(&mut self, view: Rect, target: Rect) {
        let glimpse = ((view.h - target.h) / 2.0).clamp(0.0, 3.0 * GAP);
        let above = (view.top() + glimpse - target.top()).max(0.0);
        let below = (target.bottom() + glimpse - view.bottom()).max(0.0);
        self.offset += if above > 0.0 { -above } else { below };
        self.speed = 0.0;
    }
}
