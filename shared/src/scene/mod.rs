//! What a player can see at one moment, with no trace of the rules that led to it.
//!
//! The window, the JSON view and replays all show a [`Scene`]. Places are in tiles from the top
//! left, with whole numbers at tile centres. Fields named `*_ticks` are times left or elapsed.

mod place;

use serde::{Deserialize, Serialize};

pub use self::place::Place;

use crate::game::{
    self, Board, Capture, Flood, Fruit, GhostDuty, Halt, Outcome, PICKUP_TICKS, Pickup, PickupKind,
    Prize, Ranking, Role, Stance, State, Tally,
};
use crate::tile_set::TileSet;
use crate::units::{Dir, Seat, Side, Size, Tick, Tile, seconds};

/// Frightened ghosts and power flash for this long before they wear off.
pub const FLASH_TICKS: Tick = seconds(2);

/// An actor that is further on than this a moment later was put there, and did not walk.
const LONGEST_GLIDE_TILES: f32 = 1.0;

#[derive(Clone, Debug, PartialEq)]
pub struct Scene {
    pub tick: Tick,
    pub phase: ScenePhase,
    /// Why a lone player's game stands still, if it does.
    pub halt: Option<Halt>,
    /// What is left of a countdown or a halt; once the round is over, the time since.
    pub phase_ticks: Tick,
    pub outcome: Option<Outcome>,
    pub winners: Vec<Seat>,
    pub level: u8,
    /// What is left of a round that runs by the clock.
    pub round_ticks: Option<Tick>,
    pub fright_ticks: Tick,
    pub unlimited_lives: bool,
    /// Dots and power pellets; the maze says which is which.
    pub food: TileSet,
    pub fruit: Option<FruitView>,
    pub pickups: Vec<Pickup>,
    /// Until the pick-ups wilt.
    pub pickup_ticks: Tick,
    pub flood: Option<Flood>,
    /// How many teams the rivals form, or 0.
    pub teams: u8,
    pub players: Vec<PlayerView>,
    /// In packs of jaguar, owl, bat and viper: see [`game::GhostKind::of`].
    pub ghosts: Vec<GhostView>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum ScenePhase {
    Warmup,
    Countdown,
    Playing,
    Over,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct FruitView {
    pub fruit: Fruit,
    pub tile: Tile,
    pub ticks: Tick,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct PlayerView {
    pub place: Place,
    pub dir: Dir,
    /// The turn that it will take when it can.
    pub wanted: Dir,
    pub moving: bool,
    pub role: Role,
    pub side: Side,
    /// Set while it is off the board.
    pub caught: Option<Capture>,
    pub score: u32,
    pub lives: u8,
    pub comebacks: u8,
    pub power_ticks: Tick,
    pub shield_ticks: Tick,
    /// For a player's ghost, how long it stays frightened.
    pub fright_ticks: Tick,
    /// Whether it would catch a rival now. A swerve takes this away for a moment.
    pub dangerous: bool,
    pub tally: Tally,
    pub prize: Option<Prize>,
    pub handicap: u8,
    pub boost: Option<BoostView>,
    /// It is washed away when this reaches [`game::WASHED_AWAY_TICKS`].
    pub wet_ticks: Tick,
    /// How much more it has to eat for a spare life, if it can earn one.
    pub food_to_life: Option<u16>,
}

/// A pick-up that is at work.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct BoostView {
    pub kind: PickupKind,
    pub ticks: Tick,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct GhostView {
    pub place: Place,
    pub dir: Dir,
    pub mode: GhostMode,
    pub fright_ticks: Tick,
    /// The tile that it aims at, which may be off the maze.
    pub target: Option<(i32, i32)>,
}

/// Only `Scatter` and `Chase` can catch anyone. `Frightened` comes before `Home`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum GhostMode {
    Home,
    Scatter,
    Chase,
    Frightened,
    Eaten,
}

impl Scene {
    pub fn of(board: &Board, state: &State) -> Scene {
        let in_play = if board.setup.warmup {
            ScenePhase::Warmup
        } else {
            ScenePhase::Playing
        };
        let (phase, halt, phase_ticks) = match state.phase {
            game::Phase::Playing => (in_play, None, 0),
            game::Phase::Countdown { .. } | game::Phase::Over { .. } if board.setup.warmup => {
                (in_play, None, 0)
            }
            game::Phase::Countdown { until } => (
                ScenePhase::Countdown,
                None,
                until.saturating_sub(state.tick),
            ),
            game::Phase::Halted { until, cause } => {
                (in_play, Some(cause), until.saturating_sub(state.tick))
            }
            game::Phase::Over { at, .. } => (ScenePhase::Over, None, state.tick.saturating_sub(at)),
        };
        let fruit = board.level(state.level).fruit.filter(|_| state.has_fruit());
        Scene {
            tick: state.tick,
            phase,
            halt,
            phase_ticks,
            outcome: state.outcome().filter(|_| !board.setup.warmup),
            winners: if phase == ScenePhase::Over {
                state.winners(board)
            } else {
                Vec::new()
            },
            level: state.level,
            round_ticks: board.time_limit().map(|limit| limit - state.clock),
            fright_ticks: state.fright_until - state.clock,
            unlimited_lives: board.rules.lives.is_none(),
            food: state.food.clone(),
            fruit: fruit.map(|fruit| FruitView {
                fruit,
                tile: board.maze.fruit_spot(),
                ticks: state.fruit_until - state.clock,
            }),
            pickups: state.pickups.clone(),
            pickup_ticks: if state.pickups.is_empty() {
                0
            } else {
                PICKUP_TICKS - state.clock.0 % PICKUP_TICKS
            },
            flood: state.flood(board),
            teams: board.teams(),
            players: (0..board.setup.seats)
                .map(|seat| PlayerView::of(board, state, seat))
                .collect(),
            ghosts: (0..state.ghosts.len())
                .map(|index| GhostView::of(board, state, index))
                .collect(),
        }
    }

    /// A seat's team, counted from 0, if the rivals form teams.
    pub fn team(&self, seat: Seat) -> Option<u8> {
        let player = self.players.get(usize::from(seat))?;
        (self.teams > 0).then_some(player.side.0)
    }

    pub fn ranking(&self) -> Ranking {
        let players = self.players.iter();
        Ranking::new(players.map(|player| (player.side, player.lives, player.score)))
    }

    /// Moves each actor `share` of the way to its place in `next`, a tick or two later.
    pub fn glide_toward(&mut self, next: &Scene, share: f32, size: Size) {
        for (place, later) in self.places_mut().zip(next.places()) {
            if place.distance(later, size) < LONGEST_GLIDE_TILES {
                *place = place.toward(later, share, size);
            }
        }
    }

    /// Every actor's place: the players by seat, then the ghosts.
    pub fn places(&self) -> impl Iterator<Item = Place> + '_ {
        self.players
            .iter()
            .map(|player| player.place)
            .chain(self.ghosts.iter().map(|ghost| ghost.place))
    }

    /// The same places as [`Scene::places`], to change.
    pub fn places_mut(&mut self) -> impl Iterator<Item = &mut Place> {
        let players = self.players.iter_mut().map(|player| &mut player.place);
        players.chain(self.ghosts.iter_mut().map(|ghost| &mut ghost.place))
    }
}

impl PlayerView {
    pub fn stance(&self) -> Stance {
        Stance::new(
            self.side,
            self.role,
            self.power_ticks > 0,
            self.fright_ticks > 0,
        )
    }

