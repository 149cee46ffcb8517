//! Observations from a JSON view.

use pacarena_shared::game::{Flood, Pickup, RuleSet};
use pacarena_shared::maze::Maze;
use pacarena_shared::protocol::json::{View, ViewFlood};
use pacarena_shared::scene::Place;
use pacarena_shared::tile_set::TileSet;
use pacarena_shared::units::{Dir, Seat, Side, Tick, Tile};

use super::source::{Pose, SeenGhost, SeenPlayer, Source};

pub struct ViewSource<'a> {
    maze: &'a Maze,
    view: &'a View,
    has_rivals: bool,
    food: TileSet,
    pickups: Vec<Pickup>,
}

/// The tiles of a list that are in the maze.
fn tiles<'a>(maze: &'a Maze, list: &'a [(u8, u8)]) -> impl Iterator<Item = Tile> + 'a {
    list.iter()
        .map(|&(x, y)| Tile::new(x, y))
        .filter(|&tile| maze.contains(tile))
}

impl<'a> ViewSource<'a> {
    pub fn new(maze: &'a Maze, rules: RuleSet, view: &'a View) -> Self {
        let mut food = TileSet::new(maze.size());
        for tile in tiles(maze, &view.dots).chain(tiles(maze, &view.power)) {
            food.insert(tile);
        }
        let pickups = view.pickups.iter().map(|pickup| Pickup {
            kind: pickup.kind,
            tile: Tile::new(pickup.x, pickup.y),
        });
        ViewSource {
            maze,
            view,
            has_rivals: rules.rules().rivalry.is_some(),
            food,
            pickups: pickups
                .filter(|pickup| maze.contains(pickup.tile))
                .collect(),
        }
    }

    fn pose(&self, x: f32, y: f32, dir: Dir) -> Pose {
        Pose::new(self.maze, Place { x, y }, dir)
    }
}

impl Source for ViewSource<'_> {
    fn maze(&self) -> &Maze {
        self.maze
    }

    fn food(&self) -> &TileSet {
        &self.food
    }

    fn level(&self) -> u8 {
        self.view.level
    }

    fn ticks_left(&self) -> Option<Tick> {
        self.view.ticks_left
    }

    fn fruit(&self) -> Option<Tile> {
        self.view.fruit.as_ref().map(|_| self.maze.fruit_spot())
    }

    fn pickups(&self) -> &[Pickup] {
        &self.pickups
    }

    fn flood(&self) -> Option<Flood> {
        let ViewFlood {
            water,
            next,
            ticks_left,
        } = self.view.flood.as_ref()?;
        let steps_short_of = |list| {
            let steps = tiles(self.maze, list).map(|tile| self.maze.steps_from_centre(tile));
            steps.min().unwrap_or(u16::MAX).saturating_sub(1)
        };
        Some(Flood {
            dry_steps: steps_short_of(water),
            next_dry_steps: steps_short_of(water).min(steps_short_of(next)),
            ticks: *ticks_left,
        })
    }

    fn seats(&self) -> Seat {
        self.view.players.len() as Seat
    }

    fn player(&self, seat: Seat) -> SeenPlayer {
        let player = &self.view.players[usize::from(seat)];
        SeenPlayer {
            pose: self.pose(player.x, player.y, player.dir),
            side: Side(
                player
                    .team
                    .unwrap_or(if self.has_rivals { seat } else { 0 }),
            ),
            role: player.role,
            alive: player.alive,
            score: player.score,
            lives: player.lives,
            power_ticks: player.power_ticks,
            shield_ticks: player.shield_ticks,
            fright_ticks: player.fright_ticks,
            wet_ticks: player.wet_ticks,
            boost: player.boost,
        }
    }

    fn ghosts(&self) -> impl Iterator<Item = SeenGhost> {
        self.view.ghosts.iter().map(|ghost| SeenGhost {
            pose: self.pose(ghost.x, ghost.y, ghost.dir),
            mode: ghost.mode,
            fright_ticks: ghost.fright_ticks,
        })
    }
}
