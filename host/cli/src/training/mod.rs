//! What every `train` command has: its length, its files, its progress bar and its checkpoints.

mod run_files;
mod saved;

use std::path::{Path, PathBuf};

use anyhow::{Context, Result, anyhow, ensure};
use indicatif::HumanCount;
use sheshbesh_learn::{CHECKPOINT_LIMIT, Provenance, RecipeError, Traced};
use sheshbesh_play::files;

use run_files::RunFiles;
pub use run_files::{STATE, beside, fingerprint_of};
pub use saved::{Saved, Strength, interruption};

const REMEDY: &str = "choose another name, or pass --force to replace it";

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

pub fn ensure_finished(done: f64) -> Result<()> {
    ensure!(
        done >= 1.0,
        "stopped at {:.0}% and saved: run the same command to go on",
        100.0 * done
    );
    Ok(())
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
    ) -> Result<Saved<R>> {
        let resumes = beside(out, STATE).exists() && !self.force;
        let files = RunFiles::claim(out, resumes || self.force)?;
        if !resumes {
            let mut run = start()?;
            *run.provenance() = Some(sources);
            return Saved::fresh(run, files, self.save_every);
        }
        let state = files.state.path().display();
        let mut run = R::resume(&files::read(files.state.path(), CHECKPOINT_LIMIT)?)
            .map_err(|fault| anyhow!("cannot resume from {state}: {fault}; {REMEDY}"))?;
        let on_disk = files.own_checkpoint(&mut run)?;
        let is_same = adopt(&mut run).with_context(|| state.to_string())?;
        ensure!(is_same, "{state} is a run with other settings: give the same ones, {REMEDY}");
        let recorded = run.provenance().get_or_insert(sources);
        // A run that was started from its own checkpoint has written over it since.
        let from = sources.from.filter(|&from| Some(from) != on_disk).or(recorded.from);
        for (flag, was, is) in [
            ("--from", recorded.from, from),
            ("--teacher", recorded.teacher, sources.teacher),
            ("--shards", recorded.shards, sources.shards),
        ] {
            let how = if was.is_some() { "with another" } else { "without" };
            ensure!(
                was == is,
                "{state} is a run that began {how} {flag}: go on as it began, {REMEDY}"
            );
        }
        let games = HumanCount(run.progress().games);
        note!("Resuming at {:.0}%, after {games} games.", 100.0 * run.done());
        if run.done() >= 1.0 {
            note!("That run is over, so nothing more is learned: --force starts it afresh.");
        } else if let Some(from) = &self.from {
            note!("It goes on from its own weights: {from} counts only at the start of a run.");
        }
        Ok(Saved::resumed(run, files, self.save_every, on_disk))
    }
}
