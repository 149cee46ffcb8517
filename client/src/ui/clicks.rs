//! Keeps the second half of a double tap from landing on whatever the first half uncovered.

use macroquad::math::Vec2;

const DOUBLE_TAP_SECONDS: f64 = 0.5;
const DOUBLE_TAP_POINTS: f32 = 24.0;

/// The last click that pressed a control, on whichever screen.
#[derive(Default)]
pub struct DoubleTapGuard(Option<Click>);

pub(super) struct Click {
    pub screen: &'static str,
    pub id: String,
    pub point: Vec2,
    pub time: f64,
}

impl DoubleTapGuard {
    /// Whether `click` counts. Pressing the same control again and again always does.
    pub(super) fn admits(&mut self, click: Click) -> bool {
        let is_stray = self.0.as_ref().is_some_and(|last| {
            click.time - last.time < DOUBLE_TAP_SECONDS
                && click.point.distance(last.point) < DOUBLE_TAP_POINTS
                && (click.screen, &click.id) != (last.screen, &last.id)
        });
        if !is_stray {
            self.0 = Some(click);
        }
        !is_stray
    }
}
