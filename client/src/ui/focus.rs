//! Which widget the keys and pads act on. The focus moves through a screen's description in its
//! reading order, so that every control can be reached whatever the layout.

use macroquad::math::Rect;
use pacarena_shared::units::Dir;

use super::cut::Cut;
use crate::description::{Role, Widget};

/// What direction keys do on a screen.
#[derive(Clone, Copy, PartialEq)]
pub enum Navigation {
    /// They steer, and no control has the focus.
    Off,
    /// Up and Down go from control to control. Left and Right are the screen's.
    Vertical,
    /// Up and Down go from row to row, and Left and Right from control to control.
    Full,
}

/// The widget that a step from `from` leads to. It goes round at the ends.
pub(super) fn step<'a>(widgets: &'a [Widget], from: &str, dir: Dir) -> Option<&'a Widget> {
    let is_stop = |widget: &&Widget| widget.id == from || is_stop(widget);
    let mut stops: Vec<&Widget> = widgets.iter().filter(is_stop).collect();
    if matches!(dir, Dir::Up | Dir::Left) {
        stops.reverse();
    }
    let place = stops.iter().position(|widget| widget.id == from)?;
    stops.rotate_left(place);
    let (current, others) = stops.split_first()?;
    // These keep Left and Right for themselves, so Up and Down must pass over nothing.
    let keeps_sideways = matches!(current.role, Role::Stepper | Role::TextField);
    if keeps_sideways || matches!(dir, Dir::Left | Dir::Right) {
        return others.first().copied();
    }
    let start = others.iter().position(|other| !in_row(current, other));
    let beyond = &others[start.unwrap_or(0)..];
    let row = beyond.iter().take_while(|other| in_row(beyond[0], other));
    let sideways = |widget: &Widget| (widget.rect.center().x - current.rect.center().x).abs();
    row.copied()
        .min_by_key(|widget| (sideways(widget) as u32, widget.rect.x as u32))
}

/// Text that is scrolled out of view is a stop too, or keys could never bring it in.
fn is_stop(widget: &Widget) -> bool {
    let hidden = |view: Rect| !view.encloses(widget.rect);
    widget.role.is_control() || widget.scrolls_in.is_some_and(hidden)
}

fn in_row(one: &Widget, other: &Widget) -> bool {
    one.scrolls_in == other.scrolls_in
        && (one.rect.top()..one.rect.bottom()).contains(&other.rect.center().y)
}
