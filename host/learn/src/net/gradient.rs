//! Backpropagation.
//!
//! A small toll on first-layer activations keeps most of them at zero, where they cost no time.

use faer::linalg::matmul::matmul;
use faer::{Accum, Mat, Par};

use super::first_layer::FirstLayer;
use super::{CLIP, FloatNet, Lesson, Pace};

/// Positions worked on together: enough for fast matrix products, few enough for the cache.
pub(super) const CHUNK: usize = 256;

/// The slope of the loss for every weight, summed over some lessons.
pub(crate) struct Gradient {
    pub(crate) layers: Vec<Mat<f32>>,
    /// The sum of the positions' squared errors.
    pub(crate) squared_error: f64,
    first: FirstLayer,
    /// For each later layer, a column a position: its activations and a final 1 for the next bias.
    activations: Vec<Mat<f32>>,
    slopes: Vec<Mat<f32>>,
}

impl Gradient {
    pub(crate) fn new(net: &FloatNet) -> Self {
        let dense = || net.layers[1..].iter();
        Self {
            layers: net
                .layers
                .iter()
                .map(|layer| Mat::zeros(layer.nrows(), layer.ncols()))
                .collect(),
            squared_error: 0.0,
            first: FirstLayer::new(net),
            activations: dense().map(|layer| Mat::ones(layer.nrows() + 1, CHUNK)).collect(),
            slopes: dense().map(|layer| Mat::zeros(layer.nrows(), CHUNK)).collect(),
        }
    }

    /// Replaces the gradient with that of `lessons`.
    pub(crate) fn compute<L: Lesson>(&mut self, net: &FloatNet, mut lessons: &[&L], pace: Pace) {
        self.layers.iter_mut().for_each(|layer| layer.fill(0.0));
        self.squared_error = 0.0;
        while !lessons.is_empty() {
            let mut size = 0;
            let fitting = lessons.iter().take_while(|lesson| {
                size += lesson.positions();
                size <= CHUNK
            });
            let (chunk, rest) = lessons.split_at(fitting.count());
            let count = self.forward(net, chunk);
            self.measure(chunk, pace);
            self.backward(net, count);
            self.first.backward(net, chunk, &self.slopes[0], pace.sparsity, &mut self.layers);
            lessons = rest;
        }
    }

    /// Returns the number of positions.
    fn forward(&mut self, net: &FloatNet, lessons: &[&impl Lesson]) -> usize {
        let count = self.first.forward(net, lessons, &mut self.activations[0]);
        for (depth, layer) in net.layers[1..].iter().enumerate().skip(1) {
            let [.., below, here] = &mut self.activations[..=depth] else { unreachable!() };
            for column in 0..count {
                below
                    .col_as_slice_mut(column)
                    .iter_mut()
                    .for_each(|sum| *sum = sum.clamp(0.0, CLIP));
            }
            let sums = here.get_mut(..layer.nrows(), ..count);
            matmul(sums, Accum::Replace, layer, below.get(.., ..count), 1.0, Par::Seq);
        }
        count
    }

    fn measure(&mut self, lessons: &[&impl Lesson], pace: Pace) {
        let last = self.slopes.len() - 1;
        let outputs = self.slopes[last].nrows();
        let mut first = 0;
        for lesson in lessons {
            let columns = first..first + lesson.positions();
            first = columns.end;
            let logits = self.activations[last].get(..outputs, columns.clone());
            let slopes = self.slopes[last].get_mut(.., columns);
            self.squared_error += lesson.measure(logits, slopes, pace);
        }
    }

