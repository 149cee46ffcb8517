//! The whole of a maze that is too large for the stage, with everyone on it.

use macroquad::color::WHITE;
use macroquad::math::{Rect, Vec2};
use pacarena_shared::scene::GhostMode;

use super::playfield::Shown;
use super::walls::Walls;
use crate::art::{Costume, Icon};
use crate::paint::Canvas;
use crate::picture::{Picture, centre_of, position};
use crate::theme::{self, Tint};
use crate::ui::{Cut, card};

const PADDING: f32 = 9.0;

pub fn draw(
    canvas: &mut Canvas,
    area: Rect,
    stage: Rect,
    picture: &Picture,
    walls: &Walls,
    shown: &Shown,
) {
    card(canvas, area);
    let room = area.inset(PADDING, PADDING);
    let scale = (room.size() / picture.maze_size()).min_element();
    let map = room.centred(picture.maze_size().x * scale, picture.maze_size().y * scale);
    let project = |position: Vec2| map.point() + (position + 0.5) * scale;
    walls.draw_map(canvas, map, shown.palette);

    let corner = project(shown.projection.unproject(stage.point()));
    let size = stage.size() / shown.projection.tile * scale;
    if let Some(in_view) = Rect::new(corner.x, corner.y, size.x, size.y).intersect(map) {
        canvas.border(in_view, 3.0, 1.0, WHITE.faded(0.6));
    }
    for &pellet in picture
        .maze
        .power_pellets()
        .iter()
        .filter(|&&tile| picture.scene.food.contains(tile))
    {
        canvas.disc(project(centre_of(pellet)), 1.3, theme::FOOD);
    }
    for ghost in &picture.scene.ghosts {
        if matches!(ghost.mode, GhostMode::Scatter | GhostMode::Chase) {
            canvas.disc(project(position(ghost.place)), 1.5, theme::DANGER);
        }
    }
    let leader = picture.leader();
    for (seat, player) in picture
        .players()
        .filter(|(_, player)| player.caught.is_none())
    {
        let centre = project(position(player.place));
        canvas.disc(centre, 2.0, Costume::of(seat).color);
        if picture.is_featured(seat) {
            canvas.ring(centre, 5.0, 2.0, WHITE);
        } else if leader == Some(seat) {
            Icon::Crown.draw(canvas, centre, 5.5, theme::GOLD);
        }
    }
}
