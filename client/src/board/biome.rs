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
    /// Cells across a tile, and the share of them that hold one.
    pub cells: u8,
    pub share: f32,
    /// How far it may stray from its cell's middle and from upright, from 0 to 1.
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
    cells: 5,
    share: 1.0,
    disorder: 1.0,
    radius: 0.2,
    depth: (0.04, 9.0),
    colors: (0x123f2a, 0x2c7d44),
};

/// What has fallen at the side of a trail.
const LITTER: Layer = Layer {
    cells: 3,
    share: 0.16,
    radius: 0.09,
    depth: (-0.36, -0.1),
    ..HEDGE
};

const BLOSSOM: Layer = Layer {
    sprite: GROUND_BLOSSOM,
    cells: 1,
    share: 0.14,
    radius: 0.13,
    depth: (0.15, 9.0),
    ..HEDGE
};

const FERNS: Biome = Biome {
    earth: Color::from_hex(0x2b1e17),
    depths: Color::from_hex(0x0c2a1c),
    layers: &[
        Layer {
            colors: (0x33241a, 0x4a3622),
            ..LITTER
        },
        HEDGE,
        Layer {
            sprite: GROUND_FERN,
            cells: 2,
            share: 0.5,
            radius: 0.36,
            depth: (0.2, 9.0),
            colors: (0x226a3a, 0x3a9450),
            ..HEDGE
        },
    ],
};

const BAMBOO: Biome = Biome {
    earth: Color::from_hex(0x272016),
    depths: Color::from_hex(0x17260f),
    layers: &[
        Layer {
            sprite: GROUND_BAMBOO_LEAVES,
            radius: 0.14,
            colors: (0x352c1a, 0x463c22),
            ..LITTER
        },
        Layer {
            radius: 0.17,
            colors: (0x1a3214, 0x2e5420),
            ..HEDGE
        },
        Layer {
            sprite: GROUND_BAMBOO_CANE,
            cells: 3,
            share: 0.55,
            disorder: 0.25,
            radius: 0.36,
            depth: (0.14, 9.0),
            colors: (0x4c5c22, 0x7c8836),
        },
        Layer {
            sprite: GROUND_BAMBOO_LEAVES,
            cells: 3,
            share: 0.7,
            radius: 0.27,
            depth: (0.08, 9.0),
            colors: (0x2a5420, 0x54862e),
            ..HEDGE
        },
    ],
};

const RIVERBANK: Biome = Biome {
    earth: Color::from_hex(0x262220),
    depths: Color::from_hex(0x0a2a30),
    layers: &[
        Layer {
            sprite: GROUND_PEBBLE,
            share: 0.3,
            colors: (0x2e2c2a, 0x44423e),
            ..LITTER
        },
        Layer {
            sprite: GROUND_BAMBOO_LEAVES,
            cells: 4,
            radius: 0.22,
            colors: (0x103c3a, 0x1e6658),
            ..HEDGE
        },
        Layer {
            sprite: GROUND_LILY_PAD,
            cells: 3,
            share: 0.8,
            radius: 0.22,
            depth: (0.12, 9.0),
            colors: (0x14504a, 0x268070),
            ..HEDGE
        },
        Layer {
            colors: (0x8a6c8c, 0xa884a0),
            ..BLOSSOM
        },
    ],
};

const RUINS: Biome = Biome {
    earth: Color::from_hex(0x241c18),
    depths: Color::from_hex(0x151d19),
    layers: &[
        Layer {
            sprite: GROUND_PEBBLE,
            colors: (0x2c2a24, 0x403e36),
            ..LITTER
        },
        Layer {
            sprite: GROUND_STONE,
            cells: 2,
            share: 1.0,
            disorder: 0.04,
            radius: 0.27,
            depth: (-0.02, 9.0),
            colors: (0x36443c, 0x566458),
        },
        Layer {
            share: 0.4,
            radius: 0.15,
            colors: (0x1c4826, 0x3c7c38),
            ..HEDGE
        },
    ],
};

pub static BIOMES: [Biome; 4] = [FERNS, RIVERBANK, BAMBOO, RUINS];
