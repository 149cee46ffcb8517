//! The spectators' overlay: each bot's route and target, and each ghost's target.

use macroquad::color::Color;
use macroquad::math::Vec2;

use super::appearance::costume;
use super::camera::Projection;
use crate::paint::Canvas;
use crate::picture::{Picture, centre_of, position};
use crate::theme::{self, Tint};

pub fn draw(canvas: &mut Canvas, projection: &Projection, picture: &Picture) {
    let Some(intents) = picture.intents else {
        return;
    };
    for (seat, intent) in intents {
        let Some(player) = picture
            .player(*seat)
            .filter(|player| player.caught.is_none())
        else {
            continue;
        };
        let color = costume(picture, *seat).color;
        // The plan is a little older than the picture, so its first steps may be behind the bot.
        let walked = intent
            .route
            .iter()
            .position(|&tile| centre_of(tile).distance(position(player.place)) <= 0.5);
        let ahead = &intent.route[walked.unwrap_or(0)..];
        // A step of more than one tile is a tunnel, which no line may cross the maze for.
        for stretch in ahead.chunk_by(|from, to| from.manhattan(*to) == 1) {
            let path: Vec<Vec2> = stretch
                .iter()
                .map(|&tile| projection.project(centre_of(tile)))
                .collect();
            canvas.stroke(&path, projection.tile * 0.3, color.faded(0.38));
        }
        if let Some(target) = intent.target {
            canvas.ring(
                projection.project(centre_of(target)),
                projection.tile * 0.5,
                projection.tile * 0.13,
                color,
            );
        }
    }
    for ghost in &picture.scene.ghosts {
        if let Some((x, y)) = ghost.target {
            let target = Vec2::new(x as f32, y as f32).clamp(Vec2::ZERO, picture.maze_size() - 1.0);
            let ends = [position(ghost.place), target].map(|end| projection.project(end));
            canvas.stroke(&ends, 1.5, theme::SPIRIT.faded(0.5));
            draw_cross(canvas, ends[1], projection.tile * 0.32, theme::SPIRIT);
        }
    }
}

fn draw_cross(canvas: &mut Canvas, centre: Vec2, reach: f32, color: Color) {
    for arm in [Vec2::splat(reach), Vec2::splat(reach).perp()] {
        canvas.stroke(&[centre - arm, centre + arm], reach * 0.45, color);
    }
}
