//! Controls, used as people use them.

use macroquad::math::{Rect, Vec2, vec2};
use pacarena_shared::units::Dir;

use super::{Cut, Focus, Look, Ui};
use crate::board::tests::viewports;
use crate::input::{Controller, Frame, UiAction};
use crate::paint::{Canvas, Viewport};

const GRID: Rect = Rect::new(20.0, 40.0, 300.0, 100.0);

/// Draws a grid of four buttons, and returns the one that `input` chose.
fn choose(canvas: &mut Canvas, focus: &mut Focus, input: &Frame, enabled: bool) -> Option<usize> {
    let mut ui = Ui::new(canvas, input, focus, 0.0, 0.0);
    ui.enabled = enabled;
    let chosen = [0, 1, 2, 3].map(|index| ui.button("Go", GRID.cell(2, 2, index), Look::Plain));
    ui.finish();
    chosen.iter().position(|&chosen| chosen)
}

fn pressing(action: UiAction) -> Frame {
    Frame {
        actions: vec![(Controller::Pad(0), action)],
        ..Frame::default()
    }
}

#[test]
fn a_button_responds_up_to_its_corners_and_no_further_at_every_pixel_ratio() {
    let button = GRID.cell(2, 2, 3);
    let mut canvas = Canvas::new(Viewport::new(Vec2::ONE, 1.0));
    for viewport in viewports() {
        canvas.begin(viewport);
        for toward in [
            vec2(-1.0, -1.0),
            vec2(1.0, -1.0),
            vec2(1.0, 1.0),
            vec2(-1.0, 1.0),
        ] {
            for (beyond, expected) in [(-0.5, Some(3)), (0.5, None)] {
                let mut input = Frame::default();
                input.pointer.click = Some(
                    (button.center() + toward * (button.size() / 2.0 + beyond)) * viewport.zoom,
                );
                assert_eq!(
                    choose(&mut canvas, &mut Focus::default(), &input, true),
                    expected,
                    "{viewport:?}"
                );
            }
        }
    }
}

#[test]
fn a_pad_walks_the_grid_stops_at_its_edge_and_cannot_reach_under_a_dialog() {
    let mut canvas = Canvas::new(Viewport::new(vec2(1280.0, 720.0), 1.0));
    let mut focus = Focus::default();
    for (dir, expected) in [
        (Dir::Down, 2),
        (Dir::Down, 2),
        (Dir::Right, 3),
        (Dir::Up, 1),
        (Dir::Left, 0),
    ] {
        assert_eq!(
            choose(
                &mut canvas,
                &mut focus,
                &pressing(UiAction::Move(dir)),
                true
            ),
            None
        );
        assert_eq!(
            choose(&mut canvas, &mut focus, &pressing(UiAction::Confirm), true),
            Some(expected)
        );
    }
    assert_eq!(
        choose(&mut canvas, &mut focus, &pressing(UiAction::Confirm), false),
        None
    );
}
