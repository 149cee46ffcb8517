//! `grid`: planes of bytes over the maze.

use pacarena_shared::game::PickupKind;
use pacarena_shared::maze::Maze;
use pacarena_shared::units::{Seat, Tile};

use super::ground::{DOT, Ground, PELLET, WALL};
use super::source::{Pose, Relation, Source, timer};

#[derive(Clone, Copy)]
enum Plane {
    Walls,
    Dots,
    Pellets,
    Agent,
    TeamMates,
    Rivals,
    Threats,
    Prey,
    Fruit,
    Pickups,
    Flood,
}

pub const PLANES: usize = Plane::Flood as usize + 1;

/// On the tile behind an actor, to show its heading.
const TRAIL: f32 = 0.125;
/// Prey fades to this as the agent's power runs out.
const FADED_PREY: f32 = 0.25;

struct Planes<'a> {
    maze: &'a Maze,
    bytes: &'a mut [u8],
}

pub fn write(ground: &Ground, source: &impl Source, seat: Seat, out: &mut [u8]) {
    let (maze, me) = (source.maze(), source.player(seat));
    let area = maze.size().area();
    for (plane, shown) in [
        (Plane::Walls, WALL),
        (Plane::Dots, DOT),
        (Plane::Pellets, PELLET),
    ] {
        for (byte, &lying) in out[plane as usize * area..].iter_mut().zip(&ground.bytes) {
            *byte = if lying == shown { u8::MAX } else { 0 };
        }
    }
    out[Plane::Agent as usize * area..].fill(0);
    let mut planes = Planes { maze, bytes: out };
    if me.alive {
        planes.mark_actor(Plane::Agent, me.pose, 1.0);
    }
    let prey_strength = FADED_PREY + (1.0 - FADED_PREY) * timer(me.power_ticks);
    for (pose, relation) in source.encounters(seat, &me) {
        match relation {
            Relation::TeamMate => planes.mark_actor(Plane::TeamMates, pose, 1.0),
            Relation::Rival => planes.mark_actor(Plane::Rivals, pose, 1.0),
            Relation::Threat => planes.mark_actor(Plane::Threats, pose, 1.0),
            Relation::Prey => planes.mark_actor(Plane::Prey, pose, prey_strength),
            Relation::Harmless => {}
        }
    }
    if let Some(tile) = source.fruit() {
        planes.mark(Plane::Fruit, tile, 1.0);
    }
    for pickup in source.pickups() {
        let kind = f32::from(pickup.kind as u8 + 1) / PickupKind::ALL.len() as f32;
        planes.mark(Plane::Pickups, pickup.tile, kind);
    }
    for (tile, depth) in source.flooded_tiles() {
        planes.mark(Plane::Flood, tile, depth);
    }
}

impl Planes<'_> {
    fn mark(&mut self, plane: Plane, tile: Tile, strength: f32) {
        let size = self.maze.size();
        let byte = &mut self.bytes[plane as usize * size.area() + size.index(tile)];
        *byte = (*byte).max((strength * f32::from(u8::MAX)) as u8);
    }

    fn mark_actor(&mut self, plane: Plane, pose: Pose, strength: f32) {
        self.mark(plane, pose.tile, strength);
        self.mark(
            plane,
            self.maze.neighbour(pose.tile, pose.dir.opposite()),
            TRAIL,
        );
    }
}
