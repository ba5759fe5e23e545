//! Judging positions with an unquantized network.

use super::inputs::{BoardChange, Encoding, board_rows, tactical_rows};
use super::{Candidate, Chances, Evaluator, Position};
use crate::net::{FloatNetwork, MAX_WIDTH, WeightsError};

/// A float network with the memory to run it, for a first layer of up to `WIDTH` neurons.
#[derive(Clone)]
pub struct FloatEvaluator<'w, const WIDTH: usize = MAX_WIDTH> {
    network: FloatNetwork<'w>,
    encoding: Encoding,
    prepared: Position,
    /// The first layer's sums for the prepared position.
    kept: [f32; WIDTH],
}

impl<'w, const WIDTH: usize> FloatEvaluator<'w, WIDTH> {
    /// Checks that `network` judges backgammon positions and fits in `WIDTH`.
    pub fn new(network: FloatNetwork<'w>) -> Result<Self, WeightsError> {
        let encoding = Encoding::of(network.shape(), WIDTH)?;
        let mut evaluator =
            Self { network, encoding, prepared: Position::START, kept: [0.0; WIDTH] };
        evaluator.prepare(&Position::START);
        Ok(evaluator)
    }
}

impl<const WIDTH: usize> Evaluator for FloatEvaluator<'_, WIDTH> {
    fn prepare(&mut self, position: &Position) {
        self.prepared = *position;
        self.network.keep(&mut self.kept, &board_rows(&position.turned()));
    }

    fn after(&mut self, candidate: &Candidate) -> Chances {
        let (change, result) =
            (BoardChange::new(&self.prepared, candidate.play()), candidate.result());
        let tactics = (self.encoding == Encoding::Tactical).then(|| tactical_rows(result));
        let added = tactics.as_slice().as_flattened();
        let outputs = self.network.forward(&mut { self.kept }, change.moved(), added);
        Chances::from_array(outputs).within_rules(result).turned()
    }
}
