//! Opponents from a beginner's to full strength.
//!
//! A weak level adds noise to its evaluation of every position. It therefore mixes up plays that
//! are close and doubles somewhat early or late, as a person does, but makes no move at random.

use core::fmt;

use crate::Probability;
use crate::backgammon::{Candidate, Chances, Equity, Evaluation, Evaluator, Position};

/// Scales the sum of four uniform numbers from -1 to 1 to a standard deviation of 1.
const ROOT_THREE_QUARTERS: Equity = Equity::lit("0.8660254");
/// The share of the noise that is left in a race, which even a beginner finds simpler.
const IN_A_RACE: Equity = Equity::lit("0.3");

/// A named strength. `docs/playing.md` gives the error rate of each.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Level {
    name: &'static str,
    ply: u8,
    deep: bool,
    /// The standard deviation of its noise in an even position.
    noise: Equity,
}

impl Level {
    /// Every level, weakest first. The noise is set so that analysis calls each by its name.
    pub const LADDER: &[Self] = &[
        Self::noisy("beginner", "0.2"),
        Self::noisy("casual", "0.122"),
        Self::noisy("intermediate", "0.088"),
        Self::noisy("advanced", "0.063"),
        Self::noisy("expert", "0.04"),
        Self { name: "master", ply: 2, deep: false, noise: Equity::ZERO },
        Self { name: "grandmaster", ply: 3, deep: false, noise: Equity::ZERO },
        Self { name: "champion", ply: 2, deep: true, noise: Equity::ZERO },
    ];

    const fn noisy(name: &'static str, noise: &str) -> Self {
        Self { name, ply: 0, deep: false, noise: Equity::lit(noise) }
    }

    /// The level of this name, in any letter case.
    pub fn named(name: &str) -> Option<Self> {
        Self::LADDER.iter().copied().find(|level| level.name.eq_ignore_ascii_case(name))
    }

    /// The rolls that it looks ahead.
    pub fn ply(self) -> u8 {
        self.ply
    }

    /// Whether it settles close decisions by rollouts, which only a PC does.
    pub fn is_deep(self) -> bool {
        self.deep
    }

    /// Whether it misjudges positions at all.
    pub fn is_noisy(self) -> bool {
        self.noise > 0
    }

    /// An evaluator with this level's noise. Each seed has misjudgements of its own.
    pub fn misjudging<E>(self, evaluator: E, seed: u64) -> Misjudging<E> {
        Misjudging { inner: evaluator, level: self, seed }
    }
}

impl fmt::Display for Level {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name)
    }
}

/// An evaluator, or a source of evaluators, with a [`Level`]'s noise.
#[non_exhaustive]
pub struct Misjudging<E> {
    /// What judges without noise.
    pub inner: E,
    /// Whose noise is added.
    pub level: Level,
    /// Fixes the noise of each position.
    pub seed: u64,
}

impl<E: Evaluator> Evaluator for Misjudging<E> {
    fn prepare(&mut self, position: &Position) {
        self.inner.prepare(position);
    }

    fn after(&mut self, candidate: &Candidate) -> Chances {
        self.assess(candidate).chances.turned()
    }

    fn assess(&mut self, candidate: &Candidate) -> Evaluation {
        let evaluation = self.inner.assess(candidate);
        let result = candidate.result();
        let mut chances = evaluation.chances.turned();
        let win = chances.win.clamp(Probability::ZERO, Probability::ONE);
        // Even a beginner can tell a won game from a lost one.
        let doubt = 2 * win * (Probability::ONE - win);
        let doubt = if result.is_race() { doubt * IN_A_RACE } else { doubt };
        let error = self.level.noise * bell(self.seed, result) * doubt;
        chances.win = (win + error).clamp(Probability::ZERO, Probability::ONE);
        Evaluation { chances: chances.turned().within_rules(result), ..evaluation }
    }
}

/// A draw from nearly a normal distribution, with no wild tail, fixed by the seed and the position.
fn bell(seed: u64, position: &Position) -> Equity {
    let uniform: [i16; 4] = bytemuck::cast(hash(seed, position.key()));
    let sum: i32 = uniform.into_iter().map(i32::from).sum();
    Equity::from_bits(sum << (Equity::FRAC_NBITS - 15)) * ROOT_THREE_QUARTERS
}

/// A multiplicative hash followed by one round of SplitMix64. A library's hasher would work in the
/// machine's word size, and a level has to make the same mistakes on a chip as on a PC.
fn hash(seed: u64, key: u128) -> u64 {
    let absorb =
        |state: u64, word: u64| state.wrapping_add(word).wrapping_mul(0xf135_7aea_2e62_a9c5);
    let state = [seed, key as u64, (key >> 64) as u64].into_iter().fold(0, absorb);
    let state = state.rotate_left(26).wrapping_add(0x9e37_79b9_7f4a_7c15);
    let state = (state ^ state >> 30).wrapping_mul(0xbf58_476d_1ce4_e5b9);
    let state = (state ^ state >> 27).wrapping_mul(0x94d0_49bb_1331_11eb);
    state ^ state >> 31
}
