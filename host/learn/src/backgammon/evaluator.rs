//! Judging positions with a float network, one at a time.

use pulp::{Arch, Simd, WithSimd};
use sheshbesh_engine::Probability;
use sheshbesh_engine::backgammon::{Candidate, Chances, Evaluation, Evaluator, Position};
use sheshbesh_engine::fixed::types::I20F12;
use sheshbesh_engine::internal::backgammon::inputs::{Inputs, Output, RANKING_SCALE};

use super::brain::encoding_of;
use crate::net::vector::{gather, list_live};
use crate::net::{CLIP, FloatNet, bias, sigmoid};

pub(super) struct FloatEvaluator<'a> {
    net: &'a FloatNet,
    inputs: Inputs,
    /// The first layer's sums for the prepared position.
    kept: Vec<f32>,
    sums: Vec<f32>,
    columns: Vec<(u16, f32)>,
}

impl<'a> FloatEvaluator<'a> {
    pub(super) fn new(net: &'a FloatNet) -> Self {
        let inputs = Inputs::new(encoding_of(net));
        let kept = bias(&net.layers[0]).to_vec();
        let mut evaluator = Self { net, inputs, kept, sums: Vec::new(), columns: Vec::new() };
        evaluator.prepare(&Position::START);
        evaluator
    }
}

impl Evaluator for FloatEvaluator<'_> {
    fn prepare(&mut self, position: &Position) {
        Arch::new().dispatch(Prepare(self, position));
    }

    fn after(&mut self, candidate: &Candidate) -> Chances {
        self.assess(candidate).chances.turned()
    }

    fn assess(&mut self, candidate: &Candidate) -> Evaluation {
        Arch::new().dispatch(Assess(self, candidate))
    }
}

struct Prepare<'a, 'n>(&'a mut FloatEvaluator<'n>, &'a Position);

impl WithSimd for Prepare<'_, '_> {
    type Output = ();

    #[inline(always)]
    fn with_simd<S: Simd>(self, simd: S) {
        let FloatEvaluator { net, inputs, kept, columns, .. } = self.0;
        columns.clear();
        columns.extend(inputs.prepare(self.1).into_iter().map(|row| (row, 1.0)));
        gather(simd, kept, bias(&net.layers[0]), &net.layers[0], columns);
    }
}

struct Assess<'a, 'n>(&'a mut FloatEvaluator<'n>, &'a Candidate);

impl WithSimd for Assess<'_, '_> {
    type Output = Evaluation;

    #[inline(always)]
    fn with_simd<S: Simd>(self, simd: S) -> Evaluation {
        let FloatEvaluator { net, inputs, kept, sums, columns } = self.0;
        let change = inputs.change(self.1);
        columns.clear();
        for &[out, into] in change.swaps() {
            columns.extend([(out, -1.0), (into, 1.0)]);
        }
        columns.extend(change.added().iter().map(|&row| (row, 1.0)));
        for (depth, layer) in net.layers.iter().enumerate() {
            if depth > 0 {
                columns.clear();
                list_live(sums, if depth == 1 { f32::INFINITY } else { CLIP }, columns);
            }
            sums.resize(layer.nrows(), 0.0);
            gather(simd, sums, if depth == 0 { kept } else { bias(layer) }, layer, columns);
        }
        let outputs = std::array::from_fn(|output| Logit(sums.get(output).copied().unwrap_or(0.0)));
        inputs.encoding().read(self.1.result(), &outputs)
    }
}

#[derive(Clone, Copy)]
struct Logit(f32);

impl Output for Logit {
    fn squashed(self, offset: I20F12) -> Probability {
        probability(sigmoid(self.0 + offset.to_num::<f32>()))
    }

    fn scaled(self) -> Probability {
        probability((0.5 + self.0 / RANKING_SCALE as f32).clamp(0.0, 1.0))
    }
}

fn probability(chance: f32) -> Probability {
    Probability::from_bits((chance * Probability::ONE.to_bits() as f32) as i32)
}
