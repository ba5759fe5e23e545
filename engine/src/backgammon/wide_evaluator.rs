//! The integer evaluator of a PC or a browser.

use super::inputs::Encoding;
use super::{
    Candidate, Chances, Equity, Evaluation, Evaluator, NetEvaluator, Play, Position, Prices,
};
use crate::net::{Kernel, Network, WeightsError};

/// A [`NetEvaluator`] of the greatest width. Being no generic type, it has its kernels compiled with
/// this crate, so they stay fast in a program that is otherwise built for size.
pub struct WideEvaluator<'w>(NetEvaluator<'w>);

impl<'w> WideEvaluator<'w> {
    /// As [`NetEvaluator::new`].
    pub fn new(network: Network<'w>, kernel: Kernel) -> Result<Self, WeightsError> {
        NetEvaluator::new(network, kernel).map(Self)
    }
}

impl Evaluator for WideEvaluator<'_> {
    fn prepare(&mut self, position: &Position) {
        self.0.prepare(position);
    }

    fn after(&mut self, candidate: &Candidate) -> Chances {
        self.0.after(candidate)
    }

    fn assess(&mut self, candidate: &Candidate) -> Evaluation {
        self.0.assess(candidate)
    }

    fn assess_all(&mut self, candidates: &[Candidate], out: &mut [Evaluation]) {
        self.0.assess_all(candidates, out);
    }

    fn score(&mut self, prepared: &Position, plays: &[Play], prices: &Prices, out: &mut [Equity]) {
        self.0.score(prepared, plays, prices, out);
    }

    fn network(&self) -> Option<(Encoding, usize)> {
        self.0.network()
    }
}
