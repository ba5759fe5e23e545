//! Opponents from a beginner's to full strength.
//!
//! A weak level misjudges every position a little, as a person does. It therefore mixes up plays
//! that are close and doubles somewhat early or late, but makes no move at random.

use std::fmt;

use sheshbesh_engine::Probability;
use sheshbesh_engine::backgammon::{Candidate, Chances, Evaluation, Evaluator, Networks, Position};

use crate::backgammon::{BoxedEvaluator, Brain, Depth};
use crate::player::scramble;

/// A named strength. `docs/playing.md` gives the error rate of each.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Level {
    name: &'static str,
    ply: u8,
    deep: bool,
    /// The standard deviation of its misjudgement of an even position, in equity.
    error: f64,
}

impl Level {
    /// Every level, weakest first. The errors are set so that analysis calls each by its name.
    pub const LADDER: &[Self] = &[
        Self::erring("beginner", 0.2),
        Self::erring("casual", 0.122),
        Self::erring("intermediate", 0.088),
        Self::erring("advanced", 0.063),
        Self::erring("expert", 0.04),
        Self { name: "master", ply: 2, deep: false, error: 0.0 },
        Self { name: "grandmaster", ply: 3, deep: false, error: 0.0 },
        Self { name: "champion", ply: Depth::DEEP.ply, deep: true, error: 0.0 },
    ];

    /// The levels of the [`LADDER`](Self::LADDER) up to `grandmaster`.
    pub const ALL: [Self; 7] = *Self::LADDER.first_chunk().unwrap();

    /// The level that a game has unless another is chosen.
    pub const USUAL: Self = Self::LADDER[5];

    const fn erring(name: &'static str, error: f64) -> Self {
        Self { name, ply: 0, deep: false, error }
    }

    /// The level of this name, in any letter case.
    pub fn named(name: &str) -> Option<Self> {
        Self::LADDER.iter().copied().find(|level| level.name.eq_ignore_ascii_case(name))
    }

    /// How far the level looks ahead.
    pub fn depth(self) -> Depth {
        Depth { deep: self.deep, ..Depth::ply(self.ply) }
    }

    /// `brain` as this level sees with it. Each seed has misjudgements of its own.
    pub fn cloud<B: Brain>(self, brain: B, seed: u64) -> Misjudging<B> {
        Misjudging { brain, error: self.error, seed }
    }
}

impl fmt::Display for Level {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name)
    }
}

/// A brain with a [`Level`]'s errors.
pub struct Misjudging<B> {
    brain: B,
    error: f64,
    seed: u64,
}

impl<B: Brain> Brain for Misjudging<B> {
    fn networks(&self) -> Networks<BoxedEvaluator<'_>> {
        let mut networks = self.brain.networks();
        if self.error > 0.0 {
            networks.main =
                Box::new(Misjudging { brain: networks.main, error: self.error, seed: self.seed });
        }
        networks
    }
}

impl Evaluator for Misjudging<BoxedEvaluator<'_>> {
    fn prepare(&mut self, position: &Position) {
        self.brain.prepare(position);
    }

    fn after(&mut self, candidate: &Candidate) -> Chances {
        self.assess(candidate).chances.turned()
    }

    fn assess(&mut self, candidate: &Candidate) -> Evaluation {
        let evaluation = self.brain.assess(candidate);
        let mut chances = evaluation.chances.turned();
        // Four uniform draws add up to nearly a bell curve, with no wild tail.
        let draws =
            bytemuck::cast::<u64, [i16; 4]>(scramble((self.seed, candidate.result().key())));
        let bell = draws.into_iter().map(f64::from).sum::<f64>() * 0.75f64.sqrt() / 32768.0;
        // Even a beginner can tell a won game from a lost one, and finds a race simpler.
        let win: f64 = chances.win.to_num();
        let doubt = 2.0 * win * (1.0 - win) * if candidate.result().is_race() { 0.3 } else { 1.0 };
        chances.win = Probability::from_num((win + self.error * bell * doubt).clamp(0.0, 1.0));
        Evaluation { chances: chances.turned().within_rules(candidate.result()), ..evaluation }
    }
}
