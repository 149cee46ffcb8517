//! Sound: wood and water, all synthesised when it is first needed.
//!
//! With no sound device, or in a native build without the `sound` feature, all is silent.

mod effects;
mod instruments;
mod mixer;
mod synth;
mod tune;

pub use effects::Effect;
pub use mixer::Audio;
pub use tune::{Music, Part};

/// Samples a second, in all that is rendered here.
pub const SAMPLE_RATE: u32 = crate::platform::SAMPLE_RATE;
