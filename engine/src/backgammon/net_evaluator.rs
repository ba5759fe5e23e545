//! Judging positions with an integer network.

use core::borrow::BorrowMut;

use super::evaluator::{BATCH, score_each};
use super::inputs::{Change, Encoding, Inputs, scores};
use super::{Candidate, Chances, Equity, Evaluation, Evaluator, Play, Position, Prices};
use crate::net::{ABREAST, Arithmetic, Job, Kernel, MAX_WIDTH, Network, WeightsError, Workspace};

/// An integer network with the memory to run it, for a first layer of up to `WIDTH` neurons.
#[derive(Clone)]
pub struct NetEvaluator<'w, const WIDTH: usize = MAX_WIDTH, M = Workspace<WIDTH>> {
    network: Network<'w>,
    inputs: Inputs,
    kernel: Kernel,
    workspace: M,
}

impl<'w, const WIDTH: usize> NetEvaluator<'w, WIDTH> {
    /// Checks that `network` judges backgammon positions and fits in `WIDTH`.
    ///
    /// # Errors
    /// If the network has other inputs or outputs, or a first layer wider than `WIDTH`.
    pub fn new(network: Network<'w>, kernel: Kernel) -> Result<Self, WeightsError> {
        Self::within(network, kernel, Workspace::EMPTY)
    }
}

impl<'w, const WIDTH: usize, M: BorrowMut<Workspace<WIDTH>>> NetEvaluator<'w, WIDTH, M> {
    /// The same in memory that is lent, which spares a small stack the copies made by moving it.
    ///
    /// # Errors
    /// As for `new`.
    pub fn within(
        network: Network<'w>,
        kernel: Kernel,
        mut workspace: M,
    ) -> Result<Self, WeightsError> {
        workspace.borrow_mut().forget();
        let inputs = Inputs::new(Encoding::of(network.shape(), WIDTH)?);
        let mut evaluator = Self { network, inputs, kernel, workspace };
        evaluator.prepare(&Position::START);
        Ok(evaluator)
    }
}

impl<const WIDTH: usize, M: BorrowMut<Workspace<WIDTH>>> Evaluator for NetEvaluator<'_, WIDTH, M> {
    fn prepare(&mut self, position: &Position) {
        self.kernel.run(Prepare { evaluator: self, position });
    }

    fn after(&mut self, candidate: &Candidate) -> Chances {
        self.assess(candidate).chances.turned()
    }

    fn assess(&mut self, candidate: &Candidate) -> Evaluation {
        let mut evaluation = [Evaluation::default()];
        self.assess_all(core::slice::from_ref(candidate), &mut evaluation);
        evaluation[0]
    }

    fn assess_all(&mut self, candidates: &[Candidate], out: &mut [Evaluation]) {
        self.kernel.run(Assess { evaluator: self, candidates, out });
    }

    fn score(&mut self, prepared: &Position, plays: &[Play], prices: &Prices, out: &mut [Equity]) {
        match self.inputs.encoding() {
            Encoding::Ranking => self.kernel.run(Score { evaluator: self, plays, prices, out }),
            _ => score_each(self, prepared, plays, prices, out),
        }
    }

    fn network(&self) -> Option<(Encoding, usize)> {
        Some((self.inputs.encoding(), self.network.shape().sizes[1]))
    }
}

struct Prepare<'a, E> {
    evaluator: &'a mut E,
    position: &'a Position,
}

impl<const WIDTH: usize, M: BorrowMut<Workspace<WIDTH>>> Job
    for Prepare<'_, NetEvaluator<'_, WIDTH, M>>
{
    type Output = ();

    #[inline(always)]
    fn run(self, arithmetic: impl Arithmetic) {
        let NetEvaluator { network, inputs, workspace, .. } = self.evaluator;
        network.keep(arithmetic, workspace.borrow_mut(), &inputs.prepare(self.position));
    }
}

struct Assess<'a, E> {
    evaluator: &'a mut E,
    candidates: &'a [Candidate],
    out: &'a mut [Evaluation],
}

impl<const WIDTH: usize, M: BorrowMut<Workspace<WIDTH>>> Job
    for Assess<'_, NetEvaluator<'_, WIDTH, M>>
{
    type Output = ();

    /// Within one play every stage waits for the last. Doing a stage for several plays in turn lets
    /// the processor overlap them.
    #[inline(always)]
    fn run(self, arithmetic: impl Arithmetic) {
        let NetEvaluator { network, inputs, workspace, .. } = self.evaluator;
        let workspace = workspace.borrow_mut();
        let mut changes = [Change::NONE; BATCH];
        let mut outputs = [[[0; 8]; ABREAST]; BATCH / ABREAST];
        for (candidates, out) in self.candidates.chunks(BATCH).zip(self.out.chunks_mut(BATCH)) {
            inputs.write_changes(candidates, &mut changes);
            for (changes, outputs) in changes[..candidates.len()].chunks(ABREAST).zip(&mut outputs)
            {
                network.forward_all(arithmetic, workspace, changes, outputs);
            }
            for ((evaluation, candidate), outputs) in
                out.iter_mut().zip(candidates).zip(outputs.as_flattened())
            {
                *evaluation = inputs.encoding().read(candidate.result(), outputs);
            }
        }
    }
}

struct Score<'a, E> {
    evaluator: &'a mut E,
    plays: &'a [Play],
    prices: &'a Prices,
    out: &'a mut [Equity],
}

impl<const WIDTH: usize, M: BorrowMut<Workspace<WIDTH>>> Job
    for Score<'_, NetEvaluator<'_, WIDTH, M>>
{
    type Output = ();

    #[inline(always)]
    fn run(self, arithmetic: impl Arithmetic) {
        let NetEvaluator { network, inputs, workspace, .. } = self.evaluator;
        let workspace = workspace.borrow_mut();
        let mut changes = [Change::NONE; ABREAST];
        let mut outputs = [[0; 8]; ABREAST];
        for (plays, out) in self.plays.chunks(ABREAST).zip(self.out.chunks_mut(ABREAST)) {
            for (change, play) in changes.iter_mut().zip(plays) {
                inputs.move_checkers(play, change);
            }
            network.forward_all(arithmetic, workspace, &changes[..plays.len()], &mut outputs);
            for (worth, outputs) in out.iter_mut().zip(&outputs[..plays.len()]) {
                *worth = self.prices.worth(&scores(outputs).turned());
            }
        }
    }
}
