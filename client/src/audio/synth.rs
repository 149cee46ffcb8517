//! A small additive synthesiser. Voices are a few sine partials each, so nothing aliases.

use std::f32::consts::TAU;

use crate::platform::SAMPLE_RATE;

/// Long enough to avoid a click, short enough to sound struck.
const ATTACK_SECONDS: f32 = 0.004;

/// A timbre: each partial's multiple of the pitch, and its strength.
pub type Voice = &'static [(f32, f32)];

/// One sound that is struck and then dies away.
#[derive(Clone, Copy)]
pub struct Note {
    pub voice: Voice,
    pub start_seconds: f32,
    pub seconds: f32,
    /// A MIDI note number: 69 is 440 Hz, and each step is a semitone.
    pub pitch: f32,
    /// How far the pitch slides over the note, in semitones.
    pub slide: f32,
    pub gain: f32,
}

/// A tone whose pitch swings around its centre, for ever.
pub struct Drone {
    pub voice: Voice,
    pub pitch: f32,
    /// How far the frequency swings either way, as a share of itself.
    pub swing: f32,
    pub swing_seconds: f32,
    pub gain: f32,
}

pub fn render(notes: &[Note]) -> Vec<f32> {
    let end = |note: &Note| samples_in(note.start_seconds) + samples_in(note.seconds);
    let mut samples = vec![0.0; notes.iter().map(end).max().unwrap_or(0)];
    for note in notes {
        let span = &mut samples[samples_in(note.start_seconds)..end(note)];
        let count = span.len() as f32;
        let mut cycles = 0.0;
        for (index, sample) in span.iter_mut().enumerate() {
            let progress = index as f32 / count;
            let attack = (progress * note.seconds / ATTACK_SECONDS).min(1.0);
            let left = 1.0 - progress;
            // Upper partials fade first, as they do on anything plucked.
            *sample += note.gain * attack * left * left.sqrt() * tone(note.voice, cycles, left);
            cycles += hertz(note.pitch + note.slide * progress) / SAMPLE_RATE as f32;
        }
    }
    samples
}

/// One swing, holding a whole number of cycles so that its end meets its start.
pub fn render_loop(drone: &Drone) -> Vec<f32> {
    let count = samples_in(drone.swing_seconds);
    let whole_cycles = (hertz(drone.pitch) * drone.swing_seconds).round();
    let sample = |index: usize| {
        let progress = index as f32 / count as f32;
        let lead = drone.swing * (TAU * progress).sin() / TAU;
        drone.gain * tone(drone.voice, whole_cycles * (progress - lead), 1.0)
    };
    (0..count).map(sample).collect()
}

fn tone(voice: Voice, cycles: f32, brightness: f32) -> f32 {
    let mut sum = 0.0;
    let mut fade = 1.0;
    for &(multiple, strength) in voice {
        sum += fade * strength * (TAU * (cycles * multiple).fract()).sin();
        fade *= brightness;
    }
    sum
}

fn hertz(pitch: f32) -> f32 {
    440.0 * ((pitch - 69.0) / 12.0).exp2()
}

fn samples_in(seconds: f32) -> usize {
    (seconds * SAMPLE_RATE as f32) as usize
}
