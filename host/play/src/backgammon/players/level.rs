//! The engine's levels, with a PC's depths and brains.

use std::fmt;

use sheshbesh_engine::backgammon::Networks;
use sheshbesh_engine::backgammon::game::{self, Misjudging};

use crate::backgammon::{BoxedEvaluator, Brain, Depth};

/// A named strength. `docs/playing.md` gives the error rate of each.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Level(game::Level);

impl Level {
    /// Every level, weakest first.
    pub const LADDER: &[Self] = &Self::weakest::<{ game::Level::LADDER.len() }>();

    /// The levels of the [`LADDER`](Self::LADDER) up to `grandmaster`.
    pub const ALL: [Self; 7] = Self::weakest();

    /// The level that a game has unless another is chosen.
    pub const USUAL: Self = Self::LADDER[5];

    const fn weakest<const N: usize>() -> [Self; N] {
        let mut levels = [Self(game::Level::LADDER[0]); N];
        let mut index = 0;
        while index < N {
            levels[index] = Self(game::Level::LADDER[index]);
            index += 1;
        }
        levels
    }

    /// The level of this name, in any letter case.
    pub fn named(name: &str) -> Option<Self> {
        game::Level::named(name).map(Self)
    }

    /// How far the level looks ahead.
    pub fn depth(self) -> Depth {
        Depth { deep: self.0.is_deep(), ..Depth::ply(self.0.ply()) }
    }

    /// `brain` with this level's noise. Each seed has misjudgements of its own.
    pub fn cloud<B: Brain>(self, brain: B, seed: u64) -> Misjudging<B> {
        self.0.misjudging(brain, seed)
    }
}

impl fmt::Display for Level {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}

impl<B: Brain> Brain for Misjudging<B> {
    fn networks(&self) -> Networks<BoxedEvaluator<'_>> {
        let mut networks = self.inner.networks();
        if self.level.is_noisy() {
            networks.main = Box::new(self.level.misjudging(networks.main, self.seed));
        }
        networks
    }
}
