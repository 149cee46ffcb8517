//! The tune: sixteen bars for a small band, whose parts loop together and join in as a round runs
//! out.
//!
//! A bar is written as sixteen steps. `.` is a rest. `c` to `b` are the octave from middle C, and
//! `C` to `B` the one above. `1`, `3`, `5` and `8` are those notes of the bar's chord. `x` is a soft
//! stroke and `X` a hard one.

use super::instruments::*;
use super::synth::{self, Note, Voice, samples_in};

/// 112.5 beats a minute, at which a step is a whole number of samples.
const STEP_SECONDS: f32 = 2.0 / 15.0;
const BAR_STEPS: usize = 16;
/// The root of each bar's chord.
const CHORDS: &[u8; 16] = b"afcgafcafgeadcfg";
const MELODY: &str = "\
    a..C..E.D.C.D...C..a..f.a...C.D.E..G..E.D.C.E...D..b..g.....g.b.\
    a..C..E.A.G.E...F..E..C.a...C.D.E..C..g.C..D..b.a.......a.aC.D.E\
    F..F..A...G.F.E.D..D..G.....F.E.E..b..E.G...E.D.C..a..e.....a.C.\
    D..F..A...G.F.D.E..G..E...D.C.a.C..a..C.D...E.D.b..g..D.....b.g.";
/// The semitones of C major's notes above C.
const SCALE: [u8; 7] = [0, 2, 4, 5, 7, 9, 11];

/// What the band should be playing.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Music {
    #[default]
    Menu,
    /// Only the night, while a game stands still.
    Night,
    /// `urgency` runs from 0 to 3. `shining` is while the listener's starfruit lasts.
    Round { urgency: u8, shining: bool },
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Part {
    Night,
    Bass,
    Shaker,
    Melody,
    Chords,
    Drums,
    Shine,
}

/// A voice, its steps, the pitch of its `c` or its stroke, and its gain.
type Line = (&'static Voice, &'static str, u8, f32);

impl Music {
    /// How loud a part is, from 0 to 1.
    pub fn level(self, part: Part) -> f32 {
        match (self, part) {
            (Music::Menu | Music::Night, Part::Night) => 1.0,
            (Music::Menu, Part::Bass | Part::Melody) => 0.65,
            (Music::Menu | Music::Night, _) => 0.0,
            (Music::Round { urgency, shining }, _) => match part {
                Part::Night => 0.6,
                Part::Bass | Part::Shaker => 1.0,
                Part::Melody if shining => 0.3,
                Part::Melody if urgency == 0 => 0.6,
                Part::Melody => 1.0,
                Part::Chords => f32::from(urgency >= 2),
                Part::Drums if urgency >= 3 => 1.0,
                Part::Drums => 0.4 * f32::from(urgency >= 1),
                Part::Shine => f32::from(shining),
            },
        }
    }
}

impl Part {
    pub const ALL: [Part; 7] = [
        Part::Night,
        Part::Bass,
        Part::Shaker,
        Part::Melody,
        Part::Chords,
        Part::Drums,
        Part::Shine,
    ];

    /// One turn of its loop, which is a whole number of bars.
    pub fn render(self) -> Vec<f32> {
        let (bars, lines) = self.score();
        let mut notes = Vec::new();
        for &(voice, steps, base, gain) in lines {
            for (step, mark) in steps.bytes().cycle().take(bars * BAR_STEPS).enumerate() {
                let Some(semitones) = semitones(mark, CHORDS[step / BAR_STEPS]) else {
                    continue;
                };
                let is_soft = mark == b'x' || mark != b'X' && step % 8 != 0;
                notes.push(Note {
                    voice,
                    start_seconds: step as f32 * STEP_SECONDS,
                    pitch: base + semitones,
                    gain: if is_soft { gain * 0.65 } else { gain },
                });
            }
        }
        synth::render_loop(&notes, bars * BAR_STEPS * samples_in(STEP_SECONDS))
    }

