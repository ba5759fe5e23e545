//! Backpropagation.
//!
//! A small toll on first-layer activations keeps most of them at zero, where they cost no time.

use faer::linalg::matmul::matmul;
use faer::{Accum, Mat, Par};

use super::vector::{gather, scatter};
use super::{CLIP, FloatNet, Pace, bias};

/// Examples worked on together: enough for fast matrix products, few enough for the cache.
const CHUNK: usize = 192;

/// An example for the network of some game.
pub(crate) trait Lesson: Sized + Sync {
    /// The inputs that are on, for a network that takes at most `active` of them.
    fn rows(&self, active: usize) -> impl Iterator<Item = u16>;

    /// Writes the slope of the loss at each output, for a group of rivals whose columns start at
    /// `first`. It returns the sum of their squared errors.
    fn measure(
        group: &[Self],
        logits: &Mat<f32>,
        slopes: &mut Mat<f32>,
        first: usize,
        ranking: f32,
    ) -> f64;
}

/// The slope of the loss for every weight, summed over some examples.
pub(crate) struct Gradient {
    pub(crate) layers: Vec<Mat<f32>>,
    /// The sum of the examples' squared errors.
    pub(crate) squared_error: f64,
    /// For each layer, a column an example: its activations and a final 1 for the next bias.
    activations: Vec<Mat<f32>>,
    slopes: Vec<Mat<f32>>,
}

impl Gradient {
    pub(crate) fn new(net: &FloatNet) -> Self {
        let each = |make: fn(&Mat<f32>) -> Mat<f32>| net.layers.iter().map(make).collect();
        Self {
            layers: each(|layer| Mat::zeros(layer.nrows(), layer.ncols())),
            squared_error: 0.0,
            activations: each(|layer| Mat::ones(layer.nrows() + 1, CHUNK)),
            slopes: each(|layer| Mat::zeros(layer.nrows(), CHUNK)),
        }
    }

    /// Replaces the gradient with that of `groups` of rivals.
    pub(crate) fn compute<L: Lesson>(&mut self, net: &FloatNet, mut groups: &[&[L]], pace: Pace) {
        self.layers.iter_mut().for_each(|layer| layer.fill(0.0));
        self.squared_error = 0.0;
        while !groups.is_empty() {
            let mut size = 0;
            let fitting = groups.iter().take_while(|group| {
                size += group.len();
                size <= CHUNK
            });
            let (chunk, rest) = groups.split_at(fitting.count());
            let examples: Vec<&L> = chunk.iter().copied().flatten().collect();
            self.forward(net, &examples);
            let (last, mut first) = (self.layers.len() - 1, 0);
            for group in chunk {
                let (logits, slopes) = (&self.activations[last], &mut self.slopes[last]);
                self.squared_error += L::measure(group, logits, slopes, first, pace.ranking);
                first += group.len();
            }
            self.backward(net, &examples, pace.sparsity);
            groups = rest;
        }
    }

    fn forward(&mut self, net: &FloatNet, examples: &[&impl Lesson]) {
        let (first, mut rows) = (&net.layers[0], Vec::new());
        for (column, example) in examples.iter().enumerate() {
            let sums = &mut self.activations[0].col_as_slice_mut(column)[..first.nrows()];
            sums.copy_from_slice(bias(first));
            rows.clear();
            rows.extend(example.rows(net.encoding.active).map(|row| (row, 1.0)));
            gather(sums, first, &rows);
            sums.iter_mut().for_each(|sum| *sum = sum.max(0.0));
        }
        for (depth, layer) in net.layers.iter().enumerate().skip(1) {
            let [.., below, here] = &mut self.activations[..=depth] else { unreachable!() };
            let sums = here.get_mut(..layer.nrows(), ..examples.len());
            matmul(sums, Accum::Replace, layer, below.get(.., ..examples.len()), 1.0, Par::Seq);
            for column in (0..examples.len()).filter(|_| depth + 1 < net.layers.len()) {
                here.col_as_slice_mut(column)
                    .iter_mut()
                    .for_each(|sum| *sum = sum.clamp(0.0, CLIP));
            }
        }
    }