    fn of(board: &Board, state: &State, seat: Seat) -> PlayerView {
        let (player, clock) = (&state.players[usize::from(seat)], state.clock);
        PlayerView {
            place: Place::of(&player.mover, clock),
            dir: player.mover.at(clock).dir,
            wanted: player.mover.wanted,
            moving: state.phase == game::Phase::Playing
                && player.is_alive()
                && player.hold.is_none()
                && player.mover.is_moving(clock),
            role: player.role,
            side: board.side(seat),
            caught: player.caught,
            score: if board.setup.warmup { 0 } else { player.score },
            lives: player.lives,
            comebacks: player.comebacks_left,
            power_ticks: player.power_until - clock,
            shield_ticks: player.shield_until - clock,
            fright_ticks: player.frightened_until - clock,
            dangerous: state.is_dangerous(board, seat),
            tally: player.tally,
            prize: player.prize,
            handicap: player.handicap,
            boost: player.boost.map(|boost| BoostView {
                kind: boost.kind,
                ticks: boost.until - clock,
            }),
            wet_ticks: player.wet_ticks.into(),
            food_to_life: player.food_to_life(board),
        }
    }
}

impl GhostMode {
    #[inline]
    pub fn of(state: &State, ghost: &game::Ghost) -> GhostMode {
        match ghost.duty {
            GhostDuty::Eaten => GhostMode::Eaten,
            _ if ghost.is_frightened(state.clock) => GhostMode::Frightened,
            GhostDuty::Waiting | GhostDuty::Leaving => GhostMode::Home,
            GhostDuty::Roaming if state.is_scatter() => GhostMode::Scatter,
            GhostDuty::Roaming => GhostMode::Chase,
        }
    }
}

impl GhostView {
    fn of(board: &Board, state: &State, index: usize) -> GhostView {
        let (ghost, clock) = (&state.ghosts[index], state.clock);
        let mode = GhostMode::of(state, ghost);
        GhostView {
            place: Place::of(&ghost.mover, clock),
            dir: ghost.mover.at(clock).dir,
            mode,
            fright_ticks: ghost.frightened_until - clock,
            target: matches!(mode, GhostMode::Scatter | GhostMode::Chase)
                .then(|| game::ghost_target(board, state, index)),
        }
    }
}
