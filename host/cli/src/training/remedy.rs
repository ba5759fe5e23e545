//! What to do about a run's files, in terms of flags.

use anyhow::{Error, anyhow};
use sheshbesh_learn::internal::driver::{RunError, Source};

/// Adds the remedy to a run's error, for a command that has `--force`.
pub fn with_force(error: Error) -> Error {
    explain(error, "choose another name, or pass --force to replace it")
}

/// The same for a command that never replaces a run.
pub fn without_force(error: Error) -> Error {
    explain(error, "or choose another name")
}

fn explain(error: Error, way_out: &str) -> Error {
    let Some(fault) = error.downcast_ref::<RunError>() else { return error };
    match fault {
        RunError::File(_) => error,
        RunError::Folder(_) => anyhow!("{fault}: give the name of a file"),
        RunError::OtherRun(_) => anyhow!("{fault}: choose another folder"),
        RunError::Exists(_) => anyhow!("{fault}: {way_out}"),
        RunError::Unreadable { .. } => anyhow!("{fault}; move it away, {way_out}"),
        RunError::OtherSettings(_) => anyhow!("{fault}: give the same ones, {way_out}"),
        RunError::ForeignCheckpoint(_) => anyhow!(
            "{fault}: move it away to go on with the run, or pass --force to start afresh and replace it"
        ),
        RunError::OtherSource { state, kind, had_one } => {
            let how = if *had_one { "with another" } else { "without" };
            let flag = match kind {
                Source::Start => "--from",
                Source::Teacher => "--teacher",
                Source::Shards => "--shards",
            };
            let state = state.display();
            anyhow!("{state} is a run that began {how} {flag}: go on as it began, {way_out}")
        }
    }
}
