//! Keeping a run's curve marked while it goes on, by the best judge that there is.
//!
//! A judge cannot see a network get better than itself: it counts every difference as an error. So
//! once the network has outgrown it, the network's own lookahead takes over. Of two networks, the
//! better is taken to be the one whose plays lose less by its own lookahead.

use std::time::Duration;

use sheshbesh_play::backgammon::{Brain, Depth, IntegerBrain};

use super::{CurvePoint, Exam, Marks};
use crate::Progress;
use crate::stopwatch::Stopwatch;

/// A run that has taken this many CPU seconds is worth a judge at 2-ply.
const LONG_RUN: f64 = 1200.0;
/// A network that loses more than this times what its judge does is no rival to it.
const RIVAL: f64 = 1.6;
/// Between two trials of a new judge, the run takes this many times as long as one does.
const PATIENCE: f64 = 100.0;

/// The judge of a run's learning curve.
pub struct Examiner<'j> {
    first: &'j dyn Brain,
    /// The network itself, as it was after so many games.
    successor: Option<(IntegerBrain, u64)>,
    marks: Option<Marks>,
    /// The run's CPU seconds at which a new judge may be tried.
    next_trial: f64,
}

impl<'j> Examiner<'j> {
    /// Starts with this judge.
    pub fn new(judge: &'j dyn Brain) -> Self {
        Self { first: judge, successor: None, marks: None, next_trial: 0.0 }
    }

    /// Who marked the last curve, given the name of the first judge.
    pub fn describe(&self, first: &str) -> String {
        let ply = self.marks.as_ref().map_or(1, |marks| marks.depth().ply);
        match self.successor {
            Some((_, games)) => format!("itself after {games} games at {ply}-ply"),
            None => format!("{first} at {ply}-ply"),
        }
    }

    /// What any other network loses in the exam of the last curve, by the same judge.
    pub(crate) fn loss_of(&mut self, brain: &dyn Brain) -> Option<f64> {
        let judge = self.successor.as_ref().map_or(self.first, |(successor, _)| successor);
        Some(self.marks.as_mut()?.test(judge, brain, Progress::default()).loss)
    }

    /// The curve so far, ending with the `network` as it is now.
    pub(crate) fn mark(
        &mut self,
        exam: &Exam,
        network: IntegerBrain,
        progress: Progress,
        is_over: bool,
    ) -> Vec<CurvePoint> {
        let depth = Depth::ply(if progress.cpu_seconds > LONG_RUN { 2 } else { 1 });
        let kept = self.marks.take().filter(|marks| marks.depth() == depth);
        let mut marks = kept.unwrap_or_else(|| Marks::new(exam, depth));
        let judge = self.successor.as_ref().map_or(self.first, |(successor, _)| successor);
        let mut now = marks.test(judge, &network, progress);
        if is_over || progress.cpu_seconds >= self.next_trial {
            let started = Stopwatch::start();
            let standard = marks.test(judge, judge, progress).loss;
            let mut cost = Duration::ZERO;
            if now.loss < RIVAL * standard && progress.games > 0 {
                let mut own = Marks::new(exam, depth);
                let by_itself = own.test(&network, &network, progress);
                if by_itself.loss < standard {
                    marks = own;
                    now = by_itself;
                    self.successor = Some((network, progress.games));
                }
                cost = started.elapsed();
            }
            self.next_trial = progress.cpu_seconds + PATIENCE * cost.as_secs_f64();
        }
        let judge = self.successor.as_ref().map_or(self.first, |(successor, _)| successor);
        let mut curve = marks.curve(judge, exam);
        if curve.last().is_none_or(|last| last.games < now.games) {
            curve.push(now);
        }
        self.marks = Some(marks);
        curve
    }
}
