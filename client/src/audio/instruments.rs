//! The voices of the forest's band.

use super::synth::Voice;

const STRUCK: Voice = Voice {
    partials: &[],
    noise: 0.0,
    attack_seconds: 0.002,
    decay_seconds: 0.03,
    slide: 0.0,
    flutter_hertz: 0.0,
};

/// A marimba's bars are cut so that their overtones lie near four and ten times the pitch.
pub static MARIMBA: Voice = Voice {
    partials: &[(1.0, 0.85, 1.0), (3.98, 0.26, 3.5), (9.9, 0.07, 9.0)],
    decay_seconds: 0.17,
    ..STRUCK
};

/// The overtones carry it on a phone's speaker, which cannot play its pitch.
pub static BASS: Voice = Voice {
    partials: &[(1.0, 0.7, 1.0), (2.0, 0.3, 1.4), (4.0, 0.2, 3.0)],
    attack_seconds: 0.005,
    decay_seconds: 0.22,
    ..STRUCK
};

pub static CHIME: Voice = Voice {
    partials: &[(1.0, 0.8, 1.0), (2.0, 0.14, 2.0), (5.4, 0.08, 6.0)],
    decay_seconds: 0.2,
    ..STRUCK
};

pub static WOOD_BLOCK: Voice = Voice {
    partials: &[(1.0, 0.8, 1.0), (2.57, 0.3, 2.5)],
    noise: 0.3,
    attack_seconds: 0.001,
    decay_seconds: 0.022,
    ..STRUCK
};

pub static LOG_DRUM: Voice = Voice {
    partials: &[(1.0, 0.9, 1.0), (2.3, 0.3, 2.5)],
    noise: 0.25,
    decay_seconds: 0.07,
    slide: -7.0,
    ..STRUCK
};

/// A drop rings higher as its bubble shrinks.
pub static DROP: Voice = Voice {
    partials: &[(1.0, 1.0, 1.0)],
    decay_seconds: 0.035,
    slide: 17.0,
    ..STRUCK
};

pub static SHAKER: Voice = Voice {
    noise: 2.0,
    attack_seconds: 0.012,
    decay_seconds: 0.022,
    ..STRUCK
};

pub static LEAVES: Voice = Voice {
    noise: 2.0,
    attack_seconds: 0.03,
    decay_seconds: 0.13,
    flutter_hertz: 19.0,
    ..STRUCK
};

/// A slow swell of noise: rain when high, and a wave when low.
pub static WATER: Voice = Voice {
    noise: 4.0,
    attack_seconds: 0.7,
    decay_seconds: 0.6,
    ..STRUCK
};

pub static FROG: Voice = Voice {
    partials: &[
        (1.0, 1.0, 1.0),
        (2.0, 1.2, 1.0),
        (3.0, 0.8, 1.2),
        (5.0, 0.3, 1.5),
    ],
    attack_seconds: 0.05,
    decay_seconds: 0.06,
    slide: 3.0,
    flutter_hertz: 34.0,
    ..STRUCK
};

pub static SQUEAK: Voice = Voice {
    partials: &[(1.0, 0.9, 1.0), (2.0, 0.2, 1.0)],
    attack_seconds: 0.015,
    decay_seconds: 0.045,
    slide: -9.0,
    ..STRUCK
};
