//! What a training run of any game has: its files, how far it has come, and why it may stop.

use serde::{Deserialize, Serialize};

use crate::CheckpointError;
use crate::backgammon::shards::ShardError;

/// A run of self-play, in any game.
pub trait Training: Sized {
    /// What decides all that it learns.
    type Recipe: PartialEq;

    /// Takes up a run from its [`state`](Self::state), as if it had never stopped.
    fn resume(state: &[u8]) -> Result<Self, CheckpointError>;

    /// A checkpoint that also holds the optimizer's memory, the clock and the learning curve.
    fn state(&mut self) -> Vec<u8>;

    /// A checkpoint of the weights and their recipe. Equal runs give equal weights.
    fn checkpoint(&self) -> Vec<u8>;

    /// The recipe being followed.
    fn recipe(&self) -> &Self::Recipe;

    /// Games, time and error so far.
    fn progress(&self) -> Progress;

    /// The share of the run that is done, from 0 to 1.
    fn done(&self) -> f64;
}

/// Why a run cannot start or go on.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum TrainError {
    /// The recipe has a stage that learns from a teacher.
    #[error("the recipe learns from a teacher, and none is given")]
    NoTeacher,
    /// The recipe has a stage that learns from shards.
    #[error("the recipe learns from shards, and none are given")]
    NoShards,
    /// A shard has changed since it was checked.
    #[error(transparent)]
    Shards(#[from] ShardError),
    /// The network to continue from has other layers than the recipe.
    #[error("the starting network has {0}, unlike the recipe")]
    OtherShape(String),
    /// The recipe has fewer or narrower layers than the network to grow from.
    #[error(
        "the starting network has {0}: a recipe may widen them, and add layers of 16 neurons or more at the end, but nothing can shrink"
    )]
    CannotGrow(String),
    /// The weights grew without bound.
    #[error("training diverged after {0} games: lower the recipe's `rate`")]
    Diverged(u64),
}

/// How far a run has come.
#[derive(Clone, Copy, Debug, Default, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Progress {
    /// Games played.
    pub games: u64,
    /// Batches learned.
    pub steps: u64,
    /// Time spent playing and learning, over all sittings.
    pub seconds: f64,
    /// Processor time spent on the same, by all threads together.
    pub cpu_seconds: f64,
    /// The root-mean-square difference between network and targets, in the last round.
    pub error: f64,
}

impl Progress {
    /// From 0 to 1, of a run of so many minutes or else games.
    pub(crate) fn share_of(&self, minutes: Option<f64>, games: u64) -> f64 {
        minutes
            .map_or(self.games as f64 / games as f64, |minutes| self.seconds / (60.0 * minutes))
            .min(1.0)
    }
}
