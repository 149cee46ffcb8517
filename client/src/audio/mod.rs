//! Sound effects and the siren, all synthesised here when first heard.
//!
//! With no sound device, or in a native build without the `sound` feature, all is silent.

mod score;
mod synth;

use std::collections::HashMap;
use std::time::Duration;

use crate::platform::{self, Sound, Speaker};

/// An effect asked for again within this time is dropped, so a crowd is no louder than one.
const REPEAT_GAP: Duration = Duration::from_millis(45);

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(test, derive(strum::EnumIter))]
pub enum Effect {
    Dot,
    Power,
    Fruit,
    /// `chain` counts the ghosts eaten on this pellet; each sounds higher.
    GhostEaten {
        chain: u8,
    },
    RivalEaten,
    Death,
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

/// What hums beneath the effects.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Ambience {
    /// `urgency` runs from 0 to 3.
    Siren {
        urgency: u8,
    },
    Fright,
    Eyes,
}

pub struct Audio {
    speaker: Option<Speaker>,
    muted: bool,
    ambience: Option<Ambience>,
    loops: HashMap<Ambience, Sound>,
    effects: HashMap<Effect, Takes>,
}

/// The variants of one effect, which are played in turn.
struct Takes {
    sounds: Vec<Sound>,
    quiet_until: Duration,
}

impl Audio {
    pub fn new() -> Self {
        Self {
            speaker: Speaker::open(),
            muted: false,
            ambience: None,
            loops: HashMap::new(),
            effects: HashMap::new(),
        }
    }

    pub fn set_muted(&mut self, muted: bool) {
        self.muted = muted;
        self.set_ambience(self.ambience);
    }

    pub fn play(&mut self, effect: Effect) {
        let Some(speaker) = self.speaker.as_ref().filter(|_| !self.muted) else {
            return;
        };
        let load = |notes: &Vec<_>| speaker.load(synth::render(notes));
        let takes = self.effects.entry(effect).or_insert_with(|| Takes {
            sounds: score::takes(effect).iter().map(load).collect(),
            quiet_until: Duration::ZERO,
        });
        let now = platform::now();
        if now >= takes.quiet_until {
            speaker.play(&takes.sounds[0]);
            takes.sounds.rotate_left(1);
            takes.quiet_until = now + REPEAT_GAP;
        }
    }

    /// Call every frame with what should be humming.
    pub fn set_ambience(&mut self, wanted: Option<Ambience>) {
        let wanted = wanted.filter(|_| !self.muted);
        let Some(speaker) = self.speaker.as_mut().filter(|_| wanted != self.ambience) else {
            return;
        };
        self.ambience = wanted;
        let sound = wanted.map(|ambience| {
            let load = || speaker.load(synth::render_loop(&score::drone(ambience)));
            &*self.loops.entry(ambience).or_insert_with(load)
        });
        speaker.repeat(sound);
    }
}

impl Default for Audio {
    fn default() -> Self {
        Self::new()
    }
}
