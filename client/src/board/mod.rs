//! The playfield: the maze and all that moves on it, with the events and sounds that follow from that.

mod actors;
pub mod camera;
pub mod events;
mod intents;
pub mod minimap;
mod playfield;
pub mod sounds;
mod sparks;
#[cfg(test)]
pub(crate) mod tests;
mod walls;

pub use playfield::{BoardView, Shown, draw_sky};
pub use sounds::ambience;
