//! The kinds of board: what the ground is, and what grows on the walls. All are dim and close in
//! tone, so that the eye goes to the pacas, the spirits and the food.

use macroquad::color::Color;

use crate::paint::Sprite;
use crate::paint::sprites::*;

pub struct Biome {
    pub earth: Color,
    /// What shows between the leaves.
    pub depths: Color,
    /// From the lowest to the highest.
    pub layers: &'static [Layer],
}

/// One kind of thing, scattered over a grid.
pub struct Layer {
    pub sprite: Sprite,
    /// Points of the grid across a tile, and the share of them that hold one.
    pub cells: u8,
    pub share: f32,
    /// How far it may stray from its point and from upright, from 0 to 1.
    pub disorder: f32,
    /// In tiles.
    pub radius: f32,
    /// The least and most that its centre is inside a wall, in tiles. Below 0 it lies on the trail.
    pub depth: (f32, f32),
    /// In shade and in moonlight.
    pub colors: (u32, u32),
}

const HEDGE: Layer = Layer {
    sprite: GROUND_LEAF,
    cells: 4,
    share: 1.0,
    disorder: 1.0,
    radius: 0.27,
    depth: (0.09, 9.0),
    colors: (0x14482e, 0x348c4a),
};

/// Small leaves that fill the gaps along a hedge's outline.
const FRINGE: Layer = Layer {
    cells: 6,
    radius: 0.17,
    depth: (0.02, 0.3),
    ..HEDGE
};

/// What has fallen at the side of a trail.
const LITTER: Layer = Layer {
    cells: 3,
    share: 0.16,
    radius: 0.11,
    depth: (-0.36, -0.1),
    ..HEDGE
};

const BLOSSOM: Layer = Layer {
    sprite: GROUND_BLOSSOM,
    cells: 2,
    share: 0.12,
    radius: 0.17,
    depth: (0.15, 9.0),
    ..HEDGE
};

const FERNS: Biome = Biome {
    earth: Color::from_hex(0x2d1f17),
    depths: Color::from_hex(0x123c26),
    layers: &[
        Layer {
            colors: (0x3a2a1c, 0x503c24),
            ..LITTER
        },
        FRINGE,
        HEDGE,
        Layer {
            sprite: GROUND_FERN,
            cells: 2,
            share: 0.3,
            radius: 0.46,
            depth: (0.32, 9.0),
            colors: (0x2c7c40, 0x48a456),
            ..HEDGE
        },
    ],
};

const BAMBOO: Biome = Biome {
    earth: Color::from_hex(0x291e16),
    depths: Color::from_hex(0x1a3216),
    layers: &[
        Layer {
            sprite: GROUND_BAMBOO_LEAVES,
            radius: 0.16,
            colors: (0x3a2e1c, 0x4c4024),
            ..LITTER
        },
        Layer {
            colors: (0x22461e, 0x548836),
            ..FRINGE
        },
        Layer {
            colors: (0x1c3c1a, 0x346026),
            ..HEDGE
        },
        Layer {
            sprite: GROUND_BAMBOO_CANE,
            cells: 3,
            share: 0.6,
            disorder: 0.15,
            radius: 0.44,
            depth: (0.32, 9.0),
            colors: (0x3a5420, 0x688030),
        },
        Layer {
            sprite: GROUND_BAMBOO_LEAVES,
            cells: 2,
            share: 0.75,
            radius: 0.36,
            depth: (0.14, 9.0),
            colors: (0x285420, 0x508830),
            ..HEDGE
        },
    ],
};

const RIVERBANK: Biome = Biome {
    earth: Color::from_hex(0x2a201b),
    depths: Color::from_hex(0x0e3a38),
    layers: &[
        Layer {
            sprite: GROUND_PEBBLE,
            share: 0.3,
            colors: (0x38322c, 0x4c4840),
            ..LITTER
        },
        Layer {
            colors: (0x144842, 0x2a866c),
            ..FRINGE
        },
        Layer {
            sprite: GROUND_BAMBOO_LEAVES,
            colors: (0x12423e, 0x1e6454),
            ..HEDGE
        },
        Layer {
            sprite: GROUND_LILY_PAD,
            cells: 2,
            radius: 0.34,
            depth: (0.2, 9.0),
            colors: (0x14504a, 0x288470),
            ..HEDGE
        },
        Layer {
            colors: (0x8a6484, 0xa87c98),
            ..BLOSSOM
        },
    ],
};

const RUINS: Biome = Biome {
    earth: Color::from_hex(0x291c16),
    depths: Color::from_hex(0x1c281c),
    layers: &[
        Layer {
            sprite: GROUND_PEBBLE,
            colors: (0x343028, 0x48443a),
            ..LITTER
        },
        Layer {
            sprite: GROUND_STONE,
            cells: 2,
            share: 1.0,
            disorder: 0.13,
            radius: 0.31,
            depth: (0.15, 9.0),
            colors: (0x384232, 0x687056),
        },
        Layer {
            sprite: GROUND_SLAB,
            cells: 1,
            share: 0.3,
            disorder: 0.1,
            radius: 0.5,
            depth: (0.5, 9.0),
            colors: (0x525c46, 0x70785c),
        },
        Layer {
            cells: 3,
            share: 0.3,
            radius: 0.2,
            depth: (0.0, 9.0),
            colors: (0x1e5628, 0x489038),
            ..HEDGE
        },
        Layer {
            share: 0.3,
            colors: (0x1e5628, 0x489038),
            ..FRINGE
        },
    ],
};

pub static BIOMES: [Biome; 4] = [FERNS, RIVERBANK, BAMBOO, RUINS];
