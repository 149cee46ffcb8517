//! Which part of the maze is shown, and where. A maze that fits legibly is shown whole; in a larger
//! one the camera follows a player.

use macroquad::math::{IVec2, Rect, Vec2};

use crate::paint::Viewport;
use crate::theme::approach;

/// Tile sizes in points: the least at which a whole maze is still legible, the size while
/// following, and the most that a tiny maze is blown up to.
const LEGIBLE_TILE: f32 = 10.5;
const FOLLOWING_TILE: std::ops::RangeInclusive<f32> = 17.0..=24.0;
const LARGEST_TILE: f32 = 56.0;
/// While following, about this many tiles span the stage's short side.
const TILES_IN_VIEW: f32 = 28.0;
/// RoomAddress around the outer walls in tiles: for their leaves, and while following, to keep them clear of
/// the stage's fading edge.
const MARGIN: f32 = 0.1;
const FOLLOWING_MARGIN: f32 = 1.5;
/// How fast the camera catches up, per second.
const FOLLOW_RATE: f32 = 7.0;

/// The mapping from tiles to points for one frame. Tiles are a whole number of physical pixels
/// wide and start on one, which keeps the walls sharp.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Projection {
    /// The centre of the top left tile.
    origin: Vec2,
    pub tile: f32,
    /// Whether the whole maze is in view.
    pub whole: bool,
}

impl Projection {
    pub fn project(&self, position: Vec2) -> Vec2 {
        self.origin + position * self.tile
    }

    pub fn unproject(&self, point: Vec2) -> Vec2 {
        (point - self.origin) / self.tile
    }

    /// The cells of a grid of `size` that lie within a tile of `area`, row by row.
    pub fn tiles_in(&self, area: Rect, size: Vec2) -> impl Iterator<Item = IVec2> + use<> {
        let first = (self.unproject(area.point()) - 1.0)
            .max(Vec2::ZERO)
            .as_ivec2();
        let last = (self.unproject(area.point() + area.size()) + 2.0)
            .min(size - 1.0)
            .as_ivec2();
        (first.y..=last.y).flat_map(move |y| (first.x..=last.x).map(move |x| IVec2::new(x, y)))
    }
}

#[derive(Default)]
pub struct Camera {
    /// The position at the middle of the stage, in tiles.
    centre: Option<Vec2>,
}

impl Camera {
    /// Moves on by `elapsed` seconds towards showing all of `subjects` on `stage`.
    pub fn aim(
        &mut self,
        viewport: Viewport,
        stage: Rect,
        maze_size: Vec2,
        subjects: &[Vec2],
        elapsed: f32,
    ) -> Projection {
        let fitting = (stage.size() / (maze_size + 2.0 * MARGIN)).min_element();
        // People who share a screen go their own ways, so they get the whole maze however small.
        let whole = subjects.len() != 1 || is_legible(maze_size, fitting);
        let following = (stage.size().min_element() / TILES_IN_VIEW)
            .clamp(*FOLLOWING_TILE.start(), *FOLLOWING_TILE.end());
        let wanted = if whole {
            fitting.min(LARGEST_TILE)
        } else {
            following
        };
        let tile = (wanted * viewport.scale).floor().max(1.0) / viewport.scale;

        let middle = (maze_size - 1.0) / 2.0;
        let margin = if whole { 0.0 } else { FOLLOWING_MARGIN };
        let slack = ((maze_size - stage.size() / tile) / 2.0 + margin).max(Vec2::ZERO);
        let goal = subjects
            .first()
            .unwrap_or(&middle)
            .clamp(middle - slack, middle + slack);
        // After a tunnel or a new start the subject is out of sight, and a pan would only hide it.
        let in_sight = |centre: &Vec2| {
            ((goal - *centre).abs() * tile)
                .cmplt(stage.size() / 2.0)
                .all()
        };
        let eased = self.centre.filter(in_sight).filter(|_| !whole);
        let centre = eased.map_or(goal, |centre| {
            centre.lerp(goal, approach(FOLLOW_RATE, elapsed))
        });
        self.centre = Some(centre);
        Projection {
            origin: viewport.snap(stage.center() - centre * tile),
            tile,
            whole,
        }
    }
}

/// Small tiles are bearable in a maze of the usual size, but in a large one nobody finds themselves.
fn is_legible(maze_size: Vec2, tile: f32) -> bool {
    const USUAL_SIDE: f32 = 36.0;
    const ROOMY_TILE: f32 = 14.0;
    tile >= if maze_size.max_element() > USUAL_SIDE {
        ROOMY_TILE
    } else {
        LEGIBLE_TILE
    }
}

#[cfg(test)]
mod tests {
    use macroquad::math::vec2;

    use super::*;

    const LARGEST_MAZE: Vec2 = Vec2::splat(128.0);

    #[test]
    fn the_followed_player_stays_on_stage_even_through_a_tunnel() {
        let viewport = Viewport::new(vec2(390.0, 844.0), 3.0);
        let mut camera = Camera::default();
        for step in 0..4000_u16 {
            let subject = vec2(f32::from(step) * 0.2 % 127.0, 100.0);
            let projection = camera.aim(
                viewport,
                viewport.rect(),
                LARGEST_MAZE,
                &[subject],
                1.0 / 60.0,
            );
            assert!(!projection.whole);
            assert!(
                viewport.rect().contains(projection.project(subject)),
                "lost at {subject}"
            );
        }
    }

    #[test]
    fn the_camera_moves_as_far_at_any_frame_rate() {
        let viewport = Viewport::new(vec2(1280.0, 720.0), 1.0);
        let after_half_a_second = |frames: u8| {
            let mut camera = Camera::default();
            let mut aim = |x, elapsed| {
                camera.aim(
                    viewport,
                    viewport.rect(),
                    LARGEST_MAZE,
                    &[vec2(x, 60.0)],
                    elapsed,
                )
            };
            aim(60.0, 0.0);
            (0..frames)
                .map(|_| aim(70.0, 0.5 / f32::from(frames)))
                .fold(None, |_, projection| Some(projection))
        };
        assert_eq!(after_half_a_second(15), after_half_a_second(72));
    }
}
