//! The default sound device.

use std::cell::RefCell;
use std::num::NonZero;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, AtomicU32, Ordering::Relaxed};
use std::time::Duration;

use rodio::buffer::SamplesBuffer;
use rodio::cpal::{BufferSize, Error, ErrorKind};
use rodio::mixer::mixer;
use rodio::{DeviceSinkBuilder, MixerDeviceSink, Source};

use crate::platform::devices::SAMPLE_RATE;

/// About 20 ms, so that a dot is heard on the frame after it is eaten.
const BUFFER_FRAMES: u32 = 1024;
const VOLUME_INTERVAL: Duration = Duration::from_millis(5);
const MONO: NonZero<u16> = NonZero::<u16>::MIN;
const RATE: NonZero<u32> = NonZero::new(SAMPLE_RATE).unwrap();

pub struct Speaker {
    device: RefCell<Device>,
    loops: Vec<Loop>,
}

struct Device {
    sink: MixerDeviceSink,
    /// Set when the device is unplugged or replaced, after which its stream stays silent.
    lost: Arc<AtomicBool>,
}

struct Loop {
    samples: SamplesBuffer,
    /// The bits of an `f32`.
    volume: Arc<AtomicU32>,
}

pub struct Sound(SamplesBuffer);

impl Speaker {
    pub fn open() -> Option<Self> {
        Some(Self {
            device: Device::open()?.into(),
            loops: Vec::new(),
        })
    }

    pub fn load(&self, samples: Vec<f32>) -> Sound {
        Sound(SamplesBuffer::new(MONO, RATE, samples))
    }

    pub fn play(&self, sound: &Sound, volume: f32) {
        self.replace_lost_device();
        let source = sound.0.clone().amplify(volume);
        self.device.borrow().sink.mixer().add(source);
    }

    /// Starts these together and silent, to repeat for ever. Call it once.
    pub fn start_loops(&mut self, sounds: &[Sound]) {
        let silent = |sound: &Sound| Loop {
            samples: sound.0.clone(),
            volume: Arc::default(),
        };
        self.loops = sounds.iter().map(silent).collect();
        self.play_loops();
    }

    pub fn set_loop_volume(&mut self, index: usize, volume: f32) {
        self.replace_lost_device();
        self.loops[index].volume.store(volume.to_bits(), Relaxed);
    }

    /// Mixes the loops before the device gets them, so that all start on one sample.
    fn play_loops(&self) {
        let (together, mix) = mixer(MONO, RATE);
        for Loop { samples, volume } in &self.loops {
            let (source, volume) = (samples.clone().repeat_infinite(), Arc::clone(volume));
            together.add(
                source
                    .amplify(0.0)
                    .periodic_access(VOLUME_INTERVAL, move |source| {
                        source.set_factor(f32::from_bits(volume.load(Relaxed)));
                    }),
            );
        }
        self.device.borrow().sink.mixer().add(mix);
    }

    fn replace_lost_device(&self) {
        let is_lost = self.device.borrow().lost.load(Relaxed);
        if is_lost && let Some(device) = Device::open() {
            self.device.replace(device);
            self.play_loops();
        }
    }
}

impl Device {
    fn open() -> Option<Self> {
        // With no sound card, ALSA would print a dozen lines of its own.
        #[cfg(target_os = "linux")]
        let _complaints = alsa::Output::local_error_handler();
        let lost = Arc::new(AtomicBool::new(false));
        let flag = Arc::clone(&lost);
        let on_error = move |error: Error| {
            use ErrorKind::{DeviceNotAvailable, StreamInvalidated};
            let is_fatal = matches!(error.kind(), DeviceNotAvailable | StreamInvalidated);
            flag.fetch_or(is_fatal, Relaxed);
        };
        let builder = DeviceSinkBuilder::from_default_device()
            .ok()?
            .with_buffer_size(BufferSize::Fixed(BUFFER_FRAMES))
            .with_error_callback(on_error);
        let mut sink = builder.open_sink_or_fallback().ok()?;
        sink.log_on_drop(false);
        Some(Self { sink, lost })
    }
}
