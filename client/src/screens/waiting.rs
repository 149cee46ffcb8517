//! Waits for an answer from a server, then goes on with it or says what went wrong.

use macroquad::math::{Vec2, vec2};

use super::notice::Notice;
use super::{Flow, Screen};
use crate::art::PacSprite;
use crate::context::Context;
use crate::input::UiAction;
use crate::platform::Request;
use crate::theme::{self, Tint, pulse};
use crate::ui::Ui;

type Sequel<T> = Box<dyn Fn(T, &mut Context) -> Flow>;

pub struct Waiting<T> {
    request: Request<T>,
    then: Sequel<T>,
}

impl<T> Waiting<T> {
    pub fn new(request: Request<T>, then: impl Fn(T, &mut Context) -> Flow + 'static) -> Self {
        Self {
            request,
            then: Box::new(then),
        }
    }
}

impl<T> Screen for Waiting<T> {
    fn name(&self) -> &'static str {
        "waiting"
    }

    fn show(&mut self, ui: &mut Ui, context: &mut Context) -> Flow {
        let window = ui.viewport().rect();
        ui.canvas.rect(window, theme::NIGHT.faded(0.62));
        draw_spinner(ui, window.center());
        match self.request.poll() {
            Some(Ok(answer)) => (self.then)(answer, context),
            Some(Err(error)) => Flow::Swap(Box::new(Notice::new("That did not work", error))),
            None => Flow::back_if(ui.did(UiAction::Back)),
        }
    }
}

/// A Pac-Man eating an endless row of dots.
pub fn draw_spinner(ui: &mut Ui, centre: Vec2) {
    const BITES_PER_SECOND: f64 = 2.5;
    const DOTS: u8 = 4;
    let mouth = centre - vec2(30.0, 0.0);
    let eaten = (ui.time * BITES_PER_SECOND).fract() as f32;
    for dot in 1..=DOTS {
        let away = f32::from(dot) - eaten;
        ui.canvas.disc(
            mouth + vec2(away * 22.0, 0.0),
            4.0,
            theme::FOOD.faded(f32::from(DOTS) - away),
        );
    }
    let sprite = PacSprite {
        gape: pulse(ui.time, BITES_PER_SECOND),
        ..PacSprite::portrait(0)
    };
    sprite.draw(ui.canvas, mouth, 18.0);
}
