//! A [`Scene`] as a fixed row of whole numbers, its channels. Food is kept apart from them.
//!
//! One function, [`visit`], serves both ways, so writing and reading cannot disagree. The order of
//! the channels and the numbers of the variants are part of the file format. Ghosts' targets are
//! left out: they would be a fifth of the file.

use crate::game::{
    Capture, Flood, Fruit, Halt, MAX_HANDICAP, Outcome, Pickup, PickupKind, Prize, PrizeKind, Role,
    TEAMS, Tally,
};
use crate::maze::Maze;
use crate::scene::{
    BoostView, FruitView, GhostMode, GhostView, Place, PlayerView, Scene, ScenePhase,
};
use crate::tile_set::TileSet;
use crate::units::{Dir, Seat, Side, Tile};

/// Places are stored in these parts of a tile, and played back within [`PLACE_TOLERANCE`] of them.
const PLACE_STEPS: f32 = 24.0;
const PLACE_TOLERANCE: i32 = 1;

const FRUIT_KINDS: u8 = 8;
const SEATS_PER_PICKUP_SLOT: usize = 4;

/// One end of the channels: a writer notes each value, and a reader replaces it.
pub trait Visitor {
    /// `tolerance` is how far off the value may be when it is played back.
    fn visit_value(&mut self, value: &mut i32, tolerance: i32);
}

trait Channel {
    fn visit(&mut self, visitor: &mut impl Visitor);
}

/// Passes each of a scene's channels through `visitor`, in order.
#[inline]
pub fn visit(scene: &mut Scene, version: u32, visitor: &mut impl Visitor) {
    visit_version_1(scene, visitor);
    if version >= 2 {
        visit_version_2(scene, visitor);
    }
}

/// The channels that version 2 added after those of version 1.
#[inline]
fn visit_version_2(scene: &mut Scene, visitor: &mut impl Visitor) {
    scene.teams.visit(visitor);
    scene.flood.visit(visitor);
    scene.pickup_ticks.visit(visitor);
    for slot in 0..scene.players.len().div_ceil(SEATS_PER_PICKUP_SLOT) {
        let listed = scene.pickups.get(slot).copied();
        let mut pickup = listed;
        pickup.visit(visitor);
        scene.pickups.extend(pickup.filter(|_| listed.is_none()));
    }
    for player in &mut scene.players {
        player.side.0.visit(visitor);
        player.handicap.visit(visitor);
        player.boost.visit(visitor);
        player.wet_ticks.visit(visitor);
        player.food_to_life.visit(visitor);
        player.tally.pickups.visit(visitor);
        let mut flooded = player.caught.is_some_and(|capture| capture.flooded);
        flooded.visit(visitor);
        player.caught = player.caught.map(|capture| Capture { flooded, ..capture });
    }
}

#[inline]
fn visit_version_1(scene: &mut Scene, visitor: &mut impl Visitor) {
    scene.visit(visitor);
    let Scene {
        winners,
        players,
        ghosts,
        ..
    } = scene;
    for (seat, player) in (0..=Seat::MAX).zip(players) {
        player.visit(visitor);
        let listed = winners.contains(&seat);
        let mut has_won = listed;
        has_won.visit(visitor);
        if has_won && !listed {
            winners.push(seat);
        }
    }
    for ghost in ghosts {
        ghost.visit(visitor);
    }
}

