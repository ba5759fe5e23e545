//! The recipe file of a game without dice.

use serde::{Deserialize, Serialize};
use sheshbesh_engine::internal::strategy::WIDEST;

use crate::RecipeError;
use crate::recipe::{check_stages, check_widths, from_toml, require, stretch};

/// How to train a network. `docs/games.md` explains each setting.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields, rename_all = "kebab-case")]
pub struct Recipe {
    pub(super) seed: u64,
    pub(crate) layers: Vec<usize>,
    pub(super) minutes: Option<f64>,
    #[serde(rename = "stage")]
    pub(super) stages: Vec<Stage>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields, rename_all = "kebab-case")]
pub(super) struct Stage {
    pub(super) games: u64,
    pub(super) nodes: u64,
    pub(super) lambda: f32,
    pub(super) discount: f32,
    pub(super) explore: f64,
    pub(super) even: f64,
    pub(super) round: u64,
    pub(super) passes: usize,
    pub(super) batch: usize,
    pub(super) rate: [f32; 2],
    pub(super) decay: f32,
    pub(super) sparsity: f32,
}

impl Default for Recipe {
    fn default() -> Self {
        Self { seed: 1, layers: vec![128, 16], minutes: None, stages: vec![Stage::default()] }
    }
}

impl Default for Stage {
    fn default() -> Self {
        Self {
            games: 20_000,
            nodes: 200,
            lambda: 0.7,
            discount: 0.998,
            explore: 0.04,
            even: 0.0,
            round: 200,
            passes: 2,
            batch: 2048,
            rate: [0.006, 0.0],
            decay: 0.02,
            sparsity: 0.00002,
        }
    }
}

impl Recipe {
    /// Reads a recipe file. Whatever it leaves out has its default.
    pub fn parse(text: &str) -> Result<Self, RecipeError> {
        from_toml::<Self>(text)?.checked()
    }

    /// The same recipe with another seed.
    #[must_use]
    pub fn with_seed(self, seed: u64) -> Self {
        Self { seed, ..self }
    }

    /// The same recipe stretched or shrunk to `games`, each stage keeping its share.
    pub fn with_games(mut self, games: u64) -> Result<Self, RecipeError> {
        stretch(self.stages.iter_mut().map(|stage| &mut stage.games).collect(), games);
        self.stages.retain(|stage| stage.games > 0);
        Self { minutes: None, ..self }.checked()
    }

    /// The same recipe run by the clock.
    pub fn with_minutes(self, minutes: f64) -> Result<Self, RecipeError> {
        Self { minutes: Some(minutes), ..self }.checked()
    }

    /// The same with its last stage alone, for going on with a network that plays well already.
    #[must_use]
    pub fn refining<G>(mut self, network: &super::FloatNetwork<G>) -> Self {
        self.stages.drain(..self.stages.len() - 1);
        Self { layers: network.0.widths(), ..self }
    }

    pub(super) fn games(&self) -> u64 {
        self.stages.iter().map(|stage| stage.games).sum()
    }

    pub(super) fn checked(self) -> Result<Self, RecipeError> {
        let fits = self.layers.first().is_some_and(|&first| first <= WIDEST && first % 32 == 0);
        require([(fits, "`layers` must start with a multiple of 32, up to 256")])?;
        check_widths(&self.layers)
            .map_err(|fault| RecipeError::Range(format!("`layers` {fault}")))?;
        check_stages(self.minutes, &self.stages, Stage::check)?;
        Ok(self)
    }
}

impl Stage {
    fn check(&self) -> Result<(), RecipeError> {
        let Self { lambda, discount, explore, rate: [first, last], decay, sparsity, .. } = *self;
        let mut shares = [lambda, discount, first, last, decay, sparsity]
            .map(f64::from)
            .into_iter()
            .chain([explore, self.even]);
        require([
            ((1..=1_000_000_000_000).contains(&self.games), "`games` must be from 1 to 10^12"),
            ((10..=100_000_000).contains(&self.nodes), "`nodes` must be from 10 to 10^8"),
            (
                shares.all(|share| (0.0..=1.0).contains(&share)),
                "`lambda`, `discount`, `explore`, `even`, `rate`, `decay` and `sparsity` must be from 0 to 1",
            ),
            ((1..=100_000).contains(&self.round), "`round` must be from 1 to 100000"),
            ((1..=100).contains(&self.passes), "`passes` must be from 1 to 100"),
            ((16..=1 << 20).contains(&self.batch), "`batch` must be from 16 to 1048576"),
        ])
    }
}
