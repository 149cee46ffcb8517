//! Controls, used as people use them.

use macroquad::math::{Rect, Vec2, vec2};
use pacarena_shared::units::Dir;

use super::{Control, Cut, DoubleTapGuard, Output, ScreenMemory, Ui};
use crate::board::tests::viewports;
use crate::input::{Controller, Frame, UiAction};
use crate::paint::{Canvas, Viewport};
use crate::theme;
use crate::words::Text;

const GRID: Rect = Rect::new(20.0, 40.0, 280.0, 100.0);

struct Bench {
    canvas: Canvas,
    memory: ScreenMemory,
    guard: DoubleTapGuard,
    time: f64,
}

impl Bench {
    fn new(viewport: Viewport) -> Self {
        Self {
            canvas: Canvas::new(viewport),
            memory: ScreenMemory::default(),
            guard: DoubleTapGuard::default(),
            time: 0.0,
        }
    }

    fn frame<T>(&mut self, input: &Frame, show: impl FnOnce(&mut Ui) -> T) -> (T, Output) {
        let mut ui = Ui::new(&mut self.canvas, input, &mut self.memory, &mut self.guard);
        ui.time = self.time;
        (show(&mut ui), ui.finish())
    }

    /// Shows a grid of four buttons, and returns the one that `input` pressed.
    fn choose(&mut self, input: &Frame) -> Option<usize> {
        let (pressed, _) = self.frame(input, |ui| {
            [0, 1, 2, 3].map(|index| {
                let button = Control::button(Text::plain("Go")).id(index.to_string());
                ui.button(&button, GRID.cell(2, 2, index))
            })
        });
        pressed.iter().position(|&pressed| pressed)
    }
}

fn desktop() -> Viewport {
    Viewport::new(vec2(1280.0, 720.0), 1.0)
}

fn pressing(action: UiAction) -> Frame {
    Frame {
        actions: vec![(Controller::Pad(0), action)],
        ..Frame::default()
    }
}

fn clicking(pixels: Vec2) -> Frame {
    let mut input = Frame::default();
    input.pointer.click = Some(pixels);
    input
}

#[test]
fn a_button_responds_up_to_its_corners_and_no_further_at_every_pixel_ratio() {
    let (button, mut bench) = (GRID.cell(2, 2, 3), Bench::new(desktop()));
    for viewport in viewports() {
        bench.canvas.begin(viewport);
        for toward in [(-1.0, -1.0), (1.0, -1.0), (1.0, 1.0), (-1.0, 1.0)] {
            for (beyond, expected) in [(-0.5, Some(3)), (0.5, None)] {
                let point = button.center() + Vec2::from(toward) * (button.size() / 2.0 + beyond);
                let pressed = bench.choose(&clicking(point * viewport.zoom));
                assert_eq!(pressed, expected, "{viewport:?}");
            }
        }
    }
}

#[test]
fn a_pad_walks_the_grid_and_goes_round_at_its_ends() {
    let mut bench = Bench::new(desktop());
    for (dir, expected) in [
        (Dir::Down, 2),
        (Dir::Right, 3),
        (Dir::Up, 1),
        (Dir::Left, 0),
        (Dir::Up, 2),
    ] {
        assert_eq!(bench.choose(&pressing(UiAction::Move(dir))), None);
        assert_eq!(bench.choose(&pressing(UiAction::Confirm)), Some(expected));
    }
}

#[test]
fn a_quick_second_click_counts_only_on_the_same_control_or_far_from_it() {
    let mut bench = Bench::new(desktop());
    let [edge, across] = [
        GRID.cell(2, 2, 0).right() - 1.0,
        GRID.cell(2, 2, 1).left() + 1.0,
    ];
    for (time, x, expected) in [
        (0.0, edge, Some(0)),
        (0.1, edge, Some(0)),
        (0.2, across, None),
        (0.7, across, Some(1)),
        (0.8, GRID.x + 1.0, Some(0)),
    ] {
        bench.time = time;
        assert_eq!(
            bench.choose(&clicking(vec2(x, 50.0))),
            expected,
            "at {time}"
        );
    }
}

#[test]
fn text_shrinks_to_its_room_and_is_described_as_cut_only_if_that_fails() {
    let mut bench = Bench::new(desktop());
    for (width, is_cut) in [(400.0, false), (130.0, false), (40.0, true)] {
        let (_, output) = bench.frame(&Frame::default(), |ui| {
            let style = ui.style(theme::LARGE, theme::TEXT);
            let area = Rect::new(0.0, 0.0, width, 20.0);
            ui.text(&Text::plain("Waiting for a seat"), area, style);
        });
        assert_eq!(output.widgets[0].cut, is_cut, "in {width}");
    }
}
