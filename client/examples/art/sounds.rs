//! Every sound as a WAV file, at full volume.

use std::path::Path;

use anyhow::Result;
use hound::{SampleFormat, WavSpec, WavWriter};
use pacarena::audio::{Effect, Music, Part, SAMPLE_RATE};

const FORMAT: WavSpec = WavSpec {
    channels: 1,
    sample_rate: SAMPLE_RATE,
    bits_per_sample: 32,
    sample_format: SampleFormat::Float,
};

pub fn write(folder: &Path) -> Result<()> {
    let save = |name: &str, samples: Vec<f32>| -> Result<()> {
        let mut writer = WavWriter::create(folder.join(name).with_extension("wav"), FORMAT)?;
        samples
            .into_iter()
            .try_for_each(|sample| writer.write_sample(sample))?;
        Ok(writer.finalize()?)
    };
    for effect in Effect::ALL {
        let kind: String = format!("{effect:?}")
            .chars()
            .take_while(char::is_ascii_alphabetic)
            .collect();
        save(&format!("effect-{kind}"), effect.takes().concat())?;
    }
    let parts = Part::ALL.map(|part| (part, part.render()));
    let round = |urgency, shining| Music::Round { urgency, shining };
    let moods = [
        ("night", Music::Night),
        ("menu", Music::Menu),
        ("start", round(0, false)),
        ("middle", round(2, false)),
        ("end", round(3, false)),
        ("shining", round(1, true)),
    ];
    let length = parts
        .iter()
        .map(|(_, samples)| samples.len())
        .max()
        .unwrap_or(0);
    for (name, music) in moods {
        let mixed = |at: usize| {
            let heard = parts
                .iter()
                .map(|(part, samples)| music.level(*part) * samples[at % samples.len()]);
            heard.sum()
        };
        save(&format!("tune-{name}"), (0..length).map(mixed).collect())?;
    }
    Ok(())
}
