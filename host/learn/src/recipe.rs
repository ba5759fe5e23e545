//! What the recipes of every game have in common.

use sheshbesh_engine::internal::{MAX_DENSE_LAYERS, MAX_DENSE_WIDTH};
use sheshbesh_engine::net::MAX_WIDTH;

/// Why a recipe cannot be used.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum RecipeError {
    /// It is not TOML, or has an unknown or mistyped setting.
    #[error("{0}")]
    Syntax(String),
    /// A setting is outside what makes sense.
    #[error("{0}")]
    Range(String),
}

/// The learning rate this far `through` a stage, from 0 to 1.
pub(crate) fn rate_at([start, end]: [f32; 2], through: f64) -> f32 {
    start + (end - start) * through as f32
}

/// The games of a stage that are still to be played, this far `through` it.
pub(crate) fn games_left(games: u64, through: f64) -> u64 {
    ((1.0 - through) * games as f64).round() as u64
}

/// Makes the games of some stages add up to `games`, each keeping its share.
pub(crate) fn stretch(stages: Vec<&mut u64>, games: u64) {
    let whole = stages.iter().map(|stage| u128::from(**stage)).sum::<u128>();
    let mut old_end = 0;
    let mut new_start = 0;
    for stage in stages {
        old_end += u128::from(*stage);
        let new_end = (old_end * u128::from(games) / whole) as u64;
        *stage = new_end - new_start;
        new_start = new_end;
    }
}

/// The stage after `done` of a run, from 0 to 1, and how far into that stage it is.
pub(crate) fn stage_at<S>(stages: &[S], length: fn(&S) -> u64, done: f64) -> (&S, f64) {
    let mut games = done * stages.iter().map(length).sum::<u64>() as f64;
    for stage in stages {
        // The allowance keeps a rounding error from reopening a stage that is over.
        if games < length(stage) as f64 - 1e-3 {
            return (stage, games.max(0.0) / length(stage) as f64);
        }
        games -= length(stage) as f64;
    }
    (&stages[stages.len() - 1], 1.0)
}

pub(crate) fn from_toml<T: serde::de::DeserializeOwned>(text: &str) -> Result<T, RecipeError> {
    // The parser takes up to ninety times the text in memory.
    require([(text.len() <= 1 << 20, "a recipe may have 1 MiB at most")])?;
    toml::from_str(text).map_err(|error| RecipeError::Syntax(error.to_string().trim_end().into()))
}

/// Fails with the words of the first rule that does not hold.
pub(crate) fn require<'a>(
    rules: impl IntoIterator<Item = (bool, &'a str)>,
) -> Result<(), RecipeError> {
    rules
        .into_iter()
        .find(|(holds, _)| !holds)
        .map_or(Ok(()), |(_, fault)| Err(RecipeError::Range(fault.into())))
}

/// Checks the length of a run, and each of its stages.
pub(crate) fn check_stages<S>(
    minutes: Option<f64>,
    stages: &[S],
    check: fn(&S) -> Result<(), RecipeError>,
) -> Result<(), RecipeError> {
    let is_timely = minutes.is_none_or(|minutes| minutes > 0.0 && minutes <= 1e6);
    require([
        (is_timely, "the minutes must be above 0, and at most a million"),
        ((1..=1000).contains(&stages.len()), "a run needs at least one game, in 1 to 1000 stages"),
    ])?;
    (1..).zip(stages).try_for_each(|(number, stage)| {
        check(stage).map_err(|fault| RecipeError::Range(format!("stage {number}: {fault}")))
    })
}

/// Checks hidden layers against what the engine can run.
pub(crate) fn check_widths(widths: &[usize]) -> Result<(), &'static str> {
    let (&first, dense) = widths.split_first().ok_or("needs at least one layer")?;
    if !(1..=MAX_WIDTH).contains(&first) || !first.is_multiple_of(32) {
        Err("must start with a multiple of 32, up to 2048")
    } else if dense.len() >= MAX_DENSE_LAYERS {
        Err("may have at most four layers")
    } else if dense.iter().any(|width| !(1..=MAX_DENSE_WIDTH).contains(width)) {
        Err("may have 1 to 256 neurons in each layer after the first")
    } else {
        Ok(())
    }
}