    fn backward(&mut self, net: &FloatNet, examples: &[&impl Lesson], sparsity: f32) {
        let count = examples.len();
        for (depth, layer) in net.layers.iter().enumerate().skip(1).rev() {
            let [.., below, here] = &mut self.slopes[..=depth] else { unreachable!() };
            let (here, inputs) = (here.get(.., ..count), &self.activations[depth - 1]);
            let by_example = inputs.get(.., ..count).transpose();
            matmul(&mut self.layers[depth], Accum::Add, here, by_example, 1.0, Par::Seq);
            let weights = layer.get(.., ..below.nrows()).transpose();
            matmul(below.get_mut(.., ..count), Accum::Replace, weights, here, 1.0, Par::Seq);
            let (clip, toll) = if depth == 1 { (f32::INFINITY, sparsity) } else { (CLIP, 0.0) };
            for column in 0..count {
                let pairs =
                    below.col_as_slice_mut(column).iter_mut().zip(inputs.col_as_slice(column));
                for (slope, &activation) in pairs {
                    *slope =
                        if (activation > 0.0) & (activation < clip) { *slope + toll } else { 0.0 };
                }
            }
        }
        let (bias_column, mut rows) = (net.encoding.inputs as u16, Vec::new());
        for (column, example) in examples.iter().enumerate() {
            rows.clear();
            rows.extend(example.rows(net.encoding.active).chain([bias_column]));
            scatter(&mut self.layers[0], &rows, self.slopes[0].col_as_slice(column));
        }
    }
}

#[cfg(test)]
mod tests {
    use rand::SeedableRng;
    use rand_xoshiro::Xoshiro256PlusPlus;
    use sheshbesh_engine::backgammon::inputs::Encoding;
    use sheshbesh_engine::backgammon::{Dice, Position};

    use super::*;
    use crate::backgammon::brain::{OUTPUTS, sizes_of};
    use crate::backgammon::example::{Example, WORTH};
    use crate::net::sigmoid;

    /// The loss as the comments state it.
    fn loss(net: &FloatNet, group: &[Example], stage: Pace) -> f64 {
        let mut pass = Gradient::new(net);
        pass.forward(net, &group.iter().collect::<Vec<_>>());
        let (mut loss, mut errors) = (0.0, Vec::new());
        for (column, example) in group.iter().enumerate() {
            let logits = pass.activations[net.layers.len() - 1].col_as_slice(column);
            let mut error = 0.0;
            for k in 0..OUTPUTS {
                let [chance, target, worth] =
                    [sigmoid(logits[k]), example.target[k], WORTH[k]].map(f64::from);
                loss -= worth.abs() * (target * chance.ln() + (1.0 - target) * (1.0 - chance).ln());
                error += worth * (chance - target);
            }
            errors.push(error);
            loss += f64::from(
                stage.sparsity * pass.activations[0].col_as_slice(column).iter().sum::<f32>(),
            );
        }
        let shared = errors.iter().sum::<f64>() / errors.len() as f64;
        loss + errors
            .iter()
            .map(|error| f64::from(stage.ranking) / 2.0 * (error - shared).powi(2))
            .sum::<f64>()
    }

    #[test]
    fn the_gradient_is_the_slope_of_the_loss() {
        let mut net = FloatNet::random(
            sizes_of(Encoding::Tactical),
            (&[32, 16], OUTPUTS),
            &mut Xoshiro256PlusPlus::seed_from_u64(3),
        );
        let stage = Pace { sparsity: 0.01, ranking: 12.0, rate: 0.0, decay: 0.0 };
        let mut group = Vec::new();
        Position::START.for_each_play(Dice::new(6, 5).unwrap(), |play| {
            group.push(Example::new(
                play.result(),
                [0.3 + 0.05 * group.len() as f32, 0.2, 0.01, 0.1, 0.02],
            ));
        });
        let mut gradient = Gradient::new(&net);
        gradient.compute(&net, &[&group[..]], stage);
        for (depth, slopes) in gradient.layers.iter().enumerate() {
            // Along the gradient itself, the slope is its length.
            let (length, step) = (slopes.norm_l2(), 0.002);
            let mut moved_by = |distance: f32| {
                net.layers[depth] += slopes * faer::Scale(distance / length);
                loss(&net, &group, stage)
            };
            let slope = (moved_by(step) - moved_by(-2.0 * step)) / f64::from(2.0 * step);
            moved_by(step);
            assert!(
                (slope / f64::from(length) - 1.0).abs() < 0.02,
                "layer {depth}: {slope} for {length}"
            );
        }
    }
}
