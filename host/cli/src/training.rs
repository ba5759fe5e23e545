//! What every `train` command has: its length, its files, its progress bar and its checkpoints.

use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::{Duration, Instant};

use anyhow::{Context, Result, anyhow, ensure};
use indicatif::{HumanCount, HumanDuration, ProgressBar, ProgressStyle};
use sheshbesh_learn::{CHECKPOINT_LIMIT, RecipeError, Training};
use sheshbesh_play::files::{self, Claim};

use crate::options::claim;

const BAR_STEPS: f64 = 10_000.0;

pub const OUT: &str =
    "The checkpoint to write. The run's state (.resume) and learning curve (.svg) go beside it";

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

/// Catches Ctrl-C, and gives a way to ask whether it has come. A second one ends the program.
pub fn interruption() -> Result<fn() -> bool> {
    static INTERRUPTED: AtomicBool = AtomicBool::new(false);
    ctrlc::set_handler(|| {
        if INTERRUPTED.swap(true, Ordering::Relaxed) {
            std::process::exit(130);
        }
    })?;
    Ok(|| INTERRUPTED.load(Ordering::Relaxed))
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

    /// Takes up the run whose checkpoint is `out`, or starts one.
    pub fn open<R: Training>(
        &self,
        out: &Path,
        recipe: R::Recipe,
        start: impl FnOnce(R::Recipe) -> Result<R>,
    ) -> Result<Saved<R>> {
        let beside = |extension| match out.extension().is_some_and(|own| own == "safetensors") {
            true => out.with_extension(extension),
            false => out.with_added_extension(extension),
        };
        let resumes = beside("resume").exists() && !self.force;
        let claim = |file: &Path| claim(file, resumes || self.force);
        let (checkpoint, state, chart) =
            (claim(out)?, claim(&beside("resume"))?, claim(&beside("svg"))?);
        let run = if resumes { self.resume(state.path(), &recipe)? } else { start(recipe)? };
        Ok(Saved { run, checkpoint, state, chart, every: self.save_every })
    }

    fn resume<R: Training>(&self, state: &Path, recipe: &R::Recipe) -> Result<R> {
        const REMEDY: &str = "choose another name, or pass --force to replace it";
        let run = R::resume(&files::read(state, CHECKPOINT_LIMIT)?).map_err(|fault| {
            anyhow!("cannot resume from {}: {fault}; {REMEDY}", state.display())
        })?;
        ensure!(
            run.recipe() == recipe,
            "{} is a run with other settings: give the same ones, {REMEDY}",
            state.display()
        );
        let games = HumanCount(run.progress().games);
        note!("Resuming at {:.0}%, after {games} games.", 100.0 * run.done());
        if run.done() >= 1.0 {
            note!("That run is over, so nothing more is learned: --force starts it afresh.");
        } else if let Some(from) = &self.from {
            note!("It goes on from its own weights: {from} counts only at the start of a run.");
        }
        Ok(run)
    }
}

/// A run and its files.
pub struct Saved<R> {
    pub run: R,
    pub chart: Claim,
    checkpoint: Claim,
    state: Claim,
    /// In seconds.
    every: u64,
}

impl<R: Training> Saved<R> {
    /// The state goes first: the checkpoint can be made again from it.
    fn save(&mut self) -> Result<()> {
        self.state.save(self.run.state())?;
        Ok(self.checkpoint.save(self.run.checkpoint())?)
    }

    /// How long it took, with any `verdict` on it, and where its files are.
    pub fn summary(&self, verdict: &str) -> String {
        let progress = self.run.progress();
        format!(
            "Trained on {} games in {}.{verdict}\nCheckpoint: {}\nLearning curve: {}",
            HumanCount(progress.games),
            HumanDuration(Duration::try_from_secs_f64(progress.seconds).unwrap_or_default()),
            self.checkpoint.path().display(),
            self.chart.path().display(),
        )
    }

    /// Plays rounds until the run is over or is interrupted.
    pub fn drive(&mut self, round: impl Fn(&mut R) -> Result<()>) -> Result<()> {
        let (is_interrupted, mut saved) = (interruption()?, Instant::now());
        // A full disk should show now, not after a minute.
        self.save()?;
        let style = ProgressStyle::with_template("{wide_bar} {percent:>3}%  {msg}")?;
        let bar = ProgressBar::new(BAR_STEPS as u64).with_style(style);
        while self.run.done() < 1.0 && !is_interrupted() {
            let (done_before, before) = (self.run.done(), self.run.progress());
            round(&mut self.run)?;
            let (done, now) = (self.run.done(), self.run.progress());
            let seconds = (now.seconds - before.seconds).max(1e-6);
            let left = Duration::try_from_secs_f64((1.0 - done) * seconds / (done - done_before))
                .unwrap_or_default();
            let rate = (now.games - before.games) as f64 / seconds;
            let status = format!(
                "{} games, {rate:.0} a second, {} left",
                HumanCount(now.games),
                HumanDuration(left)
            );
            bar.update(|bar| bar.set_pos((done * BAR_STEPS) as u64));
            bar.set_message(status.clone());
            if saved.elapsed().as_secs() >= self.every {
                self.save()?;
                saved = Instant::now();
                // A log file gets a line for each checkpoint, in place of the bar.
                if bar.is_hidden() {
                    note!("{:3.0}%  {status}, error {:.4}", 100.0 * done, now.error);
                }
            }
        }
        bar.finish_and_clear();
        self.save()
    }
}
