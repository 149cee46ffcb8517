//! A model of a person at the keys. It knows only the scenes that its client shows.

use std::collections::VecDeque;
use std::time::Duration;

use pacarena_shared::dice::Dice;
use pacarena_shared::game::Role;
use pacarena_shared::maze::{Cell, Maze};
use pacarena_shared::scene::{GhostMode, PlayerView, Scene, ScenePhase};
use pacarena_shared::tile_set::TileSet;
use pacarena_shared::units::{Dir, Tile};

/// A turn is pressed from this long before the middle of its junction until this long after it,
/// which with no lag is still in time wherever corners can be cut.
const EARLIEST_PRESS_MS: u32 = 150;
const LATEST_PRESS_MS: u32 = 35;
const REACTION: Duration = Duration::from_millis(200);

/// A first guess at its own pace; it is within a tenth of every rule set's first levels.
const TILES_PER_SECOND: f32 = 7.5;

const SIGHT_TILES: u32 = 14;
const ALARM_TILES: u32 = 4;
const DISCOUNT_PER_TILE: f32 = 0.8;

/// A key press. With a junction, it is meant as a turn there; without, as turning back.
#[derive(Clone, Copy, Debug)]
pub struct Press {
    pub dir: Dir,
    pub junction: Option<Tile>,
}

struct Plan {
    junction: Tile,
    heading: Dir,
    lead_tiles: f32,
    done: bool,
}

pub struct Person {
    dice: Dice,
    plan: Option<Plan>,
    alarmed_at: Option<Duration>,
    /// Nothing needs looking at before this.
    pub look_at: Duration,
}

impl Person {
    pub fn new(seed: u64, index: usize) -> Person {
        Person {
            dice: Dice::new(seed, 1000 + index as u64),
            plan: None,
            alarmed_at: None,
            look_at: Duration::ZERO,
        }
    }

    pub fn look(
        &mut self,
        now: Duration,
        maze: &Maze,
        scene: &Scene,
        seat: usize,
    ) -> Option<Press> {
        const GLANCE: Duration = Duration::from_millis(60);
        self.look_at = now + GLANCE;
        let me = &scene.players[seat];
        if scene.phase != ScenePhase::Playing || me.caught.is_some() {
            (self.plan, self.alarmed_at) = (None, None);
            return None;
        }
        let view = Outlook::new(maze, scene, seat);
        let here = me.place.tile(maze.size());
        if let Some(press) = self.react(now, &view, here, me.dir) {
            return Some(press);
        }
        let is_due_here = self
            .plan
            .as_ref()
            .is_some_and(|plan| !plan.done && plan.junction == here);
        let (junction, tiles) = next_junction(maze, here, me, is_due_here);
        let plan = self
            .plan
            .take()
            .filter(|plan| (plan.junction, plan.heading) == (junction, me.dir));
        let lead_ms = EARLIEST_PRESS_MS as f32
            - self.dice.below(EARLIEST_PRESS_MS + LATEST_PRESS_MS + 1) as f32;
        let lead_tiles = lead_ms / 1000.0 * TILES_PER_SECOND;
        let plan = self.plan.insert(plan.unwrap_or(Plan {
            junction,
            heading: me.dir,
            lead_tiles,
            done: false,
        }));
        // Pressed inside the junction before, the same key would turn there instead.
        let clear = here == junction || !is_junction(maze, here, me.dir);
        if plan.done && me.moving {
            return None;
        } else if me.moving && (tiles > plan.lead_tiles || !clear) {
            self.look_at = self.look_at.min(
                now + Duration::from_secs_f32(
                    (tiles - plan.lead_tiles).max(0.0) / TILES_PER_SECOND * 0.8,
                ),
            );
            return None;
        }
        let first_try = !std::mem::replace(&mut plan.done, true);
        let exits = maze.exits(junction);
        let onward = exits.without(me.dir.opposite());
        let choices = if onward.is_empty() { exits } else { onward };
        let scored = choices.map(|dir| {
            (
                view.appeal(junction, dir) + self.dice.below(100) as f32 * 1e-4,
                dir,
            )
        });
        let (_, dir) = scored.max_by(|one, other| one.0.total_cmp(&other.0))?;
        let is_turn = dir != me.dir && dir != me.dir.opposite();
        (dir != me.wanted && (first_try || !me.moving)).then_some(Press {
            dir,
            junction: (is_turn && first_try).then_some(junction),
        })
    }

    /// Turns back, a reaction time after a threat shows up straight ahead.
    fn react(&mut self, now: Duration, view: &Outlook, here: Tile, dir: Dir) -> Option<Press> {
        if !view.threat_ahead(here, dir) || !view.maze.exits(here).contains(dir.opposite()) {
            self.alarmed_at = None;
        } else if now >= *self.alarmed_at.get_or_insert(now) + REACTION {
            (self.alarmed_at, self.plan) = (None, None);
            return Some(Press {
                dir: dir.opposite(),
                junction: None,
            });
        }
        None
    }
}

