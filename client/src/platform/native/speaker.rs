//! The default sound device.

use crate::platform::SAMPLE_RATE;
use std::num::NonZero;

use rodio::buffer::SamplesBuffer;
use rodio::cpal::BufferSize;
use rodio::{DeviceSinkBuilder, MixerDeviceSink, Player, Source};

/// About 20 ms, so that a dot is heard on the frame after it is eaten.
const BUFFER_FRAMES: u32 = 1024;

pub struct Speaker {
    device: MixerDeviceSink,
    repeating: Option<Player>,
}

pub struct Sound(SamplesBuffer);

impl Speaker {
    pub fn open() -> Option<Self> {
        // With no sound card, ALSA would print a dozen lines of its own.
        #[cfg(target_os = "linux")]
        let _complaints = alsa::Output::local_error_handler();
        let builder = DeviceSinkBuilder::from_default_device()
            .ok()?
            .with_buffer_size(BufferSize::Fixed(BUFFER_FRAMES))
            .with_error_callback(|_unplugged| {});
        let mut device = builder.open_sink_or_fallback().ok()?;
        device.log_on_drop(false);
        Some(Self {
            device,
            repeating: None,
        })
    }

    pub fn load(&self, samples: Vec<f32>) -> Sound {
        let rate = const { NonZero::new(SAMPLE_RATE).unwrap() };
        Sound(SamplesBuffer::new(NonZero::<u16>::MIN, rate, samples))
    }

    pub fn play(&self, sound: &Sound) {
        self.device.mixer().add(sound.0.clone());
    }

    /// Plays `sound` over and over, in place of the last one.
    pub fn repeat(&mut self, sound: Option<&Sound>) {
        self.repeating = sound.map(|sound| {
            let player = Player::connect_new(self.device.mixer());
            player.append(sound.0.clone().repeat_infinite());
            player
        });
    }
}
