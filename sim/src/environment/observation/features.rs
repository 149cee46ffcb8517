//! `features`: the whole game as a flat vector, made to be cheap.

use pacarena_shared::game::{PickupKind, Role, WASHED_AWAY_TICKS};
use pacarena_shared::units::{Dir, Seat, Size, Tick, Tile, seconds};

use super::dimensions::Dimensions;
use super::ground::{Ground, PELLET};
use super::source::{Pose, SeenGhost, SeenPlayer, Source, flag, share, timer};

const ROUND_VALUES: usize = 8;
const PLAYER_VALUES: usize = 16;
const GHOST_VALUES: usize = 6;
const PICKUP_VALUES: usize = 2 + PickupKind::ALL.len();

/// What reads as 1.
const FULL_LEVEL: u32 = 20;
const FULL_LIVES: u32 = 5;
const FULL_ROUND_TICKS: Tick = seconds(180);
const FULL_LEAD_POINTS: f32 = 5000.0;

pub fn length(dimensions: &Dimensions, ground_values: usize) -> usize {
    let flood_values = if dimensions.has_flood {
        dimensions.size.area()
    } else {
        0
    };
    ROUND_VALUES
        + PLAYER_VALUES * dimensions.seats
        + GHOST_VALUES * dimensions.ghosts
        + PICKUP_VALUES * dimensions.pickups
        + ground_values
        + flood_values
}

#[inline]
pub fn write(
    dimensions: &Dimensions,
    ground: &Ground,
    source: &impl Source,
    seat: Seat,
    mut out: &mut [f32],
) {
    let (scale, me) = (Scale::of(dimensions.size), source.player(seat));
    put(&mut out, round(ground, source, &me));
    put(&mut out, player(scale, &me, &me));
    for other in source.others(seat) {
        put(&mut out, player(scale, &other, &me));
    }
    put_padded(
        &mut out,
        dimensions.ghosts,
        source.ghosts().map(|seen| ghost(scale, &seen)),
    );
    let pickups = source.pickups().iter();
    put_padded(
        &mut out,
        dimensions.pickups,
        pickups.map(|seen| pickup(scale, seen.tile, seen.kind)),
    );
    let (tiles, water) = out.split_at_mut(ground.bytes.len());
    for (value, &byte) in tiles.iter_mut().zip(&ground.bytes) {
        *value = f32::from(byte) / f32::from(PELLET);
    }
    if dimensions.has_flood {
        water.fill(0.0);
        for (tile, depth) in source.flooded_tiles() {
            water[dimensions.size.index(tile)] = depth;
        }
    }
}

#[inline(always)]
fn put<const N: usize>(out: &mut &mut [f32], values: [f32; N]) {
    let room = out.split_off_mut(..N).expect("the length allows for it");
    room.copy_from_slice(&values);
}

#[inline(always)]
fn put_padded<const N: usize>(
    out: &mut &mut [f32],
    count: usize,
    mut rows: impl Iterator<Item = [f32; N]>,
) {
    for _ in 0..count {
        put(out, rows.next().unwrap_or([0.0; N]));
    }
}

/// Takes the maze to the square from 0 to 1.
#[derive(Clone, Copy)]
struct Scale(f32, f32);

impl Scale {
    #[inline]
    fn of(size: Size) -> Scale {
        Scale(1.0 / f32::from(size.width), 1.0 / f32::from(size.height))
    }

    #[inline(always)]
    fn point(self, x: f32, y: f32) -> [f32; 2] {
        [(x + 0.5) * self.0, (y + 0.5) * self.1].map(|value| value.min(1.0))
    }

    #[inline(always)]
    fn pose(self, Pose { place, dir, .. }: Pose) -> [f32; 4] {
        let ([x, y], (across, down)) = (self.point(place.x, place.y), dir.step());
        [x, y, across as f32, down as f32]
    }
}

#[inline(always)]
fn round(ground: &Ground, source: &impl Source, me: &SeenPlayer) -> [f32; ROUND_VALUES] {
    let exits = source.maze().exits(me.pose.tile);
    let [up, left, down, right] = Dir::ALL.map(|dir| flag(exits.contains(dir)));
    [
        ground.food_share(),
        share(source.level().into(), FULL_LEVEL),
        share(source.ticks_left().unwrap_or(0), FULL_ROUND_TICKS),
        flag(source.fruit().is_some()),
        up,
        left,
        down,
        right,
    ]
}

#[inline(always)]
fn player(scale: Scale, player: &SeenPlayer, me: &SeenPlayer) -> [f32; PLAYER_VALUES] {
    let [x, y, across, down] = scale.pose(player.pose);
    let lead = (player.score as f32 - me.score as f32) * (1.0 / FULL_LEAD_POINTS);
    let has = |kind| flag(player.boost == Some(kind));
    [
        x,
        y,
        across,
        down,
        flag(player.alive),
        flag(player.side == me.side),
        flag(player.role == Role::Ghost),
        share(player.lives.into(), FULL_LIVES),
        lead.clamp(-1.0, 1.0),
        timer(player.power_ticks),
        timer(player.shield_ticks),
        timer(player.fright_ticks),
        share(player.wet_ticks, WASHED_AWAY_TICKS),
        has(PickupKind::Chilli),
        has(PickupKind::Fern),
        has(PickupKind::Firefly),
    ]
}

#[inline(always)]
fn ghost(scale: Scale, ghost: &SeenGhost) -> [f32; GHOST_VALUES] {
    let [x, y, across, down] = scale.pose(ghost.pose);
    [
        x,
        y,
        across,
        down,
        flag(ghost.hunts()),
        timer(ghost.fright_ticks),
    ]
}

fn pickup(scale: Scale, tile: Tile, kind: PickupKind) -> [f32; PICKUP_VALUES] {
    let mut values = [0.0; PICKUP_VALUES];
    values[..2].copy_from_slice(&scale.point(tile.x.into(), tile.y.into()));
    values[2 + kind as usize] = 1.0;
    values
}