    /// Goes back as far as the slopes of the second layer.
    fn backward(&mut self, net: &FloatNet, count: usize) {
        for (depth, layer) in net.layers[1..].iter().enumerate().skip(1).rev() {
            let [.., below, here] = &mut self.slopes[..=depth] else { unreachable!() };
            let here = here.get(.., ..count);
            let inputs = &self.activations[depth - 1];
            let by_position = inputs.get(.., ..count).transpose();
            matmul(&mut self.layers[depth + 1], Accum::Add, here, by_position, 1.0, Par::Seq);
            let weights = layer.get(.., ..below.nrows()).transpose();
            matmul(below.get_mut(.., ..count), Accum::Replace, weights, here, 1.0, Par::Seq);
            for column in 0..count {
                let slopes = below.col_as_slice_mut(column).iter_mut();
                for (slope, &activation) in slopes.zip(inputs.col_as_slice(column)) {
                    *slope = if (activation > 0.0) & (activation < CLIP) { *slope } else { 0.0 };
                }
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use faer::{MatMut, MatRef};
    use rand::{RngExt, SeedableRng};
    use rand_xoshiro::Xoshiro256PlusPlus;
    use sheshbesh_engine::internal::strategy::Encoding;

    use super::*;

    const PACE: Pace = Pace { sparsity: 0.01, ranking: 0.0, rate: 0.0, decay: 0.0 };

    /// Three positions, whose loss is half the square of every output.
    struct Squares {
        rows: [u16; 4],
        swaps: [Vec<[u16; 2]>; 3],
    }

    impl Lesson for Squares {
        fn positions(&self) -> usize {
            3
        }

        fn rows(&self) -> impl Iterator<Item = u16> {
            self.rows.into_iter()
        }

        fn swaps(&self, position: usize) -> &[[u16; 2]] {
            &self.swaps[position]
        }

        fn measure(&self, logits: MatRef<f32>, mut slopes: MatMut<f32>, _: Pace) -> f64 {
            slopes.copy_from(logits);
            logits.squared_norm_l2().into()
        }
    }

    /// The loss of one position, by whole matrices.
    fn loss(net: &FloatNet, lesson: &Squares, position: usize) -> f64 {
        let mut inputs = Mat::<f32>::zeros(net.encoding.inputs, 1);
        lesson.rows().for_each(|row| inputs[(row.into(), 0)] += 1.0);
        for &[out, into] in lesson.swaps(position) {
            inputs[(out.into(), 0)] -= 1.0;
            inputs[(into.into(), 0)] += 1.0;
        }
        let mut toll = 0.0;
        let mut sums = Mat::new();
        for (depth, layer) in net.layers.iter().enumerate() {
            inputs.resize_with(layer.ncols(), 1, |_, _| 1.0);
            sums = layer * &inputs;
            inputs = Mat::from_fn(sums.nrows(), 1, |neuron, _| sums[(neuron, 0)].max(0.0));
            toll += if depth == 0 { PACE.sparsity * inputs.sum() } else { 0.0 };
        }
        f64::from(toll + sums.squared_norm_l2() / 2.0)
    }

    #[test]
    fn the_gradient_is_the_slope_of_the_loss() {
        let rng = &mut Xoshiro256PlusPlus::seed_from_u64(3);
        let lesson = |_| {
            let rows = [(); 4].map(|()| rng.random_range(0..20));
            let swaps =
                [0, 1, 2].map(|count| rows[..count].iter().map(|&out| [out, 19 - out]).collect());
            Squares { rows, swaps }
        };
        let lessons: Vec<_> = (0..CHUNK / 2).map(lesson).collect();
        for widths in [&[32][..], &[32, 16], &[96, 77, 9], &[64, 136]] {
            let encoding = Encoding { code: 0, inputs: 20, active: 4 };
            let mut net = FloatNet::random(encoding, (widths, 5), rng);
            let mut gradient = Gradient::new(&net);
            gradient.compute(&net, &Vec::from_iter(&lessons), PACE);
            for (depth, slopes) in gradient.layers.iter().enumerate() {
                // Along the gradient itself, the slope is its length.
                let length = slopes.norm_l2();
                let step = 0.002;
                let mut moved_by = |distance: f32| -> f64 {
                    net.layers[depth] += slopes * faer::Scale(distance / length);
                    let whole = |lesson| (0..3).map(|index| loss(&net, lesson, index)).sum::<f64>();
                    lessons.iter().map(whole).sum()
                };
                let slope = (moved_by(step) - moved_by(-2.0 * step)) / f64::from(2.0 * step);
                moved_by(step);
                let error = (slope / f64::from(length) - 1.0).abs();
                assert!(error < 0.02, "layer {depth} of {widths:?}: {slope} for {length}");
            }
        }
    }
}
