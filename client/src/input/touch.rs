//! Fingers: taps, drags and swipes, in logical pixels.

use macroquad::prelude::{TouchPhase, Vec2};
use pacarena_shared::units::Dir;

use super::frame::{Controller, Frame};

/// About 3 mm on a phone: more than a tap wobbles, and crossed within two frames of a flick.
const SWIPE_PIXELS: f32 = 16.0;

/// The fingers that are on the screen.
#[derive(Default)]
pub struct Fingers(Vec<Finger>);

struct Finger {
    id: u64,
    position: Vec2,
    /// Where its current stroke began. It moves with each stroke, so turns need no lifting.
    anchor: Vec2,
    heading: Option<Dir>,
}

impl Fingers {
    pub fn touch(&mut self, phase: TouchPhase, id: u64, position: Vec2, frame: &mut Frame) {
        let known = self.0.iter().position(|finger| finger.id == id);
        let known = known.map(|index| self.0.remove(index));
        let mut finger = known
            .filter(|_| phase != TouchPhase::Started)
            .unwrap_or(Finger {
                id,
                position,
                anchor: position,
                heading: None,
            });
        if phase != TouchPhase::Cancelled {
            finger.slide(position, frame);
        }
        match phase {
            TouchPhase::Ended if finger.heading.is_none() => {
                frame.pointer.click = Some(finger.anchor);
            }
            TouchPhase::Ended | TouchPhase::Cancelled => {}
            _ => self.0.push(finger),
        }
        frame.pointer.hover = None;
        frame.pointer.held = self.0.last().map(|finger| finger.position);
    }
}

impl Finger {
    fn slide(&mut self, position: Vec2, frame: &mut Frame) {
        self.position = position;
        let stroke = position - self.anchor;
        if stroke.abs().max_element() < SWIPE_PIXELS {
            return;
        }
        let dir = nearest_direction(stroke);
        self.anchor = position;
        if self.heading.replace(dir) != Some(dir) {
            frame.steers.push((Controller::Touch, dir));
        }
    }
}

/// `y` grows downward.
pub fn nearest_direction(offset: Vec2) -> Dir {
    match (
        offset.x.abs() > offset.y.abs(),
        offset.x < 0.0,
        offset.y < 0.0,
    ) {
        (true, true, _) => Dir::Left,
        (true, false, _) => Dir::Right,
        (false, _, true) => Dir::Up,
        (false, _, false) => Dir::Down,
    }
}
