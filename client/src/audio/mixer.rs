//! Plays effects and the tune, each at its own volume.

use std::time::Duration;

use super::effects::Effect;
use super::tune::{Music, Part};
use crate::platform::{self, Sound, Speaker};

/// An effect asked for again within this time is dropped, so a crowd is no louder than one.
const REPEAT_GAP: Duration = Duration::from_millis(45);
/// How long a part takes to fade in or out.
const FADE_SECONDS: f32 = 0.5;

pub struct Audio {
    speaker: Option<Speaker>,
    music_gain: f32,
    effects_gain: f32,
    effects: Vec<Takes>,
    band: Band,
    last_fade: Duration,
}

/// The variants of one effect, which are played in turn.
struct Takes {
    effect: Effect,
    sounds: Vec<Sound>,
    quiet_until: Duration,
}

enum Band {
    /// One part is rendered in each frame, so that no frame waits for them all.
    Rendering(Vec<Sound>),
    Playing([Fader; Part::ALL.len()]),
}

#[derive(Default)]
struct Fader {
    level: f32,
    volume: f32,
}

impl Audio {
    pub fn new() -> Self {
        Self {
            speaker: Speaker::open(),
            music_gain: 0.0,
            effects_gain: 0.0,
            effects: Vec::new(),
            band: Band::Rendering(Vec::new()),
            last_fade: Duration::ZERO,
        }
    }

    /// Each runs from 0, silent, to 1, in steps that sound about even.
    pub fn set_volumes(&mut self, music: f32, effects: f32) {
        [self.music_gain, self.effects_gain] =
            [music, effects].map(|volume| volume.clamp(0.0, 1.0).powf(1.5));
    }

    pub fn play(&mut self, effect: Effect) {
        let Some(speaker) = self.speaker.as_ref().filter(|_| self.effects_gain > 0.0) else {
            return;
        };
        let known = self.effects.iter().position(|takes| takes.effect == effect);
        let index = known.unwrap_or_else(|| {
            self.effects.push(Takes {
                effect,
                sounds: effect
                    .takes()
                    .into_iter()
                    .map(|take| speaker.load(take))
                    .collect(),
                quiet_until: Duration::ZERO,
            });
            self.effects.len() - 1
        });
        let (takes, now) = (&mut self.effects[index], platform::now());
        if now >= takes.quiet_until {
            speaker.play(&takes.sounds[0], self.effects_gain);
            let played = takes.sounds.remove(0);
            takes.sounds.push(played);
            takes.quiet_until = now + REPEAT_GAP;
        }
    }

    /// Call every frame with what should be playing.
    pub fn set_music(&mut self, music: Music) {
        let now = platform::now();
        let elapsed = now.saturating_sub(std::mem::replace(&mut self.last_fade, now));
        let Some(speaker) = &mut self.speaker else {
            return;
        };
        match &mut self.band {
            Band::Rendering(_) if self.music_gain == 0.0 => {}
            Band::Rendering(sounds) => match Part::ALL.get(sounds.len()) {
                Some(part) => sounds.push(speaker.load(part.render())),
                None => {
                    speaker.start_loops(sounds);
                    self.band = Band::Playing(Default::default());
                }
            },
            Band::Playing(faders) => {
                let step = elapsed.as_secs_f32() / FADE_SECONDS;
                for (index, fader) in faders.iter_mut().enumerate() {
                    fader.level += (music.level(Part::ALL[index]) - fader.level).clamp(-step, step);
                    let volume = fader.level * self.music_gain;
                    if std::mem::replace(&mut fader.volume, volume) != volume {
                        speaker.set_loop_volume(index, volume);
                    }
                }
            }
        }
    }
}

impl Default for Audio {
    fn default() -> Self {
        Self::new()
    }
}
