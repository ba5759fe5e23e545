//! A run of self-play with its files: opening it, saving it, and logging its progress.

use std::path::Path;

use sheshbesh_play::files;

use super::Resumable;
use super::error::{RunError, Source};
use super::provenance::{Provenance, Traced, fingerprint};
use super::run_files::{RunFiles, STATE, beside, fingerprint_of};
use crate::backgammon::{CurvePoint, curve_chart};
use crate::{CHECKPOINT_LIMIT, Progress};

/// How well a network plays at one moment of its run.
pub struct Strength {
    /// Equity lost per decision.
    pub loss: f64,
    /// Who says so.
    pub judge: String,
    /// The learning curve so far, as SVG.
    pub chart: String,
}

impl Strength {
    /// At the end of a learning curve, if that has a point.
    pub fn of(curve: &[CurvePoint], judge: String) -> Option<Self> {
        Some(Self { loss: curve.last()?.loss, chart: curve_chart(curve, &judge), judge })
    }
}

/// A run and its files.
pub struct TrainingRun<R> {
    /// The run.
    pub run: R,
    /// Whether it was taken up from its state.
    pub is_resumed: bool,
    files: RunFiles,
    /// The fingerprint of the checkpoint that the next save replaces.
    on_disk: Option<u32>,
    /// The games at the last line of the log.
    logged: u64,
}

impl<R: Traced> TrainingRun<R> {
    /// Takes up the run whose checkpoint is `out`. If there is none, or with `afresh`, it starts one.
    /// `adopt` is given a run that is taken up, and says whether it has the settings asked for.
    ///
    /// # Errors
    /// If a file is in the way, if the run that is there has other settings or `sources`, or if its
    /// checkpoint has been replaced; or that of `start` or `adopt`.
    pub fn open<E: From<RunError>>(
        out: &Path,
        afresh: bool,
        sources: Provenance,
        start: impl FnOnce() -> Result<R, E>,
        adopt: impl FnOnce(&mut R) -> Result<bool, E>,
    ) -> Result<Self, E> {
        let resumes = beside(out, STATE).exists() && !afresh;
        let files = RunFiles::claim(out, resumes || afresh)?;
        if !resumes {
            return Ok(Self::fresh(start()?, files, sources)?);
        }
        let mut resumed = Self::resume(files)?;
        if !adopt(&mut resumed.run)? {
            return Err(RunError::OtherSettings(resumed.files.state.path().into()).into());
        }
        resumed.check_sources(sources)?;
        Ok(resumed)
    }

    fn fresh(mut run: R, files: RunFiles, sources: Provenance) -> Result<Self, RunError> {
        *run.provenance() = Some(sources);
        files.clear_log()?;
        let on_disk = fingerprint_of(files.checkpoint.path())?;
        Ok(Self { logged: run.progress().games, run, is_resumed: false, files, on_disk })
    }

    fn resume(files: RunFiles) -> Result<Self, RunError> {
        let state = files.state.path();
        let mut run = R::resume(&files::read(state, CHECKPOINT_LIMIT)?)
            .map_err(|fault| RunError::Unreadable { state: state.into(), fault })?;
        let latest = Some(fingerprint(&run.checkpoint()));
        let is_over = run.done() >= 1.0;
        let on_disk = files.checkpoint_if(|on_disk| match run.provenance() {
            Some(provenance) => [latest, provenance.replaced].contains(&on_disk),
            // Without a record, the checkpoint of a run that was killed may be any earlier one.
            None => on_disk == latest || !is_over,
        })?;
        Ok(Self { logged: run.progress().games, run, is_resumed: true, files, on_disk })
    }

    fn check_sources(&mut self, given: Provenance) -> Result<(), RunError> {
        let recorded = self.run.provenance().get_or_insert(given);
        // A run that was started from its own checkpoint has written over it since.
        let from = given.from.filter(|&from| Some(from) != self.on_disk).or(recorded.from);
        for (kind, was, is) in [
            (Source::Start, recorded.from, from),
            (Source::Teacher, recorded.teacher, given.teacher),
            (Source::Shards, recorded.shards, given.shards),
        ] {
            if was != is {
                let state = self.files.state.path().into();
                return Err(RunError::OtherSource { state, kind, had_one: was.is_some() });
            }
        }
        Ok(())
    }

    /// Where its checkpoint is.
    pub fn checkpoint_file(&self) -> &Path {
        self.files.checkpoint.path()
    }

    /// Where its learning curve is.
    pub fn chart_file(&self) -> &Path {
        self.files.chart.path()
    }

    /// Writes its learning curve.
    ///
    /// # Errors
    /// If the file cannot be written.
    pub fn save_chart(&self, chart: &str) -> Result<(), RunError> {
        Ok(self.files.chart.save(chart)?)
    }

    /// Draws the chart again, and adds a line to the log if games have been played since the last.
    ///
    /// # Errors
    /// If a file cannot be written.
    pub fn record(&mut self, strength: Option<&Strength>) -> Result<(), RunError> {
        if let Some(strength) = strength {
            self.save_chart(&strength.chart)?;
        }
        let Progress { games, seconds, cpu_seconds, error, .. } = self.run.progress();
        if games == self.logged {
            return Ok(());
        }
        self.logged = games;
        let marks = strength.map_or(",".into(), |Strength { loss, judge, .. }| {
            format!("{loss:.6},\"{}\"", judge.replace('"', "\"\""))
        });
        self.files.log(&format!("{games},{seconds:.1},{cpu_seconds:.1},{error:.6},{marks}"))
    }

    /// Ends a sitting of a run that has just been saved.
    ///
    /// # Errors
    /// As for a save.
    pub fn close(&mut self) -> Result<(), RunError> {
        // Saving again leaves the state with no memory of an earlier checkpoint to take for its own.
        self.save()
    }
}

impl<R: Traced> Resumable for TrainingRun<R> {
    /// Its weights may have diverged.
    const SURVIVES_FAILURE: bool = false;

    fn done(&self) -> f64 {
        self.run.done()
    }

    /// The state goes first: the checkpoint can be made again from it.
    fn save(&mut self) -> Result<(), RunError> {
        self.run.provenance().get_or_insert_default().replaced = self.on_disk;
        self.files.state.save(self.run.state())?;
        self.files.checkpoint_if(|on_disk| on_disk == self.on_disk)?;
        let checkpoint = self.run.checkpoint();
        self.files.checkpoint.save(&checkpoint)?;
        self.on_disk = Some(fingerprint(&checkpoint));
        Ok(())
    }
}
