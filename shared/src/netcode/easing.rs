//! Hiding corrections. The simulation is put right at once; the picture follows along corridors.

use crate::maze::{Maze, paths};
use crate::scene::{Place, Scene};

/// Nothing really moves faster, so true motion is followed exactly.
const FOLLOW_TILES_PER_TICK: f32 = 0.27;

/// On top of that, this share of a gap closes in a tick: two tiles in about 60 ms.
const CLOSING_RATE: f32 = 0.3;

/// Further than this is a new place, not a correction.
const JUMP_TILES: f32 = 4.0;

/// Moves each actor of `scene` back to as near its place as it can have come since `previous`,
/// `ticks` ago. Returns how many were held back.
pub(super) fn ease(maze: &Maze, previous: &Scene, scene: &mut Scene, ticks: f32) -> u32 {
    let size = maze.size();
    let lives = previous
        .players
        .iter()
        .zip(&scene.players)
        .map(|(old, new)| old.caught.is_some() && new.caught.is_none());
    let respawned: Vec<bool> = lives.collect();
    let mut held_back = 0;
    for (index, (place, shown)) in scene.places_mut().zip(previous.places()).enumerate() {
        let gap = shown.distance(*place, size);
        let reach = (FOLLOW_TILES_PER_TICK + gap * CLOSING_RATE) * ticks.max(0.5);
        if gap > reach && gap < JUMP_TILES && respawned.get(index) != Some(&true) {
            *place = walk(maze, shown, *place, reach);
            held_back += 1;
        }
    }
    held_back
}

/// The place `reach` tiles along the corridors from `from` to `goal`.
pub(super) fn walk(maze: &Maze, mut from: Place, goal: Place, mut reach: f32) -> Place {
    let size = maze.size();
    let goal_tile = goal.tile(size);
    loop {
        let here = from.tile(size);
        let next = paths::first_step(maze, here, goal_tile).map(|dir| maze.neighbour(here, dir));
        let centre = next.filter(|&next| next != goal_tile).map(Place::from);
        let stop = centre.unwrap_or(goal);
        let distance = from.distance(stop, size);
        if distance > reach {
            return from.toward(stop, reach / distance, size);
        }
        if centre.is_none() {
            return goal;
        }
        (from, reach) = (stop, reach - distance);
    }
}
