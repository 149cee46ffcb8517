//! A build without the `sound` feature finds no speaker.

pub enum Speaker {}

pub struct Sound;

impl Speaker {
    pub fn open() -> Option<Self> {
        None
    }

    pub fn load(&self, _samples: Vec<f32>) -> Sound {
        Sound
    }

    pub fn play(&self, _sound: &Sound, _volume: f32) {}

    pub fn start_loops(&mut self, _sounds: &[Sound]) {}

    pub fn set_loop_volume(&mut self, _index: usize, _volume: f32) {}
}
