//! The first four levels of `classic`, which between them show each kind of board.

use macroquad::math::{Rect, Vec2, vec2};
use pacarena::art::draw_undergrowth;
use pacarena::board::BoardView;
use pacarena::paint::Canvas;
use pacarena::picture::Picture;
use pacarena_shared::game::{RuleSet, State};
use pacarena_shared::scene::Scene;
use pacarena_shared::settings::Settings;

pub const SIZE: Vec2 = vec2(1500.0, 1640.0);

pub fn draw(canvas: &mut Canvas) {
    draw_undergrowth(canvas);
    let rules = RuleSet::Classic;
    let board = Settings {
        seats: 4,
        ..Settings::new(rules)
    }
    .board(0, false)
    .expect("the default game is legal");
    let mut scene = Scene::of(&board, &State::new(&board, 0));
    for index in 0..4_u8 {
        scene.level = index + 1;
        let corner = vec2((index % 2).into(), (index / 2).into()) * SIZE / 2.0;
        let stage = Rect::new(corner.x, corner.y, SIZE.x / 2.0, SIZE.y / 2.0);
        BoardView::default().draw(
            canvas,
            &Picture::new(&scene, &board.maze, rules),
            stage,
            0.0,
        );
    }
}