    /// How many bars it has, and its lines, which repeat to fill them.
    fn score(self) -> (usize, &'static [Line]) {
        static NIGHT: [Line; 4] = [
            (&WATER, "X...", 100, 0.004),
            (&FROG, "......x.X............................", 55, 0.05),
            (
                &FROG,
                ".......................x.x.X.................",
                64,
                0.03,
            ),
            (
                &DROP,
                "...C..........G......a....E..........D.....",
                72,
                0.025,
            ),
        ];
        static BASS_LINE: [Line; 1] = [(&BASS, "1.....1.5...1...1.....5.8..5..3.", 36, 0.17)];
        static SHAKERS: [Line; 1] = [(&SHAKER, "X.xxX.xxX.xxX.xxX.xxX.xxX.xxXxxx", 114, 0.045)];
        static LEAD: [Line; 1] = [(&MARIMBA, MELODY, 60, 0.17)];
        static OFFBEATS: [Line; 2] = [
            (&MARIMBA, "..3..3....3..3.3", 48, 0.08),
            (&MARIMBA, "..5..5....8..5.5", 48, 0.08),
        ];
        static DRUMS: [Line; 2] = [
            (&LOG_DRUM, "c..c..g.c..c.gg.c..c..g.c.CCggee", 45, 0.15),
            (&WOOD_BLOCK, "X..x..X...x.X.x.", 81, 0.07),
        ];
        static SHINE: [Line; 1] = [(&CHIME, "1358535813585853", 72, 0.06)];
        match self {
            // Seven bars against sixteen, so that the frogs seldom fall on the same beat.
            Part::Night => (7, &NIGHT),
            Part::Bass => (CHORDS.len(), &BASS_LINE),
            Part::Shaker => (2, &SHAKERS),
            Part::Melody => (CHORDS.len(), &LEAD),
            Part::Chords => (CHORDS.len(), &OFFBEATS),
            Part::Drums => (2, &DRUMS),
            Part::Shine => (CHORDS.len(), &SHINE),
        }
    }
}

/// How far above a line's base a mark sounds, in a bar on the chord of `root`.
fn semitones(mark: u8, root: u8) -> Option<u8> {
    let degree_of = |letter: u8| (letter - b'a' + 5) % 7;
    let degree = match mark {
        b'x' | b'X' => 0,
        b'a'..=b'g' => degree_of(mark),
        b'A'..=b'G' => degree_of(mark.to_ascii_lowercase()) + 7,
        b'1'..=b'8' => degree_of(root) + (mark - b'1'),
        _ => return None,
    };
    Some(degree / 7 * 12 + SCALE[usize::from(degree % 7)])
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::audio::synth::peak;

    #[test]
    fn the_melody_fills_its_bars_and_marks_are_the_notes_they_name() {
        assert_eq!(MELODY.len(), CHORDS.len() * BAR_STEPS);
        let on_a_minor = b"caC135.".map(|mark| semitones(mark, b'a'));
        assert_eq!(on_a_minor[..6], [0, 9, 12, 9, 12, 16].map(Some));
        assert_eq!(on_a_minor[6], None);
    }

    #[test]
    fn the_parts_loop_without_a_click_and_together_leave_room_for_effects() {
        let parts = Part::ALL.map(Part::render);
        for (part, samples) in Part::ALL.iter().zip(&parts) {
            let steepest = peak(samples.windows(2).map(|pair| pair[1] - pair[0]));
            let seam = samples[0] - samples[samples.len() - 1];
            assert!(seam.abs() < steepest / 2.0, "{part:?}");
        }
        let mix =
            (0..parts[1].len()).map(|at| parts.iter().map(|part| part[at % part.len()]).sum());
        assert!((0.2..0.65).contains(&peak(mix)));
    }

    #[test]
    fn the_tune_thickens_as_a_round_runs_out() {
        let thickness = [0, 1, 2, 3].map(|urgency| {
            let music = Music::Round {
                urgency,
                shining: false,
            };
            Part::ALL.map(|part| music.level(part)).iter().sum::<f32>()
        });
        assert!(thickness.is_sorted_by(|earlier, later| earlier < later));
    }
}
