//! What every `train` command has: its length, its files, its progress bar and its checkpoints.

mod interruption;
mod remedy;
mod rounds;
mod stepped;

use std::path::{Path, PathBuf};
use std::time::Duration;

use anyhow::{Context, Result};
use indicatif::HumanCount;
use sheshbesh_learn::RecipeError;
use sheshbesh_learn::internal::driver::{
    self, Provenance, STATE, Strength, Traced, TrainingRun, beside,
};
use sheshbesh_play::files::{self, Claim};

pub use interruption::ensure_finished;
pub use rounds::summary;
pub use stepped::Steps;

pub const OUT: &str = "The checkpoint to write. The run's state (.resume), learning curve (.svg) and log (.log.csv) go beside it";

#[derive(clap::Args)]
pub struct Course {
    /// A recipe file, in place of the built-in one
    #[arg(long, value_name = "FILE")]
    pub recipe: Option<PathBuf>,
    /// Play this many games, in place of the recipe's count
    #[arg(long, value_name = "N", conflicts_with = "minutes", value_parser = clap::value_parser!(u64).range(1..=1_000_000_000_000))]
    pub games: Option<u64>,
    /// Train for this long, in place of the recipe's count
    #[arg(long, value_name = "M")]
    pub minutes: Option<f64>,
    /// Fixes the first weights and all that is random, in place of the recipe's seed
    #[arg(long, value_name = "N")]
    pub seed: Option<u64>,
    /// Start from this checkpoint instead of random weights
    #[arg(long, value_name = "FILE")]
    pub from: Option<String>,
    /// Seconds between checkpoints
    #[arg(long, value_name = "SECONDS", default_value_t = 60)]
    save_every: u64,
    /// Start afresh, replacing any files of an earlier run
    #[arg(long)]
    pub force: bool,
}

/// The state and the chart in the folder of an evolution.
pub fn evolution_files(folder: &Path, state: &str) -> Result<[Claim; 2]> {
    driver::evolution_files(folder, state).map_err(|fault| remedy::without_force(fault.into()))
}

impl Course {
    /// The recipe of `--recipe`, if that is given.
    pub fn written<R>(&self, parse: fn(&str) -> Result<R, RecipeError>) -> Result<Option<R>> {
        let read = |file: &PathBuf| {
            parse(&files::read_text(file)?).with_context(|| file.display().to_string())
        };
        self.recipe.as_ref().map(read).transpose()
    }

    /// Takes up the run whose checkpoint is `out`, or else starts one. `adopt` is given a run that
    /// is taken up, and says whether its settings are those that were asked for.
    pub fn open<R: Traced>(
        &self,
        out: &Path,
        sources: Provenance,
        start: impl FnOnce() -> Result<R>,
        adopt: impl FnOnce(&mut R) -> Result<bool>,
    ) -> Result<TrainingRun<R>> {
        let state = || beside(out, STATE).display().to_string();
        let adopt = |run: &mut R| adopt(run).with_context(state);
        let saved = TrainingRun::open(out, self.force, sources, start, adopt);
        let saved = saved.map_err(remedy::with_force)?;
        if saved.is_resumed {
            self.note_resumption(&saved.run);
        }
        Ok(saved)
    }

    fn note_resumption(&self, run: &impl Traced) {
        let games = HumanCount(run.progress().games);
        note!("Resuming at {:.0}%, after {games} games.", 100.0 * run.done());
        if run.done() >= 1.0 {
            note!("That run is over, so nothing more is learned: --force starts it afresh.");
        } else if let Some(from) = &self.from {
            note!("It goes on from its own weights: {from} counts only at the start of a run.");
        }
    }

    /// Plays a run to its end, and fails if it is interrupted before that.
    pub fn finish<R: Traced>(
        &self,
        saved: &mut TrainingRun<R>,
        round: impl Fn(&mut R) -> Result<()>,
        measure: impl FnMut(&R) -> Result<Option<Strength>>,
    ) -> Result<()> {
        let save_every = Duration::from_secs(self.save_every);
        rounds::play_rounds(saved, save_every, round, measure).map_err(remedy::with_force)?;
        ensure_finished(saved.run.done())
    }
}
