//! Backpropagation.
//!
//! The loss is the cross-entropy of the five chances, plus the squared error of each position's
//! equity *relative to its rivals*, the other plays of the same roll. An error that rivals share
//! does not change the choice between them, so the second term spends the network on what does.
//! A small toll on first-layer activations keeps most of them at zero, where they cost no time.

use faer::linalg::matmul::matmul;
use faer::{Accum, Mat, Par};
use sheshbesh_engine::Probability;
use sheshbesh_engine::backgammon::inputs::{Encoding, board_rows, tactical_rows};
use sheshbesh_engine::backgammon::{Chances, Position};

use super::vector::{gather, scatter};
use super::{CLIP, FloatNet, OUTPUTS, bias, sigmoid};
use crate::recipe::Stage;

/// What each output adds to the equity.
const WORTH: [f32; OUTPUTS] = [2.0, 1.0, 1.0, -1.0, -1.0];
/// Examples worked on together: enough for fast matrix products, few enough for the cache.
const CHUNK: usize = 192;
const ROWS: usize = Encoding::Tactical.active();

/// A position and the chances that the network should give it.
#[derive(Clone, Debug)]
pub(crate) struct Example {
    /// The board's rows, then the tactical ones.
    rows: [u16; ROWS],
    target: [f32; OUTPUTS],
    /// The rules set the other outputs to zero, so the network need not learn them.
    possible: [bool; OUTPUTS],
}

impl Example {
    pub(crate) fn new(position: &Position, target: [f32; OUTPUTS]) -> Self {
        let mut rows = [0; ROWS];
        let (board, tactics) = rows.split_at_mut(Encoding::Board.active());
        board.copy_from_slice(&board_rows(position));
        tactics.copy_from_slice(&tactical_rows(position));
        let even = Chances::from_array([Probability::ONE / 2; OUTPUTS]).within_rules(position);
        Self { rows, target, possible: even.to_array().map(|chance| chance > 0) }
    }
}

/// The slope of the loss for every weight, summed over some examples.
pub(crate) struct Gradient {
    pub(crate) layers: Vec<Mat<f32>>,
    /// The sum of the examples' squared errors of equity.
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
    pub(crate) fn compute(&mut self, net: &FloatNet, mut groups: &[&[Example]], stage: &Stage) {
        self.layers.iter_mut().for_each(|layer| layer.fill(0.0));
        self.squared_error = 0.0;
        while !groups.is_empty() {
            let mut size = 0;
            let fitting = groups.iter().take_while(|group| {
                size += group.len();
                size <= CHUNK
            });
            let (chunk, rest) = groups.split_at(fitting.count());
            let examples: Vec<&Example> = chunk.iter().copied().flatten().collect();
            self.forward(net, &examples);
            self.measure(chunk, stage.ranking);
            self.backward(net, &examples, stage.sparsity);
            groups = rest;
        }
    }

    fn forward(&mut self, net: &FloatNet, examples: &[&Example]) {
        let first = &net.layers[0];
        for (column, example) in examples.iter().enumerate() {
            let sums = &mut self.activations[0].col_as_slice_mut(column)[..first.nrows()];
            sums.copy_from_slice(bias(first));
            gather(sums, first, &example.rows.map(|row| (row, 1.0))[..net.encoding.active()]);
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

    /// Finds the slope of the loss at each output.
    fn measure(&mut self, groups: &[&[Example]], ranking: f32) {
        let last = self.layers.len() - 1;
        let mut first = 0;
        let mut guesses = Vec::new();
        for group in groups {
            guesses.clear();
            guesses.extend(group.iter().enumerate().map(|(index, example)| {
                let logits = self.activations[last].col_as_slice(first + index);
                let chances: [f32; OUTPUTS] = std::array::from_fn(|output| {
                    if example.possible[output] { sigmoid(logits[output]) } else { 0.0 }
                });
                let error = (0..OUTPUTS).map(|k| WORTH[k] * (chances[k] - example.target[k]));
                (chances, error.sum::<f32>())
            }));
            let shared = guesses.iter().map(|(_, error)| error).sum::<f32>() / group.len() as f32;
            for (index, (example, &(chances, error))) in group.iter().zip(&guesses).enumerate() {
                self.squared_error += f64::from(error * error);
                for (k, slope) in
                    self.slopes[last].col_as_slice_mut(first + index).iter_mut().enumerate()
                {
                    let entropy = WORTH[k].abs() * (chances[k] - example.target[k]);
                    let rivalry = (error - shared) * WORTH[k] * chances[k] * (1.0 - chances[k]);
                    *slope = if example.possible[k] { entropy + ranking * rivalry } else { 0.0 };
                }
            }
            first += group.len();
        }
    }

    fn backward(&mut self, net: &FloatNet, examples: &[&Example], sparsity: f32) {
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
        let bias_column = net.encoding.inputs() as u16;
        for (column, example) in examples.iter().enumerate() {
            let slopes = self.slopes[0].col_as_slice(column);
            scatter(&mut self.layers[0], &example.rows[..net.encoding.active()], slopes);
            scatter(&mut self.layers[0], &[bias_column], slopes);
        }
    }
}

#[cfg(test)]
mod tests {
    use rand::SeedableRng;
    use rand_xoshiro::Xoshiro256PlusPlus;
    use sheshbesh_engine::backgammon::Dice;

    use super::*;

    /// The loss as the module's comment states it.
    fn loss(net: &FloatNet, group: &[Example], stage: &Stage) -> f64 {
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
            Encoding::Tactical,
            &[32, 16],
            &mut Xoshiro256PlusPlus::seed_from_u64(3),
        );
        let stage = Stage { sparsity: 0.01, ..Stage::default() };
        let mut group = Vec::new();
        Position::START.for_each_play(Dice::new(6, 5).unwrap(), |play| {
            group.push(Example::new(
                play.result(),
                [0.3 + 0.05 * group.len() as f32, 0.2, 0.01, 0.1, 0.02],
            ));
        });
        let mut gradient = Gradient::new(&net);
        gradient.compute(&net, &[&group], &stage);
        for (depth, slopes) in gradient.layers.iter().enumerate() {
            // Along the gradient itself, the slope is its length.
            let (length, step) = (slopes.norm_l2(), 0.002);
            let mut moved_by = |distance: f32| {
                net.layers[depth] += slopes * faer::Scale(distance / length);
                loss(&net, &group, &stage)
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
