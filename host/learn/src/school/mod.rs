//! The trainers as the workshop uses them, on the same runs and files as the commands.

mod backgammon;
mod strategy;

use std::path::Path;
use std::sync::Arc;
use std::time::{Duration, Instant};

use sheshbesh_engine::{connect6, draughts, gomoku, pikkpakk};
use sheshbesh_play::files;
use sheshbesh_play::internal::workshop::{Curve, Fault, Lesson, News, School, Size, Standing};
use sheshbesh_weights::recipes;

use crate::driver::error::RunError;
use crate::driver::provenance::{Provenance, Traced};
use crate::driver::run_files::{STATE, beside};
use crate::driver::training::TrainingRun;
use crate::driver::{Driver, Resumable};
use crate::{CHECKPOINT_LIMIT, Training};
use backgammon::BackgammonSchool;
use strategy::StrategySchool;

/// The seconds between two saves, each of which adds to the curve. Most changes early, so they are
/// a share of the time so far, within these bounds.
const SAVES: (f64, [f64; 2]) = (0.05, [2.0, 60.0]);
/// Learning takes at least this many times as long as measuring the curve does.
const PATIENCE: u32 = 5;

/// One for each game.
pub fn schools() -> Vec<Arc<dyn School>> {
    vec![
        Arc::new(BackgammonSchool),
        Arc::new(StrategySchool::<draughts::Draughts>::new(recipes::DRAUGHTS)),
        Arc::new(StrategySchool::<gomoku::Gomoku>::new(recipes::GOMOKU)),
        Arc::new(StrategySchool::<connect6::Connect6>::new(recipes::CONNECT6)),
        Arc::new(StrategySchool::<pikkpakk::PikkPakk>::new(recipes::PIKKPAKK)),
    ]
}

/// What one lesson does in a way of its game's own.
trait Teacher {
    type Run: Traced;

    fn start(&self, size: Size, minutes: f64) -> Result<Self::Run, Fault>;
    fn double(&self, run: &mut Self::Run) -> Result<(), Fault>;
    fn round(&self, run: &mut Self::Run) -> Result<(), Fault>;
    fn weights(&self, run: &Self::Run) -> Vec<u8>;
    fn curve(&mut self, run: &Self::Run) -> Result<Curve, Fault>;
    /// Brings the chart and the log up to the last curve.
    fn record(&self, saved: &mut TrainingRun<Self::Run>) -> Result<(), Fault>;
}

fn standing(run: &impl Traced) -> News {
    let progress = run.progress();
    News::Standing(Standing { done: run.done(), games: progress.games, seconds: progress.seconds })
}

fn report<T: Teacher>(teacher: &mut T, run: &T::Run, tell: &dyn Fn(News)) -> Result<(), Fault> {
    tell(standing(run));
    tell(News::Weights(teacher.weights(run).into()));
    teacher.curve(run).map(|curve| tell(News::Curve(curve)))
}

/// It takes no lock, so a command may be going on with the run.
fn read<R: Traced>(file: &Path) -> Result<R, Fault> {
    let state = beside(file, STATE);
    let run = R::resume(&files::read(&state, CHECKPOINT_LIMIT)?);
    Ok(run.map_err(|fault| RunError::Unreadable { state, fault })?)
}

fn open<T: Teacher>(
    teacher: &T,
    file: &Path,
    lesson: Lesson,
) -> Result<TrainingRun<T::Run>, Fault> {
    let start = || match lesson {
        Lesson::Start(size, minutes) => teacher.start(size, minutes),
        _ => read(file),
    };
    let adopt = |run: &mut T::Run| match lesson {
        Lesson::Extend => teacher.double(run).map(|()| true),
        _ => Ok(lesson == Lesson::GoOn),
    };
    TrainingRun::open(file, false, Provenance::default(), start, adopt)
}

/// [`School::teach`].
fn teach<T: Teacher>(
    mut teacher: T,
    file: &Path,
    lesson: Lesson,
    go_on: &dyn Fn() -> bool,
    tell: &dyn Fn(News),
) -> Result<(), Fault> {
    if lesson == Lesson::Look {
        return report(&mut teacher, &read(file)?, tell);
    }
    let mut saved = open(&teacher, file, lesson)?;
    let teacher = std::cell::RefCell::new(teacher);
    let mut due = None;
    let step = |saved: &mut TrainingRun<T::Run>| teacher.borrow().round(&mut saved.run);
    let watch = |saved: &mut TrainingRun<T::Run>, (), _| {
        tell(standing(&saved.run));
        if Some(Instant::now()) < due || saved.done() >= 1.0 || !go_on() {
            return Ok(());
        }
        let started = Instant::now();
        saved.save()?;
        report(&mut *teacher.borrow_mut(), &saved.run, tell)?;
        let (share, [least, most]) = SAVES;
        let pause =
            Duration::from_secs_f64((share * saved.run.progress().seconds).clamp(least, most));
        // The first curve of a lesson takes far longer than the rest.
        let cost = due.map_or(Duration::ZERO, |_| started.elapsed());
        due = Some(Instant::now() + pause.max(PATIENCE * cost));
        teacher.borrow().record(saved)
    };
    Driver { save_every: Duration::MAX, is_interrupted: &|| !go_on() }
        .drive(&mut saved, step, watch)?;
    saved.close()?;
    let mut teacher = teacher.into_inner();
    report(&mut teacher, &saved.run, tell)?;
    teacher.record(&mut saved)
}

/// [`School::remove`].
fn remove(file: &Path) -> Result<(), Fault> {
    Ok(crate::driver::run_files::RunFiles::claim(file, true)?.remove()?)
}
