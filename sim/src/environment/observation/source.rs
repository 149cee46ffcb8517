//! What observations are made from: no more than a JSON view holds.

use pacarena_shared::game::{Flood, Pickup, PickupKind, Role, Stance};
use pacarena_shared::maze::Maze;
use pacarena_shared::scene::{GhostMode, Place};
use pacarena_shared::tile_set::TileSet;
use pacarena_shared::units::{Dir, Seat, Side, Tick, Tile, seconds};

/// A timer with this much left, or more, reads as 1.
const FULL_TIMER_TICKS: Tick = seconds(10);

/// Less than a view's rounding. On the very edge of two tiles, an actor is in the one ahead.
const NUDGE_TILES: f32 = 0.0004;

pub trait Source {
    fn maze(&self) -> &Maze;
    fn food(&self) -> &TileSet;
    fn level(&self) -> u8;
    /// Of a round that runs by the clock.
    fn ticks_left(&self) -> Option<Tick>;
    fn fruit(&self) -> Option<Tile>;
    fn pickups(&self) -> &[Pickup];
    fn flood(&self) -> Option<Flood>;
    fn seats(&self) -> Seat;
    fn player(&self, seat: Seat) -> SeenPlayer;
    fn ghosts(&self) -> impl Iterator<Item = SeenGhost>;

    /// The other players, going round the seats from this one.
    #[inline]
    fn others(&self, seat: Seat) -> impl Iterator<Item = SeenPlayer> {
        (seat + 1..self.seats())
            .chain(0..seat)
            .map(|other| self.player(other))
    }

    /// The corridors that are under water, with 1, and those that soon will be, with a half.
    fn flooded_tiles(&self) -> impl Iterator<Item = (Tile, f32)> {
        let maze = self.maze();
        self.flood().into_iter().flat_map(move |flood| {
            let unsafe_tiles = maze
                .corridors()
                .iter()
                .filter(move |&&tile| flood.steps_to_safety(maze, tile) > 0);
            unsafe_tiles.map(move |&tile| (tile, if flood.covers(maze, tile) { 1.0 } else { 0.5 }))
        })
    }

    /// Everybody else who is on the board, with what they mean to `me`.
    fn encounters(&self, seat: Seat, me: &SeenPlayer) -> impl Iterator<Item = (Pose, Relation)> {
        let players = self.others(seat).filter(|other| other.alive);
        let ghosts = self
            .ghosts()
            .map(|ghost| (ghost.pose, me.relation_to_ghost(&ghost)));
        players
            .map(|other| (other.pose, me.relation_to_player(&other)))
            .chain(ghosts)
    }
}

#[derive(Clone, Copy)]
pub struct Pose {
    pub place: Place,
    pub tile: Tile,
    pub dir: Dir,
}

#[derive(Clone, Copy)]
pub struct SeenPlayer {
    pub pose: Pose,
    pub side: Side,
    pub role: Role,
    pub alive: bool,
    pub score: u32,
    pub lives: u8,
    pub power_ticks: Tick,
    pub shield_ticks: Tick,
    pub fright_ticks: Tick,
    pub wet_ticks: Tick,
    pub boost: Option<PickupKind>,
}

#[derive(Clone, Copy)]
pub struct SeenGhost {
    pub pose: Pose,
    pub mode: GhostMode,
    pub fright_ticks: Tick,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Relation {
    TeamMate,
    Threat,
    Prey,
    /// A rival whom a touch would neither catch nor be caught by.
    Rival,
    /// Such a ghost.
    Harmless,
}

impl Pose {
    #[inline(always)]
    pub fn new(maze: &Maze, place: Place, dir: Dir) -> Pose {
        let (across, down) = dir.step();
        // Not `round`, which is a call into the C library on plain x86-64.
        let nearest = |at: f32, step: i32, side: u8| {
            ((at + 0.5 + step as f32 * NUDGE_TILES) as u8).min(side - 1)
        };
        let tile = Tile::new(
            nearest(place.x, across, maze.width()),
            nearest(place.y, down, maze.height()),
        );
        Pose { place, tile, dir }
    }
}

impl SeenPlayer {
    fn stance(&self) -> Stance {
        Stance::new(
            self.side,
            self.role,
            self.power_ticks > 0,
            self.fright_ticks > 0,
        )
    }

    fn relation_to(&self, other: Stance) -> Option<Relation> {
        if other.catches(self.stance()) {
            return Some(Relation::Threat);
        }
        self.stance().catches(other).then_some(Relation::Prey)
    }

    fn relation_to_player(&self, other: &SeenPlayer) -> Relation {
        if other.side == self.side {
            return Relation::TeamMate;
        }
        let relation = self
            .relation_to(other.stance())
            .filter(|_| other.shield_ticks == 0);
        relation.unwrap_or(Relation::Rival)
    }

    fn relation_to_ghost(&self, ghost: &SeenGhost) -> Relation {
        let frightened = ghost.mode == GhostMode::Frightened;
        let stance = Stance::new(Stance::GHOSTS_SIDE, Role::Ghost, false, frightened);
        let relation = self
            .relation_to(stance)
            .filter(|_| frightened || ghost.hunts());
        relation.unwrap_or(Relation::Harmless)
    }
}

impl SeenGhost {
    #[inline]
    pub fn hunts(&self) -> bool {
        matches!(self.mode, GhostMode::Scatter | GhostMode::Chase)
    }
}

/// `part` of `whole`, and at most 1.
#[inline]
pub fn share(part: u32, whole: u32) -> f32 {
    part.min(whole) as f32 * (1.0 / whole as f32)
}

#[inline]
pub fn timer(ticks: Tick) -> f32 {
    share(ticks, FULL_TIMER_TICKS)
}

#[inline]
pub fn flag(is_set: bool) -> f32 {
    f32::from(u8::from(is_set))
}
