//! The text protocol, for programs that have no copy of the rules.

use serde::{Deserialize, Serialize};

use super::client::check_version;
use super::{HostCommand, Join, Refusal, RefusalCode, SeatInfo, Welcome};
use crate::game::{Board, GhostKind, Outcome, Role, RuleSet};
use crate::maze::Cell;
use crate::scene::{GhostMode, Place, Scene, ScenePhase};
use crate::units::{Dir, Seat, Tick};

/// Changes only if a program that follows the docs would break, and so never with the rules.
pub const JSON_VERSION: u32 = 1;

/// A text frame from a client, or a line from an `exec:` bot.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Request {
    Join(Join),
    Steer { dir: Dir },
    TakeSeat { seat: Option<Seat> },
    Watch {},
    Rename { name: String },
    Host(HostCommand),
    Leave {},
}

/// A text frame to a client, or a line to an `exec:` bot.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Notice {
    Welcome(Welcome),
    Maze { rows: Vec<String>, rules: RuleSet },
    View(View),
    Error(Refusal),
}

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
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct ViewPlayer {
    pub seat: Seat,
    pub name: String,
    pub bot: bool,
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

impl Request {
    /// Reads a text frame. Another release's join is refused for its version, not its shape.
    pub fn from_text(text: &str) -> Result<Request, Refusal> {
        let request = serde_json::from_str(text);
        if matches!(request, Ok(Request::Join(_)) | Err(_))
            && let Ok(value) = serde_json::from_str::<serde_json::Value>(text)
            && let Some(version) = value["join"]["protocol"].as_u64()
        {
            check_version(version, JSON_VERSION)?;
        }
        request.map_err(|error| {
            Refusal::new(
                RefusalCode::BadMessage,
                format!("unreadable message: {error}"),
            )
        })
    }
}

impl Notice {
    pub fn maze(board: &Board) -> Notice {
        Notice::Maze {
            rows: board.maze.to_string().lines().map(str::to_owned).collect(),
            rules: board.setup.rules,
        }
    }

    pub fn view(board: &Board, scene: &Scene, seats: &[SeatInfo]) -> Notice {
        let mut food = [Vec::with_capacity(board.food_count.into()), Vec::new()];
        for tile in scene.food.iter() {
            food[usize::from(board.maze.cell(tile) == Cell::Power)].push((tile.x, tile.y));
        }
        let [dots, power] = food;
        Notice::View(View {
            tick: scene.tick,
            phase: scene.phase,
            level: scene.level,
            ticks_left: scene.round_ticks,
            fright_ticks: scene.fright_ticks,
            unlimited_lives: scene.unlimited_lives,
            outcome: scene.outcome,
            winners: scene.winners.clone(),
            players: view_players(board, scene, seats),
            ghosts: view_ghosts(board, scene),
            fruit: scene.fruit.map(|view| ViewFruit {
                x: view.tile.x,
                y: view.tile.y,
                points: view.fruit.points,
                ticks_left: view.ticks,
            }),
            dots,
            power,
        })
    }

    pub fn to_text(&self) -> String {
        serde_json::to_string(self).expect("plain data always encodes")
    }
}

/// Three decimals, and never quite on a tunnel's edge, so that rounding gives a tile of the maze.
fn tidy(board: &Board, place: Place) -> (f32, f32) {
    let tidy = |value: f32, side: u8| {
        ((value * 1000.0).round() / 1000.0).clamp(-0.499, f32::from(side) - 0.501)
    };
    (
        tidy(place.x, board.maze.width()),
        tidy(place.y, board.maze.height()),
    )
}

fn view_players(board: &Board, scene: &Scene, seats: &[SeatInfo]) -> Vec<ViewPlayer> {
    let mut players = Vec::with_capacity(seats.len());
    for (seat, (player, info)) in (0..).zip(scene.players.iter().zip(seats)) {
        let (x, y) = tidy(board, player.place);
        players.push(ViewPlayer {
            seat,
            name: info.name.clone(),
            bot: info.bot.is_some(),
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
        });
    }
    players
}

fn view_ghosts(board: &Board, scene: &Scene) -> Vec<ViewGhost> {
    let ghosts = scene.ghosts.iter().enumerate().map(|(index, ghost)| {
        let (x, y) = tidy(board, ghost.place);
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
