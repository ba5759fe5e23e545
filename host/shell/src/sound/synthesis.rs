//! Modal synthesis: a thing that is struck rings at a few frequencies, each of which dies away.

use std::f32::consts::TAU;

use rand::{RngExt, SeedableRng};
use rand_xoshiro::Xoshiro256PlusPlus;

pub(super) const RATE: u32 = 22_050;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Sound {
    /// Dice knock together in a hand.
    Rattle,
    /// A die comes down on the felt, with a force from 0 to 1.
    Bounce(f32),
    /// It strikes a wall, a checker or the other die.
    Clack(f32),
    Checker,
    /// A checker knocks another away.
    Hit,
    Stone,
    Marbles,
    Cube,
    Won,
    Lost,
}

/// Hertz, amplitude, and the seconds in which that falls to 1/e.
type Mode = (f32, f32, f32);

const DIE: &[Mode] = &[(2650.0, 0.3, 0.006), (4100.0, 0.26, 0.004), (6300.0, 0.15, 0.003)];
const DIE_IN_HAND: &[Mode] = &[(1750.0, 0.2, 0.005), (2900.0, 0.16, 0.004), (4400.0, 0.07, 0.002)];
const FELT: &[Mode] = &[(190.0, 0.35, 0.022), (470.0, 0.22, 0.012), (1250.0, 0.12, 0.005)];
const WOOD: &[Mode] = &[(330.0, 0.3, 0.028), (760.0, 0.26, 0.016), (1480.0, 0.16, 0.009)];
const CHECKER: &[Mode] = &[(1900.0, 0.24, 0.007), (3150.0, 0.16, 0.005), (5200.0, 0.07, 0.003)];
const STONE: &[Mode] = &[(2350.0, 0.26, 0.009), (3900.0, 0.18, 0.005), (6100.0, 0.08, 0.003)];
const GLASS: &[Mode] = &[(3700.0, 0.2, 0.012), (5900.0, 0.14, 0.008), (8300.0, 0.06, 0.004)];
/// A bar of a xylophone, for a note of 1 Hz.
const BAR: &[Mode] = &[(1.0, 0.24, 0.22), (3.0, 0.05, 0.07), (6.1, 0.015, 0.03)];

struct Strike {
    modes: &'static [Mode],
    seconds: f32,
    force: f32,
    /// Multiplies every frequency.
    pitch: f32,
}

impl Sound {
    /// From -1 to 1. The seed varies it as no two real knocks are alike.
    pub(super) fn samples(self, seed: u64) -> Vec<f32> {
        let mut rng = Xoshiro256PlusPlus::seed_from_u64(seed);
        let mut samples = Vec::new();
        for strike in self.strikes(&mut rng) {
            strike.add_to(&mut samples, &mut rng);
        }
        samples
    }

    fn strikes(self, rng: &mut Xoshiro256PlusPlus) -> Vec<Strike> {
        let mut knock = |modes, seconds: f32, force| Strike {
            modes,
            seconds: seconds * rng.random_range(0.8..1.2),
            force,
            pitch: rng.random_range(0.93..1.07),
        };
        let tune = |notes: &[f32], beat: f32| {
            let note = |(count, &pitch): (u8, &f32)| Strike {
                modes: BAR,
                seconds: beat * f32::from(count),
                force: 1.0,
                pitch,
            };
            (0..).zip(notes).map(note).collect()
        };
        match self {
            Self::Rattle => [(0.0, 0.9), (0.018, 0.5), (0.043, 0.7)]
                .map(|(seconds, force)| knock(DIE_IN_HAND, seconds, force))
                .into(),
            Self::Bounce(force) => vec![knock(FELT, 0.0, force), knock(DIE, 0.0, 0.3 * force)],
            Self::Clack(force) => vec![knock(WOOD, 0.0, 0.6 * force), knock(DIE, 0.0, force)],
            Self::Checker => vec![knock(FELT, 0.0, 0.8), knock(CHECKER, 0.012, 0.7)],
            Self::Hit => {
                vec![knock(CHECKER, 0.0, 1.6), knock(WOOD, 0.0, 0.7), knock(CHECKER, 0.03, 0.5)]
            }
            Self::Stone => vec![knock(WOOD, 0.0, 0.8), knock(STONE, 0.0, 1.0)],
            Self::Marbles => [0.0, 0.02, 0.045, 0.08]
                .map(|seconds| knock(GLASS, seconds, 0.9 - 7.0 * seconds))
                .into(),
            Self::Cube => {
                vec![knock(WOOD, 0.0, 1.1), knock(FELT, 0.0, 0.6), knock(WOOD, 0.05, 0.3)]
            }
            // C, E, G and C upwards; and G, E flat and C downwards.
            Self::Won => tune(&[523.3, 659.3, 784.0, 1046.5], 0.11),
            Self::Lost => tune(&[392.0, 311.1, 261.6], 0.2),
        }
    }
}

impl Strike {
    fn add_to(&self, samples: &mut Vec<f32>, rng: &mut Xoshiro256PlusPlus) {
        let rate = RATE as f32;
        let first = (self.seconds * rate) as usize;
        for &(hertz, amplitude, decay) in self.modes {
            let length = (7.0 * decay * rate) as usize;
            samples.resize(samples.len().max(first + length), 0.0);
            for (count, sample) in samples[first..][..length].iter_mut().enumerate() {
                let time = count as f32 / rate;
                let ringing = (TAU * hertz * self.pitch * time).sin() * (-time / decay).exp();
                // The contact itself is a burst of noise, a millisecond or so long.
                let contact = 0.5 * rng.random_range(-1.0..1.0) * (-time / 0.001).exp();
                *sample += self.force * amplitude * (ringing + contact);
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn peak(samples: &[f32]) -> f32 {
        samples.iter().fold(0.0, |peak, sample| peak.max(sample.abs()))
    }

    #[test]
    fn every_sound_is_heard_dies_away_without_a_click_and_is_never_twice_the_same() {
        use Sound::*;
        for sound in
            [Rattle, Bounce(1.0), Clack(1.0), Checker, Hit, Stone, Marbles, Cube, Won, Lost]
        {
            let samples = sound.samples(1);
            assert!((0.15..1.5).contains(&peak(&samples)), "{sound:?}: {}", peak(&samples));
            assert!(peak(&samples[samples.len() - 10..]) < 0.002, "{sound:?}");
            assert_ne!(samples, sound.samples(2));
        }
        assert!(peak(&Bounce(0.2).samples(1)) < 0.3 * peak(&Bounce(1.0).samples(1)));
    }
}
