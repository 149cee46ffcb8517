//! Plays a seat as a [`Model`] would. It knows only scenes, and shares no code with the built-in bots.

use std::collections::VecDeque;

use pacarena_bots::{Bot, Decision};
use pacarena_shared::dice::Dice;
use pacarena_shared::game::{Board, Role, State};
use pacarena_shared::maze::paths::Distances;
use pacarena_shared::maze::{Cell, Maze};
use pacarena_shared::scene::{GhostMode, Scene, ScenePhase};
use pacarena_shared::units::{Dir, Dirs, Seat, Tick, Tile};

use super::models::{Aim, Model, Slip};

const DICE_PURPOSE: u64 = 0x900;
const GLANCE_TICKS: Tick = 3;
/// Nobody turns back again sooner than this.
const STEADY_TICKS: Tick = 15;
/// A threat nearer than this brings it out of hiding; one further than the next is forgotten.
const ALARM_STEPS: u16 = 6;
const FAR_STEPS: u16 = 14;

/// In dots.
const PELLET_WORTH: f32 = 5.0;
const PICKUP_WORTH: f32 = 6.0;
const PREY_WORTH: f32 = 8.0;
const FRUIT_WORTH: f32 = 25.0;

pub struct Person {
    model: Model,
    dice: Dice,
    /// Oldest first, back to the one in which it sees the others.
    scenes: VecDeque<Scene>,
    decided_on: Option<Tile>,
    idle_until: Tick,
    steady_until: Tick,
}

/// What it takes the board to hold: itself and the food as they are, the others as they were.
struct Belief<'a> {
    maze: &'a Maze,
    now: &'a Scene,
    role: Role,
    danger: Distances,
    prey: Vec<Tile>,
}

impl Person {
    pub fn new(model: Model, seed: u64, seat: Seat) -> Person {
        Person {
            model,
            dice: Dice::new(seed, DICE_PURPOSE + u64::from(seat)),
            scenes: VecDeque::new(),
            decided_on: None,
            idle_until: 0,
            steady_until: 0,
        }
    }

    fn press(&mut self, maze: &Maze, seat: usize) -> Option<Dir> {
        let (then, now) = (self.scenes.front()?, self.scenes.back()?);
        let (me, tick) = (now.players[seat], now.tick);
        let here = me.place.tile(maze.size());
        let can_act =
            now.phase == ScenePhase::Playing && me.caught.is_none() && tick >= self.idle_until;
        if !can_act || (self.decided_on.replace(here) == Some(here) && me.moving) {
            return None;
        }
        let mut ways = maze.exits(here);
        if tick < self.steady_until && me.moving && ways.len() > 1 {
            ways = ways.without(me.dir.opposite());
        }
        let wish = Belief::new(maze, then, now, seat).best_way(&self.model, here, ways)?;
        if wish == me.dir.opposite() {
            self.steady_until = tick + STEADY_TICKS;
        }
        if wish == me.dir || self.dice.below(100) >= self.model.slip_percent {
            return Some(wish);
        }
        match self.model.slip {
            Slip::WrongKey => self.dice.pick(&Dir::ALL),
            Slip::Late(most) => {
                self.idle_until = tick + most / 2 + self.dice.below(most / 2);
                None
            }
        }
    }
}

impl Bot for Person {
    fn think(&mut self, board: &Board, state: &State, seat: Seat) -> Decision {
        self.scenes.push_back(Scene::of(board, state));
        while self
            .scenes
            .get(1)
            .is_some_and(|next| next.tick + self.model.delay_ticks <= state.tick)
        {
            self.scenes.pop_front();
        }
        Decision {
            steer: self.press(&board.maze, seat.into()),
            rest_ticks: GLANCE_TICKS,
        }
    }
}

