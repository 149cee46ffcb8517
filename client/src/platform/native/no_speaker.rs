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

    pub fn play(&self, _sound: &Sound) {}

    pub fn repeat(&mut self, _sound: Option<&Sound>) {}
}
