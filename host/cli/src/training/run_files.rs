//! The files of a run.

use std::fs::File;
use std::io::Write;
use std::path::{Path, PathBuf};

use anyhow::{Result, ensure};
use sheshbesh_learn::{CHECKPOINT_LIMIT, Traced, fingerprint};
use sheshbesh_play::files::{self, Claim, FileError};

use crate::options::claim;

/// The extension of the file from which a run resumes.
pub const STATE: &str = "resume";

const LOG_HEADING: &str = "games,seconds,cpu_seconds,error,loss,judge\n";

/// Another file of the run whose checkpoint is `out`.
pub fn beside(out: &Path, extension: &str) -> PathBuf {
    match out.extension().is_some_and(|own| own == "safetensors") {
        true => out.with_extension(extension),
        false => out.with_added_extension(extension),
    }
}

/// That of the weights in a file, if there is one.
pub fn fingerprint_of(file: &Path) -> Result<Option<u32>> {
    let bytes = file.is_file().then(|| files::read(file, CHECKPOINT_LIMIT)).transpose()?;
    Ok(bytes.as_deref().map(fingerprint))
}

pub struct RunFiles {
    pub checkpoint: Claim,
    pub state: Claim,
    pub chart: Claim,
    log: Claim,
}

impl RunFiles {
    pub fn claim(out: &Path, may_exist: bool) -> Result<Self> {
        Ok(Self {
            checkpoint: claim(out, may_exist)?,
            state: claim(&beside(out, STATE), may_exist)?,
            chart: claim(&beside(out, "svg"), may_exist)?,
            log: claim(&beside(out, "log.csv"), may_exist)?,
        })
    }

    /// The fingerprint of the checkpoint on disk. It fails if `run` did not write that one.
    pub fn own_checkpoint(&self, run: &mut impl Traced) -> Result<Option<u32>> {
        let latest = Some(fingerprint(&run.checkpoint()));
        let is_over = run.done() >= 1.0;
        self.checkpoint_if(|on_disk| match run.provenance() {
            Some(provenance) => [latest, provenance.replaced].contains(&on_disk),
            // Without a record, the checkpoint of a run that was killed may be any earlier one.
            None => on_disk == latest || !is_over,
        })
    }

    /// The same, for a test of the fingerprint.
    pub fn checkpoint_if(&self, is_own: impl FnOnce(Option<u32>) -> bool) -> Result<Option<u32>> {
        let on_disk = fingerprint_of(self.checkpoint.path())?;
        ensure!(
            on_disk.is_none() || is_own(on_disk),
            "{} is not the checkpoint that this run wrote: move it away to go on with the run, or pass --force to start afresh and replace it",
            self.checkpoint.path().display()
        );
        Ok(on_disk)
    }

    pub fn clear_log(&self) -> Result<()> {
        Ok(self.log.save(LOG_HEADING)?)
    }

    /// Adds a line of CSV.
    pub fn log(&self, line: &str) -> Result<()> {
        let path = self.log.path();
        if !path.exists() {
            self.clear_log()?;
        }
        let append = |mut file: File| file.write_all(format!("{line}\n").as_bytes());
        Ok(File::options()
            .append(true)
            .open(path)
            .and_then(append)
            .map_err(FileError::on("write", path))?)
    }
}
