//! Showing a run of one of the original methods as it goes on.

use std::time::Duration;

use anyhow::Result;
use sheshbesh_learn::internal::driver::{Driver, Resumable, Stepped, SteppedRun};
use sheshbesh_play::files::Claim;

use super::interruption::catch_interruption;
use super::remedy::without_force;
use crate::output::progress_bar;

const SAVE_EVERY: Duration = Duration::from_secs(5);

/// A run that is asked for.
pub struct Steps<Settings> {
    pub file: Claim,
    pub settings: Settings,
    /// Steps in all.
    pub wanted: u64,
    /// What the steps are called.
    pub unit: &'static str,
}

impl<Settings> Steps<Settings> {
    /// Takes up the run in the file or starts one, and goes on until it is over or is interrupted. A
    /// step may have a line to say.
    pub fn run<R: Stepped<Settings = Settings>>(
        self,
        start: impl FnOnce(Settings) -> Result<R>,
        mut step: impl FnMut(&mut R) -> Result<Option<String>>,
    ) -> Result<R> {
        let Self { file, settings, wanted, unit } = self;
        let mut saved = SteppedRun::open(file, settings, wanted, start).map_err(without_force)?;
        if saved.is_resumed {
            note!("Resuming after {} {unit}.", saved.run.steps());
        }
        if saved.done() >= 1.0 {
            note!(
                "That run is over, so nothing more is learned: ask for more {unit}, or choose another name."
            );
        }
        let bar = progress_bar(wanted, unit);
        let show = |saved: &mut SteppedRun<R>, line: Option<String>, _| {
            if let Some(line) = line {
                bar.suspend(|| note!("{line}"));
            }
            bar.set_position(saved.run.steps());
            Ok(())
        };
        let driver = Driver { save_every: SAVE_EVERY, is_interrupted: &catch_interruption()? };
        driver.drive(&mut saved, |saved| step(&mut saved.run), show)?;
        Ok(saved.run)
    }
}
