//! The recipe file: everything that decides what a run learns.

use serde::{Deserialize, Serialize};

use super::FloatBrain;
use super::shards::Shards;
use crate::RecipeError;
use crate::recipe::{check_stages, check_widths, from_toml, require, stage_at, stretch};

/// How to train a network. `docs/training.md` explains each setting.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields, rename_all = "kebab-case")]
pub struct Recipe {
    pub(crate) seed: u64,
    pub(crate) layers: Vec<usize>,
    pub(crate) pruner: Vec<usize>,
    /// A time limit, which takes the place of the count of games.
    pub(crate) minutes: Option<f64>,
    #[serde(rename = "stage")]
    pub(crate) stages: Vec<Stage>,
}

/// A stretch of training with one set of settings.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields, rename_all = "kebab-case")]
pub(crate) struct Stage {
    pub(crate) games: u64,
    pub(crate) player: Arithmetic,
    pub(crate) labels: Labels,
    pub(crate) lambda: f32,
    pub(crate) studied: f64,
    pub(crate) rivals: usize,
    pub(crate) ranking: f32,
    pub(crate) ranked: f64,
    pub(crate) explore: f64,
    pub(crate) odd_starts: f64,
    pub(crate) round: u64,
    pub(crate) passes: usize,
    pub(crate) batch: usize,
    pub(crate) rate: [f32; 2],
    pub(crate) average: u64,
    pub(crate) decay: f32,
    pub(crate) sparsity: f32,
}

/// Which form of the network plays the games.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub(crate) enum Arithmetic {
    Float,
    Integer,
}

/// Where a position's target comes from.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub(crate) enum Labels {
    /// The best play of the roll that came.
    PlayedRoll,
    /// The mean of the best plays of all 21 rolls: dearer, but free of luck.
    AllRolls,
    /// A larger network that has itself learned by self-play.
    Teacher,
    /// Boards that were labelled beforehand. No games are played.
    Shards,
    /// Nowhere: the main network stays as it is, and only the pruner learns.
    None,
}

impl Default for Recipe {
    /// For a network of the size of `device`.
    fn default() -> Self {
        let polish = Stage {
            rivals: 3,
            studied: 0.7,
            ranking: 16.0,
            ranked: 0.25,
            round: 130,
            rate: [0.007, 0.0],
            ..Stage::refining()
        };
        let rough = Stage {
            games: 20_000,
            labels: Labels::PlayedRoll,
            lambda: 0.6,
            studied: 1.0,
            rivals: 0,
            ranking: 0.0,
            round: 100,
            passes: 1,
            batch: 3072,
            rate: [0.012, 0.005],
            sparsity: 0.0001,
            ..Stage::refining()
        };
        // A random network's estimates say nothing, so at first the results of games have to.
        let start = Stage {
            games: 3_000,
            lambda: 0.95,
            round: 10,
            batch: 512,
            rate: [0.01; 2],
            sparsity: 0.0,
            ..rough.clone()
        };
        let layers = vec![224, 48, 32];
        let pruner = vec![32, 16];
        Self { seed: 1, layers, pruner, minutes: None, stages: vec![start, rough, polish] }
    }
}

impl Default for Stage {
    fn default() -> Self {
        Self {
            games: 100_000,
            player: Arithmetic::Float,
            labels: Labels::AllRolls,
            lambda: 0.7,
            studied: 0.5,
            rivals: 2,
            ranking: 12.0,
            ranked: 0.15,
            explore: 0.15,
            odd_starts: 0.1,
            round: 400,
            passes: 4,
            batch: 2048,
            rate: [0.006, 0.0],
            average: 0,
            decay: 0.02,
            sparsity: 0.00005,
        }
    }
}

impl Recipe {
    /// Reads a recipe file. Whatever it leaves out has its default.
    pub fn parse(text: &str) -> Result<Self, RecipeError> {
        from_toml::<Self>(text)?.checked()
    }

    /// For a run of a minute or so, in which a small network learns more than a large one.
    pub fn quick() -> Self {
        let mut recipe = Self { layers: vec![64, 16], ..Self::default() };
        recipe.stages[2] = Stage::refining();
        let changes = [
            (2_100, 10, 1, 512, [0.012, 0.012]),
            (8_400, 30, 1, 1536, [0.015, 0.008]),
            (19_500, 30, 3, 1024, [0.008, 0.0]),
        ];
        for (stage, change) in recipe.stages.iter_mut().zip(changes) {
            (stage.games, stage.round, stage.passes, stage.batch, stage.rate) = change;
        }
        recipe
    }

    /// For going on with a network that plays well already: its shape, and one stage.
    pub fn refining(brain: &FloatBrain) -> Self {
        let stages = vec![Stage::refining()];
        Self {
            layers: brain.main.widths(),
            pruner: brain.pruner_widths(),
            stages,
            ..Self::default()
        }
    }

