//! The files of a run.

use std::fs::File;
use std::io::Write;
use std::path::{Path, PathBuf};

use sheshbesh_play::files::{self, Claim, FileError};

use super::error::RunError;
use super::provenance::fingerprint;
use crate::CHECKPOINT_LIMIT;

/// The extension of the file from which a run resumes.
pub const STATE: &str = "resume";

const LOG_HEADING: &str = "games,seconds,cpu_seconds,error,loss,judge\n";

/// Another file of the run whose checkpoint is `out`.
pub fn beside(out: &Path, extension: &str) -> PathBuf {
    if out.extension().is_some_and(|own| own == "safetensors") {
        out.with_extension(extension)
    } else {
        out.with_added_extension(extension)
    }
}

/// The fingerprint of the weights in a file, if there is such a file.
///
/// # Errors
/// If it cannot be read.
pub fn fingerprint_of(file: &Path) -> Result<Option<u32>, FileError> {
    let bytes = file.is_file().then(|| files::read(file, CHECKPOINT_LIMIT)).transpose()?;
    Ok(bytes.as_deref().map(fingerprint))
}

/// The state and the chart in the folder of an evolution.
///
/// # Errors
/// If they cannot be claimed, or the folder is that of another game's evolution.
pub fn evolution_files(folder: &Path, state: &str) -> Result<[Claim; 2], RunError> {
    let state = claim(&folder.join(state), true)?;
    let chart = folder.join("strength.svg");
    if chart.exists() && !state.path().exists() {
        return Err(RunError::OtherRun(folder.into()));
    }
    Ok([state, claim(&chart, true)?])
}

fn claim(file: &Path, may_exist: bool) -> Result<Claim, RunError> {
    let claim = Claim::new(file)?;
    if file.is_dir() {
        Err(RunError::Folder(file.into()))
    } else if file.is_file() && !may_exist {
        Err(RunError::Exists(file.into()))
    } else {
        Ok(claim)
    }
}

/// Those of a run of self-play.
pub(crate) struct RunFiles {
    pub(super) checkpoint: Claim,
    pub(super) state: Claim,
    pub(super) chart: Claim,
    log: Claim,
}

impl RunFiles {
    pub(crate) fn claim(out: &Path, may_exist: bool) -> Result<Self, RunError> {
        Ok(Self {
            checkpoint: claim(out, may_exist)?,
            state: claim(&beside(out, STATE), may_exist)?,
            chart: claim(&beside(out, "svg"), may_exist)?,
            log: claim(&beside(out, "log.csv"), may_exist)?,
        })
    }

    /// The fingerprint of the checkpoint on disk, if there is one. It fails unless that `is_own`.
    pub(super) fn checkpoint_if(
        &self,
        is_own: impl FnOnce(Option<u32>) -> bool,
    ) -> Result<Option<u32>, RunError> {
        let on_disk = fingerprint_of(self.checkpoint.path())?;
        if on_disk.is_some() && !is_own(on_disk) {
            return Err(RunError::ForeignCheckpoint(self.checkpoint.path().into()));
        }
        Ok(on_disk)
    }

    /// The checkpoint goes last, since that is what names a run.
    pub(crate) fn remove(self) -> Result<(), FileError> {
        let files = [self.log, self.chart, self.state, self.checkpoint];
        let mut present = files.iter().map(Claim::path).filter(|file| file.exists());
        present
            .try_for_each(|file| std::fs::remove_file(file).map_err(FileError::on("remove", file)))
    }

    pub(super) fn clear_log(&self) -> Result<(), RunError> {
        Ok(self.log.save(LOG_HEADING)?)
    }

    /// Adds a line of CSV.
    pub(super) fn log(&self, line: &str) -> Result<(), RunError> {
        let path = self.log.path();
        if !path.exists() {
            self.clear_log()?;
        }
        let append = |mut file: File| file.write_all(format!("{line}\n").as_bytes());
        let written = File::options().append(true).open(path).and_then(append);
        Ok(written.map_err(FileError::on("write", path))?)
    }
}
