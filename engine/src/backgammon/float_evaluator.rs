//! Judging positions with an unquantized network.

use fixed::types::I20F12;
use micromath::F32;

use super::inputs::{Encoding, Inputs, Output, RANKING_SCALE};
use super::{Candidate, Chances, Evaluation, Evaluator, Position};
use crate::Probability;
use crate::net::{FloatNetwork, MAX_WIDTH, WeightsError};

/// A float network with the memory to run it, for a first layer of up to `WIDTH` neurons.
#[derive(Clone)]
pub struct FloatEvaluator<'w, const WIDTH: usize = MAX_WIDTH> {
    network: FloatNetwork<'w>,
    inputs: Inputs,
    /// The first layer's sums for the prepared position.
    kept: [f32; WIDTH],
}

impl<'w, const WIDTH: usize> FloatEvaluator<'w, WIDTH> {
    /// Checks that `network` judges backgammon positions and fits in `WIDTH`.
    ///
    /// # Errors
    /// If the network has other inputs or outputs, or a first layer wider than `WIDTH`.
    pub fn new(network: FloatNetwork<'w>) -> Result<Self, WeightsError> {
        let inputs = Inputs::new(Encoding::of(network.shape(), WIDTH)?);
        let mut evaluator = Self { network, inputs, kept: [0.0; WIDTH] };
        evaluator.prepare(&Position::START);
        Ok(evaluator)
    }
}

impl<const WIDTH: usize> Evaluator for FloatEvaluator<'_, WIDTH> {
    fn prepare(&mut self, position: &Position) {
        self.network.keep(&mut self.kept, &self.inputs.prepare(position));
    }

    fn after(&mut self, candidate: &Candidate) -> Chances {
        self.assess(candidate).chances.turned()
    }

    fn assess(&mut self, candidate: &Candidate) -> Evaluation {
        let change = self.inputs.change(candidate);
        let outputs = self.network.forward(&mut { self.kept }, change.swaps(), change.added());
        self.inputs.encoding().read(candidate.result(), &outputs)
    }
}

/// An output that is not a number gives a chance of 0.
impl Output for f32 {
    fn squashed(self, offset: I20F12) -> Probability {
        let logit = self + offset.to_bits() as f32 / I20F12::ONE.to_bits() as f32;
        probability(1.0 / (1.0 + F32(-logit).exp().0))
    }

    fn scaled(self) -> Probability {
        probability(0.5 + self / RANKING_SCALE as f32)
    }
}

fn probability(chance: f32) -> Probability {
    Probability::from_bits((chance.clamp(0.0, 1.0) * Probability::ONE.to_bits() as f32) as i32)
}
