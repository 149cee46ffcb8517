//! The on-screen pad, for those who would rather press than swipe.

use macroquad::math::Rect;
use pacarena_shared::units::Dir;

use crate::art::Icon;
use crate::ui::{CONTROL_HEIGHT, Control, Cut, GAP, Ui};
use crate::words;

pub const PAD_HEIGHT: f32 = 2.0 * CONTROL_HEIGHT + GAP;
const WIDEST: f32 = 300.0;

/// Up over Down, between a tall Left and Right. Returns the direction that has just been touched:
/// a turn cannot wait for the finger to lift.
pub fn show_pad(ui: &mut Ui, area: Rect) -> Option<Dir> {
    let area = area.centred(WIDEST, area.h);
    let buttons = [
        (Dir::Left, Icon::Left, area.cell(3, 1, 0)),
        (Dir::Up, Icon::Up, area.cell(3, 2, 1)),
        (Dir::Down, Icon::Down, area.cell(3, 2, 4)),
        (Dir::Right, Icon::Right, area.cell(3, 1, 2)),
    ];
    let mut touched = None;
    for (dir, icon, place) in buttons {
        if ui.touch_button(&Control::button(words::direction(dir)).icon(icon), place) {
            touched = Some(dir);
        }
    }
    touched
}
