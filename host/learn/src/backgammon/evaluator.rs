//! Judging positions with a float network, one at a time.

use pulp::{Arch, Simd, WithSimd};
use sheshbesh_engine::Probability;
use sheshbesh_engine::backgammon::inputs::{BoardChange, Encoding, board_rows, tactical_rows};
use sheshbesh_engine::backgammon::{Candidate, Chances, Evaluator, Position};

use crate::net::vector::{gather, gather_with};
use crate::net::{CLIP, FloatNet, bias, sigmoid};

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

    /// Lists the neurons above zero. Going through a bit mask avoids a branch for each.
    #[inline(always)]
    fn list_live(&mut self, clip: f32) {
        self.columns.clear();
        for (first, sums) in (0..).step_by(64).zip(self.sums.chunks(64)) {
            let mut live = 0u64;
            for (neuron, &sum) in sums.iter().enumerate() {
                live |= u64::from(sum > 0.0) << neuron;
            }
            self.columns.extend((0..live.count_ones()).map(|_| {
                let neuron = live.trailing_zeros() as u16;
                live &= live - 1;
                (first + neuron, sums[usize::from(neuron)].min(clip))
            }));
        }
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
        Arch::new().dispatch(After(self, candidate))
    }
}

struct After<'a, 'n>(&'a mut FloatEvaluator<'n>, &'a Candidate);

impl WithSimd for After<'_, '_> {
    type Output = Chances;

    #[inline(always)]
    fn with_simd<S: Simd>(self, simd: S) -> Chances {
        let Self(this, candidate) = self;
        this.columns.clear();
        for &[out, into] in BoardChange::new(&this.prepared, candidate.play()).moved() {
            this.columns.extend([(out, -1.0), (into, 1.0)]);
        }
        if this.net.encoding.code == Encoding::Tactical as u16 {
            this.columns.extend(tactical_rows(candidate.result()).map(|row| (row, 1.0)));
        }
        for (depth, layer) in this.net.layers.iter().enumerate() {
            if depth > 0 {
                this.list_live(if depth == 1 { f32::INFINITY } else { CLIP });
            }
            if depth == 0 { &this.kept } else { bias(layer) }.clone_into(&mut this.sums);
            gather_with(simd, &mut this.sums, layer, &this.columns);
        }
        let one = Probability::ONE.to_bits() as f32;
        let chance =
            |output: usize| Probability::from_bits((sigmoid(this.sums[output]) * one) as i32);
        Chances::from_array(std::array::from_fn(chance)).within_rules(candidate.result()).turned()
    }
}