/// A scene for a reader to fill.
pub fn blank_scene(seats: u8, ghosts: u8, food: TileSet) -> Scene {
    let (place, dir) = (Place::default(), Dir::Up);
    let player = PlayerView {
        place,
        dir,
        wanted: dir,
        moving: false,
        role: Role::Pac,
        side: Side::default(),
        caught: None,
        score: 0,
        lives: 0,
        comebacks: 0,
        power_ticks: 0,
        shield_ticks: 0,
        fright_ticks: 0,
        dangerous: false,
        tally: Tally::default(),
        prize: None,
        handicap: 0,
        boost: None,
        wet_ticks: 0,
        food_to_life: None,
    };
    let ghost = GhostView {
        place,
        dir,
        mode: GhostMode::Home,
        fright_ticks: 0,
        target: None,
    };
    Scene {
        tick: 0,
        phase: ScenePhase::Playing,
        halt: None,
        phase_ticks: 0,
        outcome: None,
        winners: Vec::new(),
        level: 0,
        round_ticks: None,
        fright_ticks: 0,
        unlimited_lives: false,
        food,
        fruit: None,
        pickups: Vec::new(),
        pickup_ticks: 0,
        flood: None,
        teams: 0,
        players: vec![player; seats.into()],
        ghosts: vec![ghost; ghosts.into()],
    }
}

/// Whether a scene from a file names only seats, tiles and fruit that exist, and so can be drawn.
pub fn is_sound(scene: &Scene, maze: &Maze) -> bool {
    let is_seat = |seat: Seat| usize::from(seat) < scene.players.len();
    let is_within = |at: f32, side: u8| (-1.0..=side.into()).contains(&at);
    let capture_is_sound =
        |capture: Capture| capture.tick <= scene.tick && capture.by.is_none_or(is_seat);
    let feat_is_sound = |prize: Prize| {
        prize.tick <= scene.tick
            && maze.contains(prize.tile)
            && !matches!(prize.kind, PrizeKind::Rival(seat) if !is_seat(seat))
    };
    scene
        .places()
        .all(|place| is_within(place.x, maze.width()) && is_within(place.y, maze.height()))
        && scene
            .fruit
            .is_none_or(|view| view.fruit.kind < FRUIT_KINDS && maze.contains(view.tile))
        && scene
            .pickups
            .iter()
            .all(|pickup| maze.contains(pickup.tile))
        && scene.teams <= *TEAMS.end()
        && scene.players.iter().all(|player| {
            let has_side = if scene.teams > 0 {
                player.side.0 < scene.teams
            } else {
                is_seat(player.side.0)
            };
            has_side
                && player.handicap <= MAX_HANDICAP
                && player.caught.is_none_or(capture_is_sound)
                && player.prize.is_none_or(feat_is_sound)
        })
}

impl Channel for Place {
    #[inline]
    fn visit(&mut self, visitor: &mut impl Visitor) {
        for axis in [&mut self.x, &mut self.y] {
            // Counting from one tile outside makes every place positive, so a cast can round it.
            let mut steps = ((*axis + 1.0) * PLACE_STEPS + 0.5) as i32;
            visitor.visit_value(&mut steps, PLACE_TOLERANCE);
            *axis = steps as f32 / PLACE_STEPS - 1.0;
        }
    }
}

impl Channel for PrizeKind {
    #[inline]
    fn visit(&mut self, visitor: &mut impl Visitor) {
        let mut number = match *self {
            PrizeKind::Ghost => -2,
            PrizeKind::Fruit => -1,
            PrizeKind::Rival(seat) => seat.into(),
            PrizeKind::Pickup(PickupKind::Chilli) => -3,
            PrizeKind::Pickup(PickupKind::Fern) => -4,
            PrizeKind::Pickup(PickupKind::Firefly) => -5,
            PrizeKind::Pickup(PickupKind::Pod) => -6,
        };
        visitor.visit_value(&mut number, 0);
        *self = match number {
            ..-5 => PrizeKind::Pickup(PickupKind::Pod),
            -5 => PrizeKind::Pickup(PickupKind::Firefly),
            -4 => PrizeKind::Pickup(PickupKind::Fern),
            -3 => PrizeKind::Pickup(PickupKind::Chilli),
            -2 => PrizeKind::Ghost,
            -1 => PrizeKind::Fruit,
            seat => PrizeKind::Rival(seat as Seat),
        };
    }
}