    /// The same shape, with one stage that goes `passes` times through `shards`.
    #[must_use]
    pub fn reading(self, shards: &Shards, passes: u64) -> Self {
        let games = passes * shards.games();
        let round = 64 * shards.games() / shards.files();
        let labels = Labels::Shards;
        let round = round.clamp(1, 100_000);
        let stage =
            Stage { games, labels, round, passes: 1, rate: [0.002, 0.0], ..Stage::default() };
        Self { stages: vec![stage], ..self }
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

    /// The same recipe run by the clock, each stage having the share of the time that it has of
    /// the games.
    pub fn with_minutes(self, minutes: f64) -> Result<Self, RecipeError> {
        Self { minutes: Some(minutes), ..self }.checked()
    }

    /// The games of all stages together.
    pub fn games(&self) -> u64 {
        self.stages.iter().map(|stage| stage.games).sum()
    }

    /// Whether any stage learns from a teacher.
    pub fn needs_teacher(&self) -> bool {
        self.stages.iter().any(|stage| stage.labels == Labels::Teacher)
    }

    /// Whether any stage learns from shards.
    pub fn needs_shards(&self) -> bool {
        self.stages.iter().any(|stage| stage.labels == Labels::Shards)
    }

    /// Whether the two differ in nothing but their lengths.
    pub fn is_like(&self, other: &Self) -> bool {
        let without_lengths = |recipe: &Self| {
            let stages = recipe.stages.iter().map(|stage| Stage { games: 0, ..stage.clone() });
            Self { minutes: None, stages: stages.collect(), ..recipe.clone() }
        };
        without_lengths(self) == without_lengths(other)
    }

    pub(crate) fn teaches_main(&self) -> bool {
        self.stages.iter().any(|stage| stage.labels != Labels::None)
    }

    /// The stage after `done` of the run, from 0 to 1, and how far into that stage it is.
    pub(crate) fn stage_at(&self, done: f64) -> (&Stage, f64) {
        stage_at(&self.stages, |stage| stage.games, done)
    }

    pub(crate) fn checked(self) -> Result<Self, RecipeError> {
        let problem = |place: &str, fault: &str| RecipeError::Range(format!("{place}{fault}"));
        check_widths(&self.layers).map_err(|fault| problem("`layers` ", fault))?;
        if self.pruner.is_empty() {
            let has_a_pupil = self.stages.iter().all(|stage| stage.labels != Labels::None);
            require([(
                has_a_pupil,
                "the labels \"none\" teach only the pruner, and there is none",
            )])?;
        } else {
            check_widths(&self.pruner).map_err(|fault| problem("`pruner` ", fault))?;
        }
        check_stages(self.minutes, &self.stages, Stage::check)?;
        Ok(self)
    }
}

impl Stage {
    /// The defaults, played in integers.
    fn refining() -> Self {
        Self { games: 130_000, player: Arithmetic::Integer, round: 200, ..Self::default() }
    }

    /// The learning rate this far `through` the stage, from 0 to 1.
    pub(crate) fn rate_at(&self, through: f64) -> f32 {
        crate::recipe::rate_at(self.rate, through)
    }

    fn check(&self) -> Result<(), RecipeError> {
        let share = |value: f64| (0.0..=1.0).contains(&value);
        require([
            ((1..=1_000_000_000_000).contains(&self.games), "`games` must be from 1 to 10^12"),
            (share(self.lambda.into()), "`lambda` must be from 0 to 1"),
            ((0.01..=1.0).contains(&self.studied), "`studied` must be from 0.01 to 1"),
            (self.rivals <= 15, "`rivals` must be from 0 to 15"),
            (
                self.rivals == 0 || self.labels != Labels::PlayedRoll,
                "the labels \"played-roll\" need `rivals = 0`, since rivals are not played",
            ),
            ((0.0..=100.0).contains(&self.ranking), "`ranking` must be from 0 to 100"),
            (share(self.ranked), "`ranked` must be from 0 to 1"),
            (share(self.explore), "`explore` must be from 0 to 1"),
            (share(self.odd_starts), "`odd-starts` must be from 0 to 1"),
            ((1..=100_000).contains(&self.round), "`round` must be from 1 to 100000"),
            ((1..=100).contains(&self.passes), "`passes` must be from 1 to 100"),
            ((16..=1 << 20).contains(&self.batch), "`batch` must be from 16 to 1048576"),
            (self.rate.iter().all(|&rate| share(rate.into())), "each `rate` must be from 0 to 1"),
            (share(self.decay.into()), "`decay` must be from 0 to 1"),
            (share(self.sparsity.into()), "`sparsity` must be from 0 to 1"),
        ])
    }
}
