//! The one loop behind every run that can be stopped and taken up again.
//!
//! A [`TrainingRun`](training::TrainingRun) is self-play with a checkpoint, a state, a chart and a
//! log. A [`SteppedRun`](stepped::SteppedRun) is one of the original methods, whose state is one file.

pub(crate) mod error;
pub(crate) mod provenance;
pub(crate) mod run_files;
pub(crate) mod stepped;
pub(crate) mod training;

use std::time::{Duration, Instant};

use error::RunError;

/// A run together with its files.
pub trait Resumable {
    /// Whether it is still sound after a step that has failed, and so is worth saving then.
    const SURVIVES_FAILURE: bool;

    /// The share of the run that is done. It is over at 1.
    fn done(&self) -> f64;

    /// Writes all that is needed to go on from here.
    ///
    /// # Errors
    /// If a file cannot be written, or is no longer the run's own.
    fn save(&mut self) -> Result<(), RunError>;
}

/// When to save a run, and when to stop it.
pub struct Driver<'a> {
    /// The time between saves.
    pub save_every: Duration,
    /// Is asked between steps.
    pub is_interrupted: &'a dyn Fn() -> bool,
}

impl Driver<'_> {
    /// Takes steps until the run is over or is interrupted, and leaves it saved. After each step,
    /// `watch` is given what the step returned, and whether the run has just been saved.
    ///
    /// # Errors
    /// The first of a step, a save or `watch`.
    pub fn drive<R: Resumable, T, E: From<RunError>>(
        &self,
        run: &mut R,
        mut step: impl FnMut(&mut R) -> Result<T, E>,
        mut watch: impl FnMut(&mut R, T, bool) -> Result<(), E>,
    ) -> Result<(), E> {
        // A full disk should show now, not after a minute.
        run.save()?;
        let mut last_save = Instant::now();
        while run.done() < 1.0 && !(self.is_interrupted)() {
            let result = step(run);
            if result.is_err() && R::SURVIVES_FAILURE {
                run.save()?;
            }
            let result = result?;
            let saves = last_save.elapsed() >= self.save_every && run.done() < 1.0;
            if saves {
                run.save()?;
            }
            watch(run, result, saves)?;
            if saves {
                last_save = Instant::now();
            }
        }
        Ok(run.save()?)
    }
}

#[cfg(test)]
mod tests {
    use std::cell::Cell;

    use super::*;

    /// Counts to five, and remembers where it was saved.
    #[derive(Default)]
    struct Count<const SURVIVES: bool> {
        steps: u8,
        saves: Vec<u8>,
    }

    impl<const SURVIVES: bool> Resumable for Count<SURVIVES> {
        const SURVIVES_FAILURE: bool = SURVIVES;

        fn done(&self) -> f64 {
            f64::from(self.steps) / 5.0
        }

        fn save(&mut self) -> Result<(), RunError> {
            self.saves.push(self.steps);
            Ok(())
        }
    }

    fn saves<const SURVIVES: bool>(save_every: Duration, stop_at: u8, fail_at: u8) -> Vec<u8> {
        let mut run = Count::<SURVIVES>::default();
        let is_interrupted = Cell::new(false);
        let step = |run: &mut Count<SURVIVES>| {
            run.steps += 1;
            is_interrupted.set(run.steps == stop_at);
            if run.steps == fail_at { Err(RunError::OtherSettings("run".into())) } else { Ok(()) }
        };
        let driver = Driver { save_every, is_interrupted: &|| is_interrupted.get() };
        let result = driver.drive(&mut run, step, |_, (), _| Ok(()));
        assert_eq!(result.is_err(), run.steps == fail_at);
        run.saves
    }

    #[test]
    fn a_run_is_saved_at_its_start_when_that_is_due_and_where_it_stops() {
        assert_eq!(saves::<false>(Duration::ZERO, 9, 9), [0, 1, 2, 3, 4, 5]);
        assert_eq!(saves::<false>(Duration::MAX, 9, 9), [0, 5]);
        assert_eq!(saves::<false>(Duration::MAX, 2, 9), [0, 2]);
    }

    #[test]
    fn after_a_failed_step_only_a_run_that_is_still_sound_is_saved() {
        assert_eq!(saves::<false>(Duration::MAX, 9, 3), [0]);
        assert_eq!(saves::<true>(Duration::MAX, 9, 3), [0, 3]);
    }
}
