//! The playfield: the maze and all that moves on it, with the events and sounds that follow from that.

mod actors;
mod appearance;
mod biome;
pub mod camera;
mod director;
pub mod events;
mod figure;
mod food;
mod intents;
mod minimap;
mod motion;
mod particles;
mod pieces;
mod playfield;
pub mod sounds;
mod stump;
mod tags;
#[cfg(test)]
pub(crate) mod tests;
mod walls;
mod water;

pub use minimap::draw_preview;
pub use playfield::{BoardView, Shown};
pub use sounds::music;
