//! A replay as a spectator sees it, frame by frame and so never short of time.

use std::path::Path;

use anyhow::Result;
use macroquad::math::{Vec2, vec2};
use pacarena::art::draw_undergrowth;
use pacarena::input::Frame;
use pacarena::paint::Canvas;
use pacarena::picture::{Member, Picture};
use pacarena::ui::{DoubleTapGuard, ScreenMemory, Ui};
use pacarena::view::{GameView, Layout};
use pacarena_shared::protocol::invent_name;
use pacarena_shared::replay::Replay;
use pacarena_shared::units::{MAX_SEATS, TICK_RATE, Tick};

pub const SIZE: Vec2 = vec2(1120.0, 630.0);
pub const TICKS_PER_FRAME: usize = 4;

pub struct Film {
    replay: Replay,
    /// Names such as a room gives its bots.
    names: Vec<String>,
    view: GameView,
    memory: ScreenMemory,
}

impl Film {
    pub fn open(replay: &Path) -> Result<Self> {
        Ok(Self {
            replay: Replay::open(std::fs::read(replay)?)?,
            names: (0..MAX_SEATS.into()).map(invent_name).collect(),
            view: GameView::default(),
            memory: ScreenMemory::new("film"),
        })
    }

    pub fn draw(&mut self, canvas: &mut Canvas, tick: Tick) {
        let scene = self.replay.scene_at(tick).expect("the replay is whole");
        let rules = self.replay.rules().unwrap_or_default();
        let mut picture = Picture::new(&scene, self.replay.maze(), rules);
        let names = self.names.iter().take(scene.players.len());
        picture.cast = names
            .map(|name| Member {
                name,
                bot: true,
                ..Member::default()
            })
            .collect();

        draw_undergrowth(canvas);
        let layout = Layout::new(canvas.viewport, 1.0, 0.0);
        let (input, mut guard) = (Frame::default(), DoubleTapGuard::default());
        let mut ui = Ui::new(canvas, &input, &mut self.memory, &mut guard);
        ui.time = f64::from(tick) / f64::from(TICK_RATE);
        ui.elapsed = TICKS_PER_FRAME as f32 / TICK_RATE as f32;
        self.view.show(&mut ui, &picture, &layout);
    }
}
