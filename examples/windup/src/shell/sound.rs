//! Sound effects, made from a few numbers each. A rewind reports nothing, so it repeats none.

use std::io::Cursor;

use macroquad::audio::{Sound, load_sound_from_bytes, play_sound_once};
use windup::{Cue, Report, State};

use super::Outcome;
use Wave::{Noise, Square, Triangle};

const SAMPLES_A_SECOND: u32 = 44_100;

#[derive(Clone, Copy)]
enum Wave {
    Square,
    Triangle,
    Noise,
}

struct Effect {
    answers: fn(&Cue) -> bool,
    wave: Wave,
    /// In hertz, one after another.
    notes: &'static [f32],
    /// What each note's pitch is multiplied by as it ends.
    slide: f32,
    seconds_a_note: f32,
    volume: f32,
}

macro_rules! effects {
    ($($cue:pat => $wave:ident $notes:tt, $slide:literal, $seconds:literal, $volume:literal;)*) => {
        &[$(Effect {
            answers: |cue| matches!(cue, $cue),
            wave: $wave,
            notes: &$notes,
            slide: $slide,
            seconds_a_note: $seconds,
            volume: $volume,
        }),*]
    };
}

const EFFECTS: &[Effect] = effects! {
    Cue::Jumped => Square [260.0], 2.2, 0.11, 0.12;
    Cue::Toy(State::Grounded, true) => Triangle [130.0], 0.5, 0.05, 0.25;
    Cue::Toy(State::Dashing, true) => Noise [7000.0], 0.3, 0.16, 0.14;
    Cue::Toy(State::Swimming, true) => Noise [1200.0, 2400.0], 1.6, 0.1, 0.1;
    Cue::Toy(State::Turning, true) => Noise [3000.0, 3400.0, 3800.0], 0.2, 0.04, 0.12;
    Cue::Toy(State::Carrying, true) => Triangle [330.0, 494.0], 1.0, 0.06, 0.3;
    Cue::Toy(State::Broken, true) => Square [440.0, 311.0, 220.0, 147.0], 0.7, 0.09, 0.16;
    Cue::Blocked(_) => Square [98.0], 0.9, 0.07, 0.08;
    Cue::Switched(_, true) => Square [587.0, 880.0], 1.0, 0.04, 0.09;
    Cue::Switched(_, false) => Square [587.0, 392.0], 1.0, 0.04, 0.06;
    Cue::Arrived(_) | Cue::FruitBurst => Noise [700.0], 0.4, 0.1, 0.14;
    Cue::Fired => Square [1100.0], 0.4, 0.09, 0.07;
    Cue::Exploded => Noise [1500.0], 0.1, 0.45, 0.28;
    Cue::Defeated => Square [196.0, 392.0], 1.8, 0.06, 0.14;
    Cue::Collected(_) => Square [988.0, 1319.0, 1976.0], 1.0, 0.07, 0.11;
    Cue::Checkpoint | Cue::Mended => Triangle [523.0, 659.0, 784.0], 1.0, 0.08, 0.3;
    Cue::Entered(_) => Triangle [294.0, 440.0], 1.0, 0.12, 0.25;
    Cue::Finished => Triangle [523.0, 659.0, 784.0, 1047.0, 784.0, 1047.0, 1319.0], 1.0, 0.17, 0.35;
};

impl Effect {
    fn samples(&self) -> Vec<f32> {
        let length = (self.seconds_a_note * SAMPLES_A_SECOND as f32) as usize;
        let (mut samples, mut phase, mut hiss) = (Vec::new(), 0.0_f32, 0.0);
        for note in self.notes {
            for sample in 0..length {
                let along = sample as f32 / length as f32;
                phase += note * self.slide.powf(along) / SAMPLES_A_SECOND as f32;
                if phase >= 1.0 {
                    (phase, hiss) = (phase.fract(), macroquad::rand::gen_range(-1.0, 1.0));
                }
                let level = match self.wave {
                    Square => (0.5 - phase).signum(),
                    Triangle => 4.0 * (phase - 0.5).abs() - 1.0,
                    Noise => hiss,
                };
                // Each note rises from silence and fades to it, so that it does not click.
                samples.push(level * self.volume * (along * 30.0).min(1.0) * (1.0 - along));
            }
        }
        samples
    }

    fn to_wav(&self) -> Outcome<Vec<u8>> {
        let format = hound::WavSpec {
            channels: 1,
            sample_rate: SAMPLES_A_SECOND,
            bits_per_sample: 16,
            sample_format: hound::SampleFormat::Int,
        };
        let mut bytes = Cursor::new(Vec::new());
        let mut writer = hound::WavWriter::new(&mut bytes, format)?;
        for sample in self.samples() {
            writer.write_sample((sample * f32::from(i16::MAX)) as i16)?;
        }
        writer.finalize()?;
        Ok(bytes.into_inner())
    }
}

/// A sound for each of [`EFFECTS`].
pub(crate) struct Speaker(Vec<Sound>);

impl Speaker {
    pub(crate) async fn new() -> Outcome<Self> {
        let mut sounds = Vec::new();
        for effect in EFFECTS {
            let sound = load_sound_from_bytes(&effect.to_wav()?).await;
            sounds.push(sound.map_err(|error| format!("cannot load a sound: {error}"))?);
        }
        Ok(Self(sounds))
    }

    /// Each effect plays once, however many reports ask for it.
    pub(crate) fn play(&self, reports: &[Report]) {
        for (effect, sound) in EFFECTS.iter().zip(&self.0) {
            if reports.iter().any(|report| (effect.answers)(&report.cue)) {
                play_sound_once(sound);
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_effect_is_audible_and_starts_and_ends_in_silence() {
        for effect in EFFECTS {
            let wav = hound::WavReader::new(Cursor::new(effect.to_wav().unwrap())).unwrap();
            let levels: Vec<_> = wav.into_samples::<i16>().map(|it| it.unwrap().abs()).collect();
            assert!((1000..16_000).contains(levels.iter().max().unwrap()), "{:?}", effect.notes);
            assert!(levels[0] == 0 && levels[levels.len() - 1] < 20);
        }
    }
}
