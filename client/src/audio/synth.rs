//! A small synthesiser for struck things. A voice is a few sine partials that die away, each at its
//! own rate, and some filtered noise.

use std::f32::consts::TAU;

use pacarena_shared::dice::scramble;

use crate::platform::SAMPLE_RATE;

const RATE: f32 = SAMPLE_RATE as f32;
/// A note lasts until its slowest partial has fallen this many times by a factor of e.
const DECAYS_HEARD: f32 = 4.5;
/// Delays in seconds, and strengths, of the echoes that set a sound among trees.
const ECHOES: [(f32, f32); 4] = [(0.047, 0.12), (0.113, 0.1), (0.197, 0.06), (0.311, 0.035)];

pub struct Voice {
    /// Each partial's multiple of the pitch, its strength, and how many times faster it fades.
    pub partials: &'static [(f32, f32, f32)],
    /// The strength of the noise, whose band is centred on the pitch.
    pub noise: f32,
    pub attack_seconds: f32,
    /// The time in which it falls by a factor of e.
    pub decay_seconds: f32,
    /// How far the pitch slides over the note, in semitones.
    pub slide: f32,
    /// How often it pulses, as a frog's croak does, or 0.
    pub flutter_hertz: f32,
}

#[derive(Clone, Copy)]
pub struct Note {
    pub voice: &'static Voice,
    pub start_seconds: f32,
    /// A MIDI note number: 69 is 440 Hz, and each step is a semitone.
    pub pitch: u8,
    pub gain: f32,
}

impl Voice {
    fn seconds(&self) -> f32 {
        self.attack_seconds + self.decay_seconds * DECAYS_HEARD
    }

    fn strike(&self, pitch: u8) -> Vec<f32> {
        let count = samples_in(self.seconds());
        let mut samples = vec![0.0; count];
        let step = 440.0 * ((f32::from(pitch) - 69.0) / 12.0).exp2() / RATE;
        for &(multiple, strength, haste) in self.partials {
            self.add_partial(&mut samples, step * multiple, strength, haste);
        }
        self.add_noise(&mut samples, step, pitch.into());
        for (index, sample) in samples.iter_mut().enumerate() {
            let seconds = index as f32 / RATE;
            let attack = (seconds / self.attack_seconds).min(1.0);
            let release = ((count - 1 - index) as f32 / count as f32 * 5.0).min(1.0);
            let flutter = 0.5 + 0.5 * (TAU * self.flutter_hertz * seconds).cos();
            *sample *= attack * release * flutter * flutter;
        }
        samples
    }

    /// `step` is in cycles a sample.
    fn add_partial(&self, samples: &mut [f32], mut step: f32, mut strength: f32, haste: f32) {
        let fade = (-haste / (self.decay_seconds * RATE)).exp();
        let rise = (self.slide / 12.0 / samples.len() as f32).exp2();
        let mut cycles = 0.0_f32;
        for sample in samples {
            // Above half the sample rate it would fold back as a false note.
            if strength < 1e-4 || step > 0.45 {
                break;
            }
            *sample += strength * (TAU * cycles).sin();
            (cycles, step, strength) = ((cycles + step).fract(), step * rise, strength * fade);
        }
    }

    fn add_noise(&self, samples: &mut [f32], step: f32, seed: u64) {
        let fade = (-1.0 / (self.decay_seconds * RATE)).exp();
        let follow = 1.0 - (-TAU * step).exp();
        let (mut strength, mut low, mut band) = (self.noise / follow.sqrt(), 0.0, 0.0);
        for (index, sample) in (0..).zip(samples) {
            let white = scramble(seed, index) as i32 as f32 / i32::MAX as f32;
            low += follow * (white - low);
            band += follow * (white - low - band);
            *sample += strength * band;
            strength *= fade;
        }
    }
}

/// Renders notes to the end of their last echo.
pub fn render(notes: &[Note]) -> Vec<f32> {
    let ends = notes
        .iter()
        .map(|note| note.start_seconds + note.voice.seconds());
    let last_echo = ECHOES[ECHOES.len() - 1].0;
    render_loop(notes, samples_in(ends.fold(0.0, f32::max) + last_echo) + 1)
}

/// Renders notes into `length` samples. What rings past the end is heard at the start.
pub fn render_loop(notes: &[Note], length: usize) -> Vec<f32> {
    let mut samples = vec![0.0; length];
    // A tune strikes the same few bars of wood hundreds of times.
    let mut strikes: Vec<(Note, Vec<f32>)> = Vec::new();
    for note in notes {
        let is_same =
            |known: &Note| std::ptr::eq(known.voice, note.voice) && known.pitch == note.pitch;
        let known = strikes.iter().position(|(known, _)| is_same(known));
        let index = known.unwrap_or_else(|| {
            strikes.push((*note, echoed(&note.voice.strike(note.pitch))));
            strikes.len() - 1
        });
        let (start, strike) = (samples_in(note.start_seconds) % length, &strikes[index].1);
        let (before_end, wrapped) = strike.split_at(strike.len().min(length - start));
        add(&mut samples[start..], before_end, note.gain);
        add(&mut samples, wrapped, note.gain);
    }
    samples
}

fn echoed(dry: &[f32]) -> Vec<f32> {
    let mut wet = dry.to_vec();
    for (seconds, gain) in ECHOES {
        wet.resize(dry.len() + samples_in(seconds), 0.0);
        add(&mut wet[samples_in(seconds)..], dry, gain);
    }
    wet
}

fn add(mix: &mut [f32], samples: &[f32], gain: f32) {
    for (mixed, sample) in mix.iter_mut().zip(samples) {
        *mixed += sample * gain;
    }
}

pub fn samples_in(seconds: f32) -> usize {
    (seconds * RATE).round() as usize
}

#[cfg(test)]
pub fn peak(samples: impl IntoIterator<Item = f32>) -> f32 {
    samples.into_iter().map(f32::abs).fold(0.0, f32::max)
}
