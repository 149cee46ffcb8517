//! What each sound effect is made of.
//!
//! All that is good keeps to C major pentatonic, which agrees with every bar of the tune. What is
//! heard most often is the softest and shortest.

use super::instruments::*;
use super::synth::{self, Note, Voice};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Effect {
    Seed,
    Starfruit,
    Bonus,
    /// `chain` counts the moths caught on this starfruit; each sounds higher.
    Moth {
        chain: u8,
    },
    RivalCaught,
    Caught,
    Pickup,
    FloodWarning,
    Splash,
    ExtraLife,
    Count,
    Go,
    BoardCleared,
    Win,
    Lose,
    Joined,
    Move,
    Confirm,
    Back,
}

/// Notes of one voice: the first's time and the gap between them in seconds, pitches, and gain.
type Phrase<'a> = (&'static Voice, f32, f32, &'a [u8], f32);

impl Effect {
    /// One of each kind.
    pub const ALL: [Effect; 19] = [
        Effect::Seed,
        Effect::Starfruit,
        Effect::Bonus,
        Effect::Moth { chain: 0 },
        Effect::RivalCaught,
        Effect::Caught,
        Effect::Pickup,
        Effect::FloodWarning,
        Effect::Splash,
        Effect::ExtraLife,
        Effect::Count,
        Effect::Go,
        Effect::BoardCleared,
        Effect::Win,
        Effect::Lose,
        Effect::Joined,
        Effect::Move,
        Effect::Confirm,
        Effect::Back,
    ];

    /// The samples of each variant, to be played in turn. Most effects have one.
    pub fn takes(self) -> Vec<Vec<f32>> {
        let phrases: &[Phrase] = match self {
            Effect::Seed => {
                let tap = |pitch| render(&[(&WOOD_BLOCK, 0.0, 0.0, &[pitch], 0.16)]);
                return [79, 81, 84, 81, 86, 84, 76].map(tap).into();
            }
            Effect::Starfruit => &[
                (&CHIME, 0.0, 0.045, &[72, 76, 79, 84, 88, 91, 96], 0.16),
                (&BASS, 0.0, 0.0, &[48], 0.3),
                (&LEAVES, 0.0, 0.0, &[112], 0.06),
            ],
            Effect::Bonus => &[
                (&DROP, 0.0, 0.07, &[67, 72], 0.25),
                (&MARIMBA, 0.14, 0.08, &[81, 79, 88], 0.22),
            ],
            Effect::Moth { chain } => {
                let root = [72, 74, 79, 81, 84][usize::from(chain).min(4)];
                &[
                    (&DROP, 0.0, 0.0, &[root - 5], 0.32),
                    (&CHIME, 0.07, 0.07, &[root, root + 7], 0.2),
                ]
            }
            Effect::RivalCaught => &[
                (&LOG_DRUM, 0.0, 0.09, &[55, 60], 0.36),
                (&MARIMBA, 0.18, 0.06, &[76, 81, 84], 0.22),
            ],
            Effect::Caught => &[
                (&SQUEAK, 0.0, 0.11, &[93, 90], 0.2),
                (&LEAVES, 0.1, 0.0, &[100], 0.22),
                (&LOG_DRUM, 0.3, 0.1, &[57, 52, 45], 0.36),
            ],
            Effect::Pickup => &[
                (&SHAKER, 0.0, 0.05, &[112, 114, 116], 0.16),
                (&MARIMBA, 0.05, 0.05, &[74, 79, 86], 0.22),
            ],
            Effect::FloodWarning => &[
                (&WATER, 0.0, 0.0, &[68], 0.16),
                (&FROG, 0.0, 0.24, &[50, 50, 55], 0.36),
            ],
            Effect::Splash => &[
                (&LEAVES, 0.0, 0.0, &[88], 0.3),
                (&DROP, 0.02, 0.075, &[55, 67, 60, 72, 64, 76], 0.22),
            ],
            Effect::ExtraLife => &[(&CHIME, 0.0, 0.09, &[76, 81, 79, 84, 88], 0.18)],
            Effect::Count => &[
                (&WOOD_BLOCK, 0.0, 0.0, &[72], 0.3),
                (&MARIMBA, 0.0, 0.0, &[60], 0.14),
            ],
            Effect::Go => &[
                (&MARIMBA, 0.0, 0.018, &[60, 72, 76, 79, 84], 0.15),
                (&LEAVES, 0.0, 0.0, &[112], 0.08),
            ],
            Effect::BoardCleared => &[
                (
                    &MARIMBA,
                    0.0,
                    0.06,
                    &[60, 64, 67, 69, 72, 76, 79, 81, 84],
                    0.2,
                ),
                (&DROP, 0.55, 0.09, &[79, 84, 88], 0.16),
            ],
            Effect::Win => &[
                (&MARIMBA, 0.0, 0.133, &[69, 72, 76, 74, 76, 79], 0.28),
                (&BASS, 0.0, 0.4, &[41, 43, 48], 0.26),
                (
                    &MARIMBA,
                    0.8,
                    0.06,
                    &[84, 76, 84, 79, 84, 76, 84, 79, 84],
                    0.14,
                ),
            ],
            Effect::Lose => &[
                (&MARIMBA, 0.0, 0.2, &[76, 72, 69, 64], 0.24),
                (&FROG, 0.9, 0.22, &[52, 45], 0.3),
            ],
            Effect::Joined => &[(&FROG, 0.0, 0.15, &[62, 67], 0.24)],
            Effect::Move => &[(&WOOD_BLOCK, 0.0, 0.0, &[76], 0.1)],
            Effect::Confirm => &[(&MARIMBA, 0.0, 0.06, &[72, 79], 0.15)],
            Effect::Back => &[(&DROP, 0.0, 0.0, &[60], 0.18)],
        };
        vec![render(phrases)]
    }
}

fn render(phrases: &[Phrase]) -> Vec<f32> {
    let mut notes = Vec::new();
    for &(voice, first_seconds, gap_seconds, pitches, gain) in phrases {
        notes.extend((0_u8..).zip(pitches).map(|(index, &pitch)| Note {
            voice,
            start_seconds: first_seconds + f32::from(index) * gap_seconds,
            pitch,
            gain,
        }));
    }
    synth::render(&notes)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::audio::synth::peak;

    #[test]
    fn effects_are_audible_leave_headroom_and_neither_start_nor_end_on_a_click() {
        for effect in Effect::ALL.into_iter().chain([Effect::Moth { chain: 200 }]) {
            for samples in effect.takes() {
                let loudest = peak(samples.iter().copied());
                assert!(
                    (0.05..0.6).contains(&loudest),
                    "{effect:?} peaks at {loudest}"
                );
                let ends = [samples[0], samples[samples.len() - 1]];
                assert!(peak(ends) < 0.001, "{effect:?} clicks");
            }
        }
    }
}