impl Channel for bool {
    #[inline]
    fn visit(&mut self, visitor: &mut impl Visitor) {
        let mut number = u8::from(*self);
        number.visit(visitor);
        *self = number != 0;
    }
}

/// A missing value still takes its channels, which then hold the given blank.
macro_rules! options {
    ($($name:ty = $blank:expr;)+) => {$(
        impl Channel for Option<$name> {
            #[inline]
            fn visit(&mut self, visitor: &mut impl Visitor) {
                let (mut is_some, mut value) = (self.is_some(), self.unwrap_or($blank));
                is_some.visit(visitor);
                value.visit(visitor);
                *self = is_some.then_some(value);
            }
        }
    )+};
}

macro_rules! numbers {
    ($($number:ty),+) => {$(
        impl Channel for $number {
            #[inline]
            fn visit(&mut self, visitor: &mut impl Visitor) {
                let mut number = *self as i32;
                visitor.visit_value(&mut number, 0);
                *self = number as $number;
            }
        }
    )+};
}

macro_rules! variants {
    ($($name:ident { $($variant:ident = $number:literal),+ })+) => {$(
        impl Channel for $name {
            #[inline]
            fn visit(&mut self, visitor: &mut impl Visitor) {
                let mut number = match self { $($name::$variant => $number),+ };
                visitor.visit_value(&mut number, 0);
                *self = match number { $($number => $name::$variant,)+ _ => *self };
            }
        }
    )+};
}

macro_rules! fields {
    ($($name:ident { $($field:ident),+ })+) => {$(
        impl Channel for $name {
            #[inline]
            fn visit(&mut self, visitor: &mut impl Visitor) {
                $(self.$field.visit(visitor);)+
            }
        }
    )+};
}

numbers!(u8, u16, u32);

variants! {
    Dir { Up = 0, Left = 1, Down = 2, Right = 3 }
    Role { Pac = 0, Ghost = 1 }
    PickupKind { Chilli = 0, Fern = 1, Firefly = 2, Pod = 3 }
    ScenePhase { Warmup = 0, Countdown = 1, Playing = 2, Over = 3 }
    Halt { Ready = 0, GhostEaten = 1, Caught = 2, Cleared = 3 }
    Outcome { Won = 0, Lost = 1, Finished = 2 }
    GhostMode { Home = 0, Scatter = 1, Chase = 2, Frightened = 3, Eaten = 4 }
}

fields! {
    Tile { x, y }
    Pickup { kind, tile }
    BoostView { kind, ticks }
    Flood { dry_steps, next_dry_steps, ticks }
    Fruit { kind, points }
    FruitView { fruit, tile, ticks }
    Prize { kind, points, tile, tick }
    Tally { dots, pellets, ghosts, rivals, fruit, deaths }
    Capture { tick, by }
    GhostView { place, dir, mode, fright_ticks }
    PlayerView {
        place, dir, wanted, moving, role, caught, score, lives, comebacks, power_ticks,
        shield_ticks, fright_ticks, dangerous, tally, prize
    }
    Scene {
        phase, halt, phase_ticks, outcome, level, round_ticks, fright_ticks, unlimited_lives, fruit
    }
}

options! {
    u8 = 0;
    u16 = 0;
    u32 = 0;
    Pickup = Pickup { kind: PickupKind::Chilli, tile: Tile::new(0, 0) };
    BoostView = BoostView { kind: PickupKind::Chilli, ticks: 0 };
    Flood = Flood::default();
    Halt = Halt::Ready;
    Outcome = Outcome::Finished;
    Capture = Capture { tick: 0, by: None, flooded: false };
    Prize = Prize { kind: PrizeKind::Ghost, points: 0, tile: Tile::new(0, 0), tick: 0 };
    FruitView = FruitView { fruit: Fruit { kind: 0, points: 0 }, tile: Tile::new(0, 0), ticks: 0 };
}
