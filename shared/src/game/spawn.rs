//! Putting actors on the board: at the start, and after being caught.

use std::borrow::Cow;

use super::board::{Board, Roll};
use super::ghost::{Ghost, GhostDuty};
use super::movement::{Mover, Point, TILE_UNITS};
use super::player::{Player, SHIELD_TICKS};
use super::stance::Role;
use super::state::{House, Phase, State, Wave};
use super::{house, roaming};
use crate::units::{Dir, PlayTime, Tick, Tile, seconds};

const COUNTDOWN_TICKS: Tick = seconds(3);

/// How long a player waits for a dry place to come back on, before taking any.
const DRY_GROUND_WAIT_TICKS: Tick = 30;

/// How many places are weighed for a player who comes back.
const RESPAWN_CANDIDATES: usize = 24;

/// Further than this from any foe is neither on it nor beside it.
const RESPAWN_CLEARANCE_UNITS: i32 = 3 * TILE_UNITS / 2;

impl State {
    /// The start of a round, at the room's `tick`.
    pub fn new(board: &Board, tick: Tick) -> State {
        let countdown_ticks = if board.setup.warmup {
            1
        } else {
            COUNTDOWN_TICKS
        };
        let mut state = State {
            tick,
            clock: PlayTime::START,
            phase: Phase::Countdown {
                until: tick + countdown_ticks,
            },
            level: 1,
            players: board
                .starts
                .players
                .iter()
                .map(|&tile| Player::new(board, tile))
                .collect(),
            ghosts: Vec::new(),
            food: board.food.clone(),
            food_left: board.food_count,
            pickups: Vec::new(),
            fruit_until: PlayTime::START,
            fright_until: PlayTime::START,
            wave: Wave::starting(board.level(1), 0, PlayTime::START),
            house: House::default(),
            timers_due: PlayTime::START,
            event_due: PlayTime::START,
        };
        line_up(board, &mut state);
        state
    }
}

/// Puts everyone on their start, with no fright and the first wave ahead.
pub(super) fn line_up(board: &Board, state: &mut State) {
    let clock = state.clock;
    for (seat, &tile) in board.starts.players.iter().enumerate() {
        state.players[seat].power_until = PlayTime::START;
        state.players[seat].shield_until = clock + board.rules.opening_shield_ticks;
        place(board, state, seat, tile);
    }
    let fresh = |(index, &tile): (usize, &Tile)| Ghost {
        mover: Mover::resting(tile, Dir::Left, clock),
        duty: if board.maze.is_house(tile) {
            GhostDuty::Waiting
        } else {
            GhostDuty::Roaming
        },
        frightened_until: PlayTime::START,
        quarry: (index % state.players.len()) as u8,
        goal: board.starts.players[index % state.players.len()],
        must_reverse: false,
        food_counted: state
            .ghosts
            .get(index)
            .map_or(0, |ghost| ghost.food_counted),
    };
    state.ghosts = board.starts.ghosts.iter().enumerate().map(fresh).collect();
    state.fright_until = PlayTime::START;
    state.fruit_until = PlayTime::START;
    state.wave = Wave::starting(board.level(state.level), 0, clock);
    state.house.idle_since = clock;
    state.house.occupied = state
        .ghosts
        .iter()
        .any(|ghost| ghost.duty == GhostDuty::Waiting);
    state.house.sprint_held &= state.house.occupied;
    for index in 0..state.ghosts.len() {
        roaming::plan(board, state, index);
    }
    house::open_door(board, state);
    state.recheck_timers();
}

/// It sets off left where it can, and otherwise waits facing an open way.
fn place(board: &Board, state: &mut State, seat: usize, tile: Tile) {
    let exits = board.maze.exits(tile);
    let dir = if exits.contains(Dir::Left) {
        Dir::Left
    } else {
        exits.last().unwrap_or(Dir::Left)
    };
    let player = &mut state.players[seat];
    // The wish that its player last made stands, or a held key would have to be pressed again.
    let wanted = if state.clock == PlayTime::START {
        dir
    } else {
        player.mover.wanted
    };
    player.mover = Mover::resting(tile, dir, state.clock);
    player.mover.wanted = wanted;
    player.caught = None;
    player.back_at = PlayTime::NEVER;
    player.mover.speed = player.speed(board.level(state.level), state.clock);
    player.trail = [player.sighting(state.clock); 4];
    player.obey(board);
}

/// Brings a caught player back under a shield, unless no place is safe just now.
pub(super) fn respawn(board: &Board, state: &mut State, seat: usize) {
    let role = if state.players[seat].is_contender() {
        Role::Pac
    } else {
        Role::Ghost
    };
    let Some(tile) = safest_tile(board, state, seat, role) else {
        return;
    };
    let player = &mut state.players[seat];
    player.role = role;
    player.shield_until = state.clock + SHIELD_TICKS;
    player.frightened_until = PlayTime::START;
    place(board, state, seat, tile);
    if role == Role::Pac {
        super::food::eat(board, state, seat, tile);
    }
}

fn safest_tile(board: &Board, state: &State, seat: usize, role: Role) -> Option<Tile> {
    let ghosts = state
        .ghosts
        .iter()
        .filter(|_| role == Role::Pac)
        .map(|ghost| ghost.mover);
    let rivals = state
        .players
        .iter()
        .filter(|other| other.is_alive() && other.role != role)
        .map(|other| other.mover);
    let foes: Vec<_> = ghosts
        .chain(rivals)
        .map(|mover| mover.position(state.clock))
        .collect();
    let clearance = |tile: Tile| {
        let place = Point::from(tile);
        foes.iter()
            .map(|foe| foe.distance(place, &board.maze))
            .min()
            .unwrap_or(i32::MAX)
    };
    let mut corridors = Cow::from(board.maze.corridors());
    if let Some(flood) = state.flood(board) {
        let is_safe = |&tile: &Tile| flood.steps_to_safety(&board.maze, tile) == 0;
        // The ghosts may leave no room on the last of the dry ground.
        let is_overdue = state.clock - state.players[seat].back_at > DRY_GROUND_WAIT_TICKS;
        corridors
            .to_mut()
            .retain(|tile| is_overdue || is_safe(tile));
    }
    let stride = corridors.len().div_ceil(RESPAWN_CANDIDATES);
    let first = board.roll(Roll::Respawn, state.clock, seat) as usize % stride;
    let candidates = corridors[first..]
        .iter()
        .step_by(stride)
        .map(|&tile| (clearance(tile), tile));
    let (clearance, tile) = candidates.max_by_key(|&(clearance, _)| clearance)?;
    (clearance > RESPAWN_CLEARANCE_UNITS).then_some(tile)
}

/// Makes a player's ghost that has caught someone a paca again, if it has a comeback left.
pub(super) fn come_back(state: &mut State, seat: usize) {
    let player = &mut state.players[seat];
    if player.can_come_back() {
        player.comebacks_left -= 1;
        player.role = Role::Pac;
        player.lives = 1;
        player.shield_until = state.clock + SHIELD_TICKS;
    }
}
