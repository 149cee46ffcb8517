//! A plain picture of a scene, for videos of training. Replays have the game's own art.

use pacarena_shared::game::{GhostKind, PickupKind, Role};
use pacarena_shared::maze::{Cell, Maze};
use pacarena_shared::scene::{GhostMode, Place, PlayerView, Scene};
use pacarena_shared::units::{Dir, Tile};

const TILE_PIXELS: usize = 16;

type Colour = [u8; 3];

const EARTH: Colour = [30, 22, 18];
const HEDGE: Colour = [29, 92, 59];
const LEAF: Colour = [47, 130, 80];
const STUMP: Colour = [84, 56, 34];
const WATER: Colour = [34, 86, 128];
const RISING_WATER: Colour = [32, 48, 62];
const SEED: Colour = [255, 217, 138];
const STARFRUIT: Colour = [200, 226, 63];
const FRUIT: Colour = [240, 140, 40];
const SPIRIT: Colour = [226, 252, 243];
const HOT_EYE: Colour = [255, 60, 45];
const MOTH: Colour = [196, 176, 255];
const GLOW: Colour = [120, 104, 40];
const SPOT: Colour = [255, 248, 232];
const COATS: [Colour; 8] = [
    [255, 156, 64],
    [76, 178, 255],
    [255, 110, 170],
    [170, 222, 70],
    [178, 130, 255],
    [60, 214, 190],
    [240, 90, 80],
    [250, 222, 90],
];

/// An ellipse: its centre and its two radii, in tiles, for an actor that faces right.
type Blob = [f32; 4];

const PACA: &[Blob] = &[
    [-0.12, 0.0, 0.42, 0.33],
    [0.3, 0.0, 0.3, 0.19],
    [0.2, -0.26, 0.11, 0.11],
    [0.2, 0.26, 0.11, 0.11],
];
const PACA_SPOTS: &[Blob] = &[
    [-0.3, -0.12, 0.07, 0.05],
    [-0.3, 0.12, 0.07, 0.05],
    [-0.08, -0.14, 0.07, 0.05],
    [-0.08, 0.14, 0.07, 0.05],
];
const JAGUAR: &[Blob] = &[
    [0.0, 0.05, 0.46, 0.4],
    [-0.32, -0.32, 0.15, 0.15],
    [0.32, -0.32, 0.15, 0.15],
];
const OWL: &[Blob] = &[
    [0.0, 0.05, 0.38, 0.46],
    [-0.3, -0.32, 0.08, 0.24],
    [0.3, -0.32, 0.08, 0.24],
];
const BAT: &[Blob] = &[
    [0.0, 0.0, 0.3, 0.32],
    [-0.4, -0.1, 0.28, 0.16],
    [0.4, -0.1, 0.28, 0.16],
];
const VIPER: &[Blob] = &[
    [0.0, -0.1, 0.42, 0.3],
    [0.0, 0.14, 0.22, 0.3],
    [0.0, 0.5, 0.05, 0.14],
];
const EYES: &[Blob] = &[[-0.16, -0.03, 0.1, 0.07], [0.16, -0.03, 0.1, 0.07]];
const WINGS: &[Blob] = &[
    [-0.22, -0.12, 0.2, 0.18],
    [0.22, -0.12, 0.2, 0.18],
    [-0.15, 0.18, 0.13, 0.13],
    [0.15, 0.18, 0.13, 0.13],
];
const STAR: &[Blob] = &[
    [0.0, 0.0, 0.2, 0.2],
    [0.0, -0.24, 0.09, 0.18],
    [-0.24, -0.06, 0.17, 0.09],
    [0.24, -0.06, 0.17, 0.09],
    [-0.16, 0.23, 0.1, 0.14],
    [0.16, 0.23, 0.1, 0.14],
];
const LEAVES: &[Blob] = &[[-0.18, -0.2, 0.2, 0.08], [0.2, 0.16, 0.08, 0.2]];
const SMALL: &[Blob] = &[[0.0, 0.0, 0.15, 0.1]];
const ROUND: &[Blob] = &[[0.0, 0.0, 0.32, 0.32]];
const HALO: &[Blob] = &[[0.0, 0.0, 0.7, 0.7]];

/// Red, green and blue for each pixel, in reading order.
#[derive(Clone, Debug)]
pub struct Picture {
    pub width: usize,
    pub height: usize,
    pub pixels: Vec<Colour>,
}

