//! What every `train` command has: its length, its files, its progress bar and its checkpoints.

use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::{Duration, Instant};

use anyhow::{Context, Result, bail, ensure};
use indicatif::{HumanCount, HumanDuration, ProgressBar, ProgressStyle};
use sheshbesh_learn::{CHECKPOINT_LIMIT, CheckpointError, Progress};
use sheshbesh_play::files;

use crate::options::check_free;

const BAR_STEPS: f64 = 10_000.0;

#[derive(clap::Args)]
pub struct Training {
    /// The checkpoint to write. The run's state (.resume) and learning curve (.svg) go beside it
    #[arg(long, value_name = "FILE")]
    pub out: PathBuf,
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
    force: bool,
}

/// A run of any game.
pub trait Resumable: Sized {
    type Recipe: PartialEq;

    fn resume(state: &[u8]) -> Result<Self, CheckpointError>;
    fn recipe(&self) -> &Self::Recipe;
    /// The share that is done, and what it has taken.
    fn standing(&self) -> (f64, Progress);
    /// Its state, and its checkpoint.
    fn files(&mut self) -> [Vec<u8>; 2];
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

/// A new evolution must not take the folder of another game's.
pub fn check_unused(folder: &Path) -> Result<()> {
    ensure!(
        !folder.join("strength.svg").exists(),
        "{} holds another run: choose another folder",
        folder.display()
    );
    Ok(())
}

pub fn ensure_finished(done: f64) -> Result<()> {
    ensure!(
        done >= 1.0,
        "stopped at {:.0}% and saved: run the same command to go on",
        100.0 * done
    );
    Ok(())
}

impl Training {
    /// The file beside the checkpoint that has this extension.
    pub fn beside(&self, extension: &str) -> PathBuf {
        let replaces = self.out.extension().is_some_and(|own| own == "safetensors");
        if replaces {
            self.out.with_extension(extension)
        } else {
            self.out.with_added_extension(extension)
        }
    }

    pub fn start_or_resume<R: Resumable>(
        &self,
        recipe: R::Recipe,
        start: impl FnOnce(R::Recipe) -> Result<R>,
    ) -> Result<R> {
        let state = self.beside("resume");
        if !state.exists() || self.force {
            [&self.out, &self.beside("svg")]
                .into_iter()
                .try_for_each(|file| check_free(file, self.force))?;
            return start(recipe);
        }
        let context = || format!("cannot resume from {} (--force starts afresh)", state.display());
        let run = R::resume(&files::read(&state, CHECKPOINT_LIMIT)?).with_context(context)?;
        if *run.recipe() != recipe {
            bail!(
                "{} is a run with other settings: give the same ones, choose another name, or pass --force to replace it",
                state.display()
            );
        }
        let (done, progress) = run.standing();
        eprintln!("Resuming at {:.0}%, after {} games.", 100.0 * done, HumanCount(progress.games));
        Ok(run)
    }

    /// The state goes first: the checkpoint can be made again from it.
    fn save(&self, run: &mut impl Resumable) -> Result<()> {
        let [state, checkpoint] = run.files();
        files::save(&self.beside("resume"), &state)?;
        Ok(files::save(&self.out, &checkpoint)?)
    }

    /// Plays rounds until the run is over or is interrupted.
    pub fn drive<R: Resumable>(
        &self,
        run: &mut R,
        round: impl Fn(&mut R) -> Result<()>,
    ) -> Result<()> {
        let (is_interrupted, mut saved) = (interruption()?, Instant::now());
        // A folder that cannot be written to should show now, not after an hour.
        self.save(run)?;
        let style = ProgressStyle::with_template("{wide_bar} {percent:>3}%  {msg}")?;
        let bar = ProgressBar::new(BAR_STEPS as u64).with_style(style);
        while run.standing().0 < 1.0 && !is_interrupted() {
            let (done_before, before) = run.standing();
            round(run)?;
            let (done, now) = run.standing();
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
            if saved.elapsed().as_secs() >= self.save_every {
                self.save(run)?;
                saved = Instant::now();
                // A log file gets a line for each checkpoint, in place of the bar.
                if bar.is_hidden() {
                    eprintln!("{:3.0}%  {status}, error {:.4}", 100.0 * done, now.error);
                }
            }
        }
        bar.finish_and_clear();
        self.save(run)
    }
}
