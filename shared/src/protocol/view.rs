//! The game at one tick, as JSON.

use serde::{Deserialize, Serialize};

use super::roster::SeatInfo;
use crate::game::{GhostKind, Outcome, PickupKind, Role};
use crate::maze::{Cell, Maze};
use crate::scene::{GhostMode, Place, Scene, ScenePhase};
use crate::standing::{PersonId, Standing};
use crate::units::{Dir, Seat, Tick, Tile};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct View {
    pub tick: Tick,
    pub phase: ScenePhase,
    pub level: u8,
    /// Of the round, where it runs by the clock.
    pub ticks_left: Option<Tick>,
    pub fright_ticks: Tick,
    pub unlimited_lives: bool,
    pub outcome: Option<Outcome>,
    pub winners: Vec<Seat>,
    pub players: Vec<ViewPlayer>,
    pub ghosts: Vec<ViewGhost>,
    pub fruit: Option<ViewFruit>,
    pub dots: Vec<(u8, u8)>,
    pub power: Vec<(u8, u8)>,
    pub pickups: Vec<ViewPickup>,
    pub flood: Option<ViewFlood>,
    /// Once a room's round is over, the id of its replay.
    pub replay: Option<String>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct ViewPlayer {
    pub seat: Seat,
    pub name: String,
    pub bot: bool,
    pub person: Option<PersonId>,
    pub x: f32,
    pub y: f32,
    pub dir: Dir,
    pub alive: bool,
    pub score: u32,
    pub lives: u8,
    pub role: Role,
    pub power_ticks: Tick,
    pub shield_ticks: Tick,
    pub fright_ticks: Tick,
    pub dangerous: bool,
    pub wins: u16,
    pub team: Option<u8>,
    pub handicap: u8,
    pub boost: Option<PickupKind>,
    pub boost_ticks: Tick,
    pub wet_ticks: Tick,
    pub left: bool,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct ViewGhost {
    pub x: f32,
    pub y: f32,
    pub dir: Dir,
    pub mode: GhostMode,
    pub kind: GhostKind,
    pub fright_ticks: Tick,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct ViewFruit {
    pub x: u8,
    pub y: u8,
    pub points: u32,
    pub ticks_left: Tick,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct ViewPickup {
    pub x: u8,
    pub y: u8,
    pub kind: PickupKind,
    pub ticks_left: Tick,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct ViewFlood {
    /// The open tiles that are under water, and those that will be in `ticks_left`.
    pub water: Vec<(u8, u8)>,
    pub next: Vec<(u8, u8)>,
    pub ticks_left: Tick,
}

impl View {
    pub fn new(maze: &Maze, scene: &Scene, seats: &[SeatInfo]) -> View {
        let mut food = [Vec::with_capacity(scene.food.len() as usize), Vec::new()];
        for tile in scene.food.iter() {
            food[usize::from(maze.cell(tile) == Cell::Power)].push((tile.x, tile.y));
        }
        let [dots, power] = food;
        View {
            tick: scene.tick,
            phase: scene.phase,
            level: scene.level,
            ticks_left: scene.round_ticks,
            fright_ticks: scene.fright_ticks,
            unlimited_lives: scene.unlimited_lives,
            outcome: scene.outcome,
            winners: scene.winners.clone(),
            players: view_players(maze, scene, seats),
            ghosts: view_ghosts(maze, scene),
            fruit: scene.fruit.map(|view| ViewFruit {
                x: view.tile.x,
                y: view.tile.y,
                points: view.fruit.points,
                ticks_left: view.ticks,
            }),
            dots,
            power,
            pickups: scene
                .pickups
                .iter()
                .map(|pickup| ViewPickup {
                    x: pickup.tile.x,
                    y: pickup.tile.y,
                    kind: pickup.kind,
                    ticks_left: scene.pickup_ticks,
                })
                .collect(),
            flood: view_flood(maze, scene),
            replay: None,
        }
    }

    /// Shows those who played the round, whoever has the seats now. Those who left before its end
    /// follow the seats, numbered on, so that `winners` can name them.
    pub fn show_results(&mut self, results: &[Standing]) {
        let bodies = self.players.clone();
        self.winners.clear();
        for row in results {
            let body = &bodies[usize::from(row.seat)];
            let seat = if row.left {
                self.players.len() as Seat
            } else {
                row.seat
            };
            let player = ViewPlayer {
                seat,
                name: row.name.clone(),
                bot: row.person.is_none(),
                person: row.person,
                score: row.score,
                wins: row.wins,
                alive: body.alive && !row.left,
                left: row.left,
                ..body.clone()
            };
            match self.players.get_mut(usize::from(seat)) {
                Some(seated) => *seated = player,
                None => self.players.push(player),
            }
            self.winners.extend(row.won.then_some(seat));
        }
        self.winners.sort_unstable();
    }
}

/// Three decimals, and never quite on a tunnel's edge, so that rounding gives a tile of the maze.
fn tidy(maze: &Maze, place: Place) -> (f32, f32) {
    let tidy = |value: f32, side: u8| {
        ((value * 1000.0).round() / 1000.0).clamp(-0.499, f32::from(side) - 0.501)
    };
    (tidy(place.x, maze.width()), tidy(place.y, maze.height()))
}

fn view_players(maze: &Maze, scene: &Scene, seats: &[SeatInfo]) -> Vec<ViewPlayer> {
    let mut players = Vec::with_capacity(seats.len());
    for (seat, (player, info)) in (0..).zip(scene.players.iter().zip(seats)) {
        let (x, y) = tidy(maze, player.place);
        players.push(ViewPlayer {
            seat,
            name: info.name.clone(),
            bot: info.bot.is_some(),
            person: info.person,
            x,
            y,
            dir: player.dir,
            alive: player.caught.is_none(),
            score: player.score,
            lives: player.lives,
            role: player.role,
            power_ticks: player.power_ticks,
            shield_ticks: player.shield_ticks,
            fright_ticks: player.fright_ticks,
            dangerous: player.dangerous,
            wins: info.wins,
            team: scene.team(seat),
            handicap: player.handicap,
            boost: player.boost.map(|boost| boost.kind),
            boost_ticks: player.boost.map_or(0, |boost| boost.ticks),
            wet_ticks: player.wet_ticks,
            left: false,
        });
    }
    players
}

fn view_ghosts(maze: &Maze, scene: &Scene) -> Vec<ViewGhost> {
    let ghosts = scene.ghosts.iter().enumerate().map(|(index, ghost)| {
        let (x, y) = tidy(maze, ghost.place);
        ViewGhost {
            x,
            y,
            dir: ghost.dir,
            mode: ghost.mode,
            kind: GhostKind::of(index),
            fright_ticks: ghost.fright_ticks,
        }
    });
    ghosts.collect()
}

fn view_flood(maze: &Maze, scene: &Scene) -> Option<ViewFlood> {
    let flood = scene.flood?;
    let tiles_where = |is_listed: &dyn Fn(Tile) -> bool| {
        let listed = maze.corridors().iter().filter(|&&tile| is_listed(tile));
        listed.map(|tile| (tile.x, tile.y)).collect()
    };
    Some(ViewFlood {
        water: tiles_where(&|tile| flood.covers(maze, tile)),
        next: tiles_where(&|tile| flood.threatens(maze, tile)),
        ticks_left: flood.ticks,
    })
}