fn is_junction(maze: &Maze, tile: Tile, dir: Dir) -> bool {
    let exits = maze.exits(tile);
    !exits.contains(dir) || !exits.without(dir).without(dir.opposite()).is_empty()
}

/// The next tile with a choice or a wall, and how far off its centre is.
fn next_junction(maze: &Maze, here: Tile, me: &PlayerView, is_due_here: bool) -> (Tile, f32) {
    let (across, down) = me.dir.step();
    let mut tiles = (f32::from(here.x) - me.place.x) * across as f32
        + (f32::from(here.y) - me.place.y) * down as f32;
    // A press due at the very centre falls on the first frame after it.
    const FRAME_TILES: f32 = 0.14;
    let came_straight = maze.exits(here).contains(me.dir.opposite())
        && (me.place.x.fract() == 0.0 || me.place.y.fract() == 0.0);
    let mut tile = here;
    let mut passed = me.moving && (tiles < -FRAME_TILES && !is_due_here || !came_straight);
    while (passed || !is_junction(maze, tile, me.dir))
        && maze.exits(tile).contains(me.dir)
        && tiles < f32::from(Maze::MAX_SIDE)
    {
        (tile, tiles, passed) = (maze.neighbour(tile, me.dir), tiles + 1.0, false);
    }
    (tile, tiles)
}

/// What is worth running to and from.
struct Outlook<'a> {
    maze: &'a Maze,
    food: Option<&'a TileSet>,
    threats: Vec<Tile>,
    prey: Vec<Tile>,
}

impl<'a> Outlook<'a> {
    fn new(maze: &'a Maze, scene: &'a Scene, seat: usize) -> Outlook<'a> {
        let me = &scene.players[seat];
        let (powered, is_ghost) = (me.power_ticks > 0, me.role == Role::Ghost);
        let (mut threats, mut prey) = (Vec::new(), Vec::new());
        for ghost in scene.ghosts.iter().filter(|_| !is_ghost) {
            match ghost.mode {
                GhostMode::Scatter | GhostMode::Chase => {
                    threats.push(ghost.place.tile(maze.size()))
                }
                GhostMode::Frightened if powered => prey.push(ghost.place.tile(maze.size())),
                _ => {}
            }
        }
        let hunts = |player: &PlayerView| {
            if player.role == Role::Ghost {
                player.fright_ticks == 0
            } else {
                player.power_ticks > 0
            }
        };
        for (_, rival) in scene
            .players
            .iter()
            .enumerate()
            .filter(|(other, rival)| *other != seat && rival.caught.is_none())
        {
            match (hunts(me), hunts(rival)) {
                (true, false) if rival.shield_ticks == 0 => {
                    prey.push(rival.place.tile(maze.size()))
                }
                (false, true) => threats.push(rival.place.tile(maze.size())),
                _ => {}
            }
        }
        Outlook {
            maze,
            food: (!is_ghost).then_some(&scene.food),
            threats,
            prey,
        }
    }

    fn threat_ahead(&self, mut tile: Tile, dir: Dir) -> bool {
        (0..ALARM_TILES).any(|_| {
            self.maze.exits(tile).contains(dir) && {
                tile = self.maze.neighbour(tile, dir);
                self.threats.contains(&tile)
            }
        })
    }

    /// All that lies beyond one exit of a junction, the nearer counting for more.
    fn appeal(&self, junction: Tile, dir: Dir) -> f32 {
        let mut seen = TileSet::new(self.maze.size());
        seen.insert(junction);
        let mut frontier = VecDeque::from([(self.maze.neighbour(junction, dir), 1)]);
        let mut appeal = 0.0;
        while let Some((tile, steps)) = frontier.pop_front() {
            if steps > SIGHT_TILES || !seen.insert(tile) {
                continue;
            }
            let weight = DISCOUNT_PER_TILE.powi(steps as i32);
            if self.threats.contains(&tile) {
                appeal -= 120.0 * weight * weight;
                continue;
            }
            let food = self
                .food
                .filter(|food| food.contains(tile))
                .map(|_| self.maze.cell(tile));
            appeal += weight * food.map_or(0.0, |cell| if cell == Cell::Power { 8.0 } else { 1.0 });
            appeal += weight * if self.prey.contains(&tile) { 30.0 } else { 0.0 };
            frontier.extend(
                self.maze
                    .exits(tile)
                    .map(|dir| (self.maze.neighbour(tile, dir), steps + 1)),
            );
        }
        appeal
    }
}
