//! Judging positions with a float network, one at a time.

use sheshbesh_engine::Probability;
use sheshbesh_engine::backgammon::inputs::{BoardChange, Encoding, board_rows, tactical_rows};
use sheshbesh_engine::backgammon::{Candidate, Chances, Evaluator, Position};

use super::vector::gather;
use super::{CLIP, FloatNet, bias, sigmoid};

pub(super) struct FloatEvaluator<'a> {
    net: &'a FloatNet,
    prepared: Position,
    /// The first layer's sums for the prepared position.
    kept: Vec<f32>,
    sums: Vec<f32>,
    columns: Vec<(u16, f32)>,
}

impl<'a> FloatEvaluator<'a> {
    pub(super) fn new(net: &'a FloatNet) -> Self {
        let mut evaluator =
            Self { net, prepared: Position::START, kept: vec![], sums: vec![], columns: vec![] };
        evaluator.prepare(&Position::START);
        evaluator
    }

    /// Lists the neurons above zero, without a branch that could not be predicted.
    fn list_live(&mut self, clip: f32) {
        self.columns.resize(self.sums.len(), (0, 0.0));
        let mut live = 0;
        for (neuron, &sum) in self.sums.iter().enumerate() {
            self.columns[live] = (neuron as u16, if sum < clip { sum } else { clip });
            live += usize::from(sum > 0.0);
        }
        self.columns.truncate(live);
    }
}

impl Evaluator for FloatEvaluator<'_> {
    fn prepare(&mut self, position: &Position) {
        let first = &self.net.layers[0];
        self.prepared = *position;
        bias(first).clone_into(&mut self.kept);
        gather(&mut self.kept, first, &board_rows(&position.turned()).map(|row| (row, 1.0)));
    }

    fn after(&mut self, candidate: &Candidate) -> Chances {
        let change = BoardChange::new(&self.prepared, candidate.play());
        self.columns.clear();
        self.columns
            .extend(change.moved().iter().flat_map(|&[out, into]| [(out, -1.0), (into, 1.0)]));
        if self.net.encoding == Encoding::Tactical {
            self.columns.extend(tactical_rows(candidate.result()).map(|row| (row, 1.0)));
        }
        self.sums.clone_from(&self.kept);
        gather(&mut self.sums, &self.net.layers[0], &self.columns);
        for (depth, layer) in self.net.layers[1..].iter().enumerate() {
            self.list_live(if depth == 0 { f32::INFINITY } else { CLIP });
            bias(layer).clone_into(&mut self.sums);
            gather(&mut self.sums, layer, &self.columns);
        }
        let one = Probability::ONE.to_bits() as f32;
        let chance =
            |output: usize| Probability::from_bits((sigmoid(self.sums[output]) * one) as i32);
        Chances::from_array(std::array::from_fn(chance)).within_rules(candidate.result()).turned()
    }
}
