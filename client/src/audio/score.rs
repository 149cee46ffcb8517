//! What each sound is made of.
//!
//! Everything good is in C major pentatonic, so effects that overlap still agree; only losing
//! leaves that scale. What is heard most often is the softest and shortest.

use super::synth::{Drone, Note, Voice};
use super::{Ambience, Effect};

const ROUND: Voice = &[(1.0, 1.0), (2.0, 0.25), (3.0, 0.12)];
const REED: Voice = &[(1.0, 0.9), (3.0, 0.3), (5.0, 0.17), (7.0, 0.1)];
const BRASS: Voice = &[(1.0, 0.7), (2.0, 0.4), (3.0, 0.26), (4.0, 0.16), (5.0, 0.1)];
const BELL: Voice = &[(1.0, 0.9), (2.0, 0.3), (4.02, 0.2)];

/// The variants of an effect; most have one.
pub fn takes(effect: Effect) -> Vec<Vec<Note>> {
    let parts = match effect {
        Effect::Dot => {
            let munch = |(pitch, slide)| glide(ROUND, pitch, slide, 0.085, 0.17);
            return [(67, -7), (60, 7), (69, -7), (62, 7)].map(munch).into();
        }
        Effect::Power => vec![
            glide(BRASS, 36, 24, 0.45, 0.3),
            run(REED, &[60, 67, 72, 79, 84], 0.05, 0.2, 0.13),
        ],
        Effect::Fruit => vec![run(BELL, &[79, 84, 88], 0.06, 0.35, 0.16)],
        Effect::GhostEaten { chain } => {
            let root = [60, 62, 64, 67, 69, 72][usize::from(chain).min(5)];
            vec![
                glide(REED, root - 12, 24, 0.2, 0.24),
                after(0.12, run(BELL, &[root + 12, root + 19], 0.07, 0.3, 0.16)),
            ]
        }
        Effect::RivalEaten => vec![
            glide(BRASS, 55, -24, 0.16, 0.34),
            after(0.1, run(REED, &[72, 76, 81, 84], 0.045, 0.2, 0.14)),
        ],
        Effect::Death => vec![
            run(REED, &[81, 75, 77, 71, 72, 66, 68, 62], 0.075, 0.16, 0.17),
            after(0.6, glide(BRASS, 57, -26, 0.55, 0.34)),
        ],
        Effect::ExtraLife => vec![run(BELL, &[76, 81, 84, 81, 88, 93], 0.08, 0.35, 0.14)],
        Effect::Count => vec![glide(REED, 67, 0, 0.18, 0.22)],
        Effect::Go => vec![run(BRASS, &[60, 72, 76, 79], 0.0, 0.55, 0.12)],
        Effect::BoardCleared => vec![
            run(
                BELL,
                &[72, 74, 76, 79, 81, 84, 86, 88, 91],
                0.055,
                0.3,
                0.12,
            ),
            glide(ROUND, 48, 0, 0.8, 0.2),
        ],
        Effect::Win => vec![
            run(BRASS, &[67, 69, 72, 69, 74, 76], 0.12, 0.2, 0.2),
            run(ROUND, &[48, 45, 43], 0.24, 0.3, 0.22),
            after(0.78, run(BRASS, &[48, 72, 76, 79, 84], 0.025, 1.0, 0.11)),
        ],
        Effect::Lose => vec![
            run(REED, &[67, 63, 62], 0.22, 0.34, 0.18),
            after(0.68, run(ROUND, &[48, 55, 60, 63], 0.02, 1.0, 0.11)),
        ],
        Effect::Joined => vec![run(BELL, &[72, 79], 0.09, 0.3, 0.14)],
        Effect::Move => vec![glide(ROUND, 76, 0, 0.045, 0.1)],
        Effect::Confirm => vec![run(ROUND, &[76, 84], 0.055, 0.12, 0.14)],
        Effect::Back => vec![run(ROUND, &[72, 67], 0.055, 0.12, 0.14)],
    };
    vec![parts.concat()]
}

pub fn drone(ambience: Ambience) -> Drone {
    let (voice, pitch, swing, swing_seconds, gain) = match ambience {
        Ambience::Siren { urgency } => {
            let steps = [(57.0, 1.1), (60.0, 0.85), (62.0, 0.65), (64.0, 0.45)];
            let (pitch, seconds) = steps[usize::from(urgency).min(steps.len() - 1)];
            (ROUND, pitch, 0.12, seconds, 0.04)
        }
        Ambience::Fright => (REED, 52.0, 0.3, 0.16, 0.06),
        Ambience::Eyes => (ROUND, 81.0, 0.2, 0.2, 0.03),
    };
    Drone {
        voice,
        pitch,
        swing,
        swing_seconds,
        gain,
    }
}

/// One note that slides by `slide` semitones.
fn glide(voice: Voice, pitch: u8, slide: i8, seconds: f32, gain: f32) -> Vec<Note> {
    vec![Note {
        voice,
        start_seconds: 0.0,
        seconds,
        pitch: pitch.into(),
        slide: slide.into(),
        gain,
    }]
}

/// Notes struck `gap_seconds` apart, each ringing for `seconds`.
fn run(voice: Voice, pitches: &[u8], gap_seconds: f32, seconds: f32, gain: f32) -> Vec<Note> {
    let strike = |(index, &pitch): (usize, &u8)| {
        after(
            index as f32 * gap_seconds,
            glide(voice, pitch, 0, seconds, gain),
        )
    };
    pitches.iter().enumerate().flat_map(strike).collect()
}

fn after(seconds: f32, mut notes: Vec<Note>) -> Vec<Note> {
    for note in &mut notes {
        note.start_seconds += seconds;
    }
    notes
}

#[cfg(test)]
mod tests {
    use strum::IntoEnumIterator;

    use super::*;
    use crate::audio::synth::{render, render_loop};

    fn peak(samples: impl Iterator<Item = f32>) -> f32 {
        samples.map(f32::abs).fold(0.0, f32::max)
    }

    #[test]
    fn effects_are_audible_leave_headroom_and_neither_start_nor_end_on_a_click() {
        for effect in Effect::iter().chain([Effect::GhostEaten { chain: 200 }]) {
            for samples in takes(effect).iter().map(|notes| render(notes)) {
                let loudest = peak(samples.iter().copied());
                assert!(
                    (0.05..0.65).contains(&loudest),
                    "{effect:?} peaks at {loudest}"
                );
                let ends = [samples[0], samples[samples.len() - 1]];
                assert!(peak(ends.into_iter()) < 0.001, "{effect:?} clicks");
            }
        }
    }

    #[test]
    fn a_loops_seam_is_as_smooth_as_the_rest_of_it() {
        let sirens = (0..5).map(|urgency| Ambience::Siren { urgency });
        for ambience in sirens.chain([Ambience::Fright, Ambience::Eyes]) {
            let samples = render_loop(&drone(ambience));
            let steepest = peak(samples.windows(2).map(|pair| pair[1] - pair[0]));
            let seam = samples[0] - samples[samples.len() - 1];
            assert!(seam.abs() <= steepest, "{ambience:?}");
        }
    }
}
