//! The browser's audio, by the handles that `sound.js` gives out.

use super::bridge;
use crate::platform::devices::SAMPLE_RATE;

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

    pub fn play(&self, sound: &Sound, volume: f32) {
        bridge::sound_play(sound.0, volume);
    }

    pub fn start_loops(&mut self, sounds: &[Sound]) {
        let handles: Vec<u32> = sounds.iter().map(|sound| sound.0).collect();
        bridge::loops_start(handles.as_ptr(), handles.len());
    }

    pub fn set_loop_volume(&mut self, index: usize, volume: f32) {
        bridge::loop_set_volume(index, volume);
    }
}
