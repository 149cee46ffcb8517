//! Waits for an answer from a server, then goes on with it or says what went wrong.

use macroquad::math::{Rect, vec2};

use super::errors;
use super::flow::{Flow, Screen};
use super::notice::Notice;
use crate::art::{Avatar, Item, Pose};
use crate::context::Context;
use crate::description::Role;
use crate::input::UiAction;
use crate::platform::Request;
use crate::theme::{self, Tint};
use crate::ui::{CONTROL_HEIGHT, Control, Cut, Ui};
use crate::words;

/// Most answers come sooner than this many seconds, and need no button to give up.
const PATIENCE_SECONDS: f32 = 1.0;
pub const SPINNER_HEIGHT: f32 = 64.0;

type Sequel<T> = Box<dyn Fn(T, &mut Context) -> Flow>;

pub struct Waiting<T> {
    request: Request<T>,
    then: Sequel<T>,
    age: f32,
}

impl<T> Waiting<T> {
    pub fn new(request: Request<T>, then: impl Fn(T, &mut Context) -> Flow + 'static) -> Self {
        Self {
            request,
            then: Box::new(then),
            age: 0.0,
        }
    }
}

impl<T> Screen for Waiting<T> {
    fn name(&self) -> &'static str {
        "waiting"
    }

    fn show(&mut self, ui: &mut Ui, context: &mut Context) -> Flow {
        self.age += ui.elapsed;
        let cancelled = show_wait(ui, self.age);
        match self.request.poll() {
            Some(Ok(answer)) => (self.then)(answer, context),
            Some(Err(error)) => Flow::swap(Notice::new(words::failed(), errors::http(&error))),
            None => Flow::back_if(cancelled),
        }
    }
}

/// Fills the window with a wait that has lasted `age` seconds. Says whether it was given up.
pub fn show_wait(ui: &mut Ui, age: f32) -> bool {
    let window = ui.viewport().rect();
    ui.canvas.rect(window, theme::NIGHT.faded(0.7));
    let middle = window.centred(ui.scaled(140.0), SPINNER_HEIGHT);
    show_spinner(ui, middle);
    let button = Rect::new(middle.x, middle.bottom(), middle.w, CONTROL_HEIGHT);
    age > PATIENCE_SECONDS && ui.button(&Control::button(words::cancel()), button)
        || ui.did(UiAction::Back)
}

/// A paca running down an endless trail of seeds.
pub fn show_spinner(ui: &mut Ui, area: Rect) {
    const SEEDS_PER_SECOND: f64 = 2.5;
    const SEEDS: u8 = 4;
    ui.describe(Role::Image, &words::loading(), area);
    let paca = area.center() - vec2(36.0, 0.0);
    let eaten = (ui.time * SEEDS_PER_SECOND).fract() as f32;
    for seed in 1..=SEEDS {
        let away = f32::from(seed) - eaten;
        ui.canvas.faded(f32::from(SEEDS) - away, |canvas| {
            Item::Seed.draw(canvas, paca + vec2(10.0 + away * 22.0, 0.0), 6.0);
        });
    }
    let avatar = Avatar::of(0).pose(Pose::Run).at(ui.time);
    avatar.draw(ui.canvas, paca, 20.0);
}
