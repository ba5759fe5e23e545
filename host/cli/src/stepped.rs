//! A run of one of the original methods: it goes on in steps, and its whole state is one file.

use std::path::Path;
use std::time::{Duration, Instant};

use anyhow::{Context, Result, ensure};
use sheshbesh_learn::{CHECKPOINT_LIMIT, CheckpointError};
use sheshbesh_play::files::{self, Claim};

use crate::options::claim;
use crate::output::progress_bar;
use crate::training::interruption;

const BETWEEN_SAVES: Duration = Duration::from_secs(5);

pub trait Stepped: Sized {
    type Settings: PartialEq;
    /// What its steps are called.
    const STEPS: &str;

    fn resume(state: &[u8]) -> Result<Self, CheckpointError>;
    fn state(&self) -> Vec<u8>;
    /// Its settings, and the steps that it has made.
    fn standing(&self) -> (Self::Settings, u64);
}

/// Takes up the run in `file` or starts one, and goes on until it has made `wanted` steps in all or
/// is interrupted. A step may have a line to say.
pub fn go_on<R: Stepped>(
    file: &Claim,
    (settings, wanted): (R::Settings, u64),
    start: impl FnOnce(R::Settings) -> Result<R>,
    mut step: impl FnMut(&mut R) -> Result<Option<String>>,
) -> Result<R> {
    let mut run =
        if file.path().exists() { resume(file.path(), &settings)? } else { start(settings)? };
    if run.standing().1 >= wanted {
        note!(
            "That run is over, so nothing more is learned: ask for more {}, or choose another name.",
            R::STEPS
        );
    }
    let (bar, is_interrupted) = (progress_bar(wanted, R::STEPS), interruption()?);
    let mut saved = file.save(run.state()).map(|()| Instant::now())?;
    while run.standing().1 < wanted && !is_interrupted() {
        let said = step(&mut run);
        if said.is_err() || saved.elapsed() >= BETWEEN_SAVES {
            saved = file.save(run.state()).map(|()| Instant::now())?;
        }
        said?.iter().for_each(|line| bar.suspend(|| note!("{line}")));
        bar.set_position(run.standing().1);
    }
    file.save(run.state())?;
    Ok(run)
}

fn resume<R: Stepped>(file: &Path, wanted: &R::Settings) -> Result<R> {
    let run = R::resume(&files::read(file, CHECKPOINT_LIMIT)?);
    let run = run.with_context(|| format!("cannot resume from {}", file.display()))?;
    let (settings, steps) = run.standing();
    ensure!(
        settings == *wanted,
        "{} is a run with other settings: give the same ones, or choose another name",
        file.display()
    );
    note!("Resuming after {steps} {}.", R::STEPS);
    Ok(run)
}

/// The state and the chart in the folder of an evolution, which must not be another game's.
pub fn evolution_files(folder: &Path, state: &str) -> Result<[Claim; 2]> {
    let (state, chart) = (claim(&folder.join(state), true)?, folder.join("strength.svg"));
    let is_own = state.path().exists() || !chart.exists();
    ensure!(is_own, "{} holds another run: choose another folder", folder.display());
    Ok([state, claim(&chart, true)?])
}