impl Picture {
    pub(super) fn of(maze: &Maze, scene: &Scene) -> Picture {
        let [width, height] =
            [maze.width(), maze.height()].map(|tiles| usize::from(tiles) * TILE_PIXELS);
        let mut picture = Picture {
            width,
            height,
            pixels: vec![EARTH; width * height],
        };
        for tile in maze.tiles() {
            picture.draw_tile(maze, scene, tile);
        }
        if let Some(fruit) = scene.fruit {
            picture.draw(ROUND, fruit.tile.into(), Dir::Right, FRUIT);
        }
        for pickup in &scene.pickups {
            picture.draw(
                ROUND,
                pickup.tile.into(),
                Dir::Right,
                pickup_colour(pickup.kind),
            );
            picture.draw(SMALL, pickup.tile.into(), Dir::Up, SPOT);
        }
        for player in scene
            .players
            .iter()
            .filter(|player| player.caught.is_none())
        {
            picture.draw_player(player);
        }
        for (index, ghost) in scene.ghosts.iter().enumerate() {
            match ghost.mode {
                GhostMode::Eaten => picture.draw(SMALL, ghost.place, ghost.dir, SPIRIT),
                GhostMode::Frightened => picture.draw(WINGS, ghost.place, Dir::Right, MOTH),
                _ => picture.draw_hunter(GhostKind::of(index), ghost.place, SPIRIT),
            }
        }
        picture
    }

    fn draw_tile(&mut self, maze: &Maze, scene: &Scene, tile: Tile) {
        let (cell, flood) = (maze.cell(tile), scene.flood);
        let ground = match cell {
            Cell::Wall => HEDGE,
            _ if maze.is_house(tile) => STUMP,
            _ if flood.is_some_and(|flood| flood.covers(maze, tile)) => WATER,
            _ if flood.is_some_and(|flood| flood.threatens(maze, tile)) => RISING_WATER,
            _ => EARTH,
        };
        let [left, top] = [tile.x, tile.y].map(|at| usize::from(at) * TILE_PIXELS);
        for row in self
            .pixels
            .chunks_mut(self.width)
            .skip(top)
            .take(TILE_PIXELS)
        {
            row[left..left + TILE_PIXELS].fill(ground);
        }
        let lie = Dir::from_index(u32::from(tile.x) + 3 * u32::from(tile.y));
        match cell {
            Cell::Wall => self.draw(LEAVES, tile.into(), lie, LEAF),
            _ if !scene.food.contains(tile) => {}
            Cell::Power => self.draw(STAR, tile.into(), Dir::Right, STARFRUIT),
            _ => self.draw(SMALL, tile.into(), lie, SEED),
        }
    }

    fn draw_player(&mut self, player: &PlayerView) {
        let coat = COATS[usize::from(player.side.0) % COATS.len()];
        match player.role {
            Role::Ghost if player.fright_ticks > 0 => {
                self.draw(WINGS, player.place, Dir::Right, coat)
            }
            Role::Ghost => self.draw_hunter(GhostKind::Jaguar, player.place, coat),
            Role::Pac => {
                if player.power_ticks > 0 {
                    self.draw(HALO, player.place, player.dir, GLOW);
                }
                self.draw(PACA, player.place, player.dir, coat);
                self.draw(PACA_SPOTS, player.place, player.dir, SPOT);
            }
        }
    }

    fn draw_hunter(&mut self, kind: GhostKind, place: Place, colour: Colour) {
        let outline = match kind {
            GhostKind::Jaguar => JAGUAR,
            GhostKind::Owl => OWL,
            GhostKind::Bat => BAT,
            GhostKind::Viper => VIPER,
        };
        self.draw(outline, place, Dir::Right, colour);
        self.draw(EYES, place, Dir::Right, HOT_EYE);
    }

    fn draw(&mut self, blobs: &[Blob], place: Place, facing: Dir, colour: Colour) {
        let (cosine, sine) = (facing.step().0 as f32, facing.step().1 as f32);
        let scale = TILE_PIXELS as f32;
        for &[along, aside, length, girth] in blobs {
            let x = (place.x + 0.5 + along * cosine - aside * sine) * scale;
            let y = (place.y + 0.5 + along * sine + aside * cosine) * scale;
            let radii = if sine == 0.0 {
                [length, girth]
            } else {
                [girth, length]
            };
            self.fill_ellipse([x, y], radii.map(|radius| radius * scale), colour);
        }
    }

    /// In pixels, with a soft edge.
    fn fill_ellipse(&mut self, [x, y]: [f32; 2], [across, down]: [f32; 2], colour: Colour) {
        let span = |at: f32, radius: f32, side: usize| {
            (at - radius) as usize..((at + radius + 1.0) as usize).min(side)
        };
        for row in span(y, down, self.height) {
            for column in span(x, across, self.width) {
                let (right, below) = (
                    (column as f32 + 0.5 - x) / across,
                    (row as f32 + 0.5 - y) / down,
                );
                let inside_pixels =
                    (1.0 - (right * right + below * below).sqrt()) * across.min(down);
                let cover = (inside_pixels + 0.5).clamp(0.0, 1.0);
                for (old, new) in self.pixels[row * self.width + column]
                    .iter_mut()
                    .zip(colour)
                {
                    *old = (f32::from(*old) * (1.0 - cover) + f32::from(new) * cover) as u8;
                }
            }
        }
    }
}

fn pickup_colour(kind: PickupKind) -> Colour {
    match kind {
        PickupKind::Chilli => HOT_EYE,
        PickupKind::Fern => LEAF,
        PickupKind::Firefly => STARFRUIT,
        PickupKind::Pod => STUMP,
    }
}
