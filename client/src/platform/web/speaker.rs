//! The browser's audio, by the handles that `sound.js` gives out.

use super::bridge;
use crate::platform::SAMPLE_RATE;

const SILENCE: u32 = 0;

pub struct Speaker;

pub struct Sound(u32);

impl Speaker {
    pub fn open() -> Option<Self> {
        Some(Self)
    }

    pub fn load(&self, samples: Vec<f32>) -> Sound {
        Sound(bridge::sound_load(
            samples.as_ptr(),
            samples.len(),
            SAMPLE_RATE,
        ))
    }

    pub fn play(&self, sound: &Sound) {
        bridge::sound_play(sound.0);
    }

    pub fn repeat(&mut self, sound: Option<&Sound>) {
        bridge::sound_repeat(sound.map_or(SILENCE, |sound| sound.0));
    }
}