impl<'a> Belief<'a> {
    fn new(maze: &'a Maze, then: &Scene, now: &'a Scene, seat: usize) -> Self {
        let me = &now.players[seat];
        let (mut threats, mut prey) = (Vec::new(), Vec::new());
        for ghost in then.ghosts.iter().filter(|_| me.role == Role::Pac) {
            let tile = ghost.place.tile(maze.size());
            match ghost.mode {
                GhostMode::Scatter | GhostMode::Chase => threats.push(tile),
                GhostMode::Frightened if me.power_ticks > 0 => prey.push(tile),
                _ => {}
            }
        }
        for other in then.players.iter().filter(|other| other.caught.is_none()) {
            let tile = other.place.tile(maze.size());
            if other.stance().catches(me.stance()) {
                threats.push(tile);
            } else if me.stance().catches(other.stance()) && other.shield_ticks == 0 {
                prey.push(tile);
            }
        }
        let mut danger = Distances::new(maze);
        danger.spread_by(maze, threats, |tile, steps| {
            if steps < FAR_STEPS {
                maze.exits(tile)
            } else {
                Dirs::NONE
            }
        });
        Belief {
            maze,
            now,
            role: me.role,
            danger,
            prey,
        }
    }

    fn steps_to_dry_ground(&self, tile: Tile) -> u16 {
        let flood = self.now.flood.filter(|_| self.role == Role::Pac);
        flood.map_or(0, |flood| flood.steps_to_safety(self.maze, tile))
    }

    /// The first step towards the most appealing tile that it dares to go to.
    fn best_way(&self, model: &Model, here: Tile, ways: Dirs) -> Option<Dir> {
        let is_calm = self.danger.steps(here) > ALARM_STEPS && self.steps_to_dry_ground(here) == 0;
        if model.aim == Aim::Nothing
            || (model.aim == Aim::Hiding && self.role == Role::Pac && is_calm)
        {
            return None;
        }
        let mut seen = Distances::new(self.maze);
        seen.mark(here, 0);
        let mut frontier: VecDeque<_> = ways
            .map(|dir| (self.maze.neighbour(here, dir), dir, 1))
            .collect();
        let mut best = None;
        while let Some((tile, first, steps)) = frontier.pop_front() {
            if best.is_some_and(|(most, _)| most >= self.most_appeal(model.aim, steps)) {
                break;
            }
            let dares = model
                .margin_steps
                .is_none_or(|margin| self.danger.steps(tile) > margin.min(steps));
            if dares && seen.mark(tile, steps) {
                let appeal = self.appeal(model.aim, tile, steps);
                if best.is_none_or(|(most, _)| appeal > most) {
                    best = Some((appeal, first));
                }
                let onward = self.maze.exits(tile);
                frontier
                    .extend(onward.map(|dir| (self.maze.neighbour(tile, dir), first, steps + 1)));
            }
        }
        let least_bad =
            || ways.max_by_key(|&dir| self.danger.steps(self.maze.neighbour(here, dir)));
        best.map(|(_, first)| first).or_else(least_bad)
    }

    /// No tile this far away can appeal more, which ends a search early.
    fn most_appeal(&self, aim: Aim, steps: u16) -> f32 {
        let worth = match aim {
            Aim::Distance | Aim::Hiding => return f32::from(FAR_STEPS + ALARM_STEPS),
            Aim::Points if self.now.fruit.is_some() => FRUIT_WORTH,
            Aim::Points => PREY_WORTH,
            Aim::Nothing | Aim::NearestFood => 1.0,
        };
        worth / f32::from(steps)
    }

    fn appeal(&self, aim: Aim, tile: Tile, steps: u16) -> f32 {
        let has_food = self.now.food.contains(tile);
        let worth = match aim {
            _ if self.role == Role::Ghost => f32::from(self.prey.contains(&tile)),
            Aim::Distance | Aim::Hiding => {
                let room = self.danger.steps(tile).min(FAR_STEPS) + steps.min(ALARM_STEPS);
                return f32::from(room) - f32::from(2 * self.steps_to_dry_ground(tile));
            }
            Aim::Points if self.now.fruit.is_some_and(|fruit| fruit.tile == tile) => FRUIT_WORTH,
            Aim::Points if self.prey.contains(&tile) => PREY_WORTH,
            Aim::Points if self.now.pickups.iter().any(|pickup| pickup.tile == tile) => {
                PICKUP_WORTH
            }
            Aim::Points if has_food && self.maze.cell(tile) == Cell::Power => PELLET_WORTH,
            _ => f32::from(has_food),
        };
        worth / f32::from(steps) - f32::from(self.steps_to_dry_ground(tile))
    }
}
