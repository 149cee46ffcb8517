//! Every picture of `assets/sprites`, named by its path: `food/seed.svg` is `FOOD_SEED`. The build
//! writes these.

use super::sprite::{Paint, Spread, Sprite};

include!(concat!(env!("OUT_DIR"), "/sprites.rs"));
