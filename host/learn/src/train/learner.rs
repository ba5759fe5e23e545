//! One step of learning for one network, shared out among the threads.

use faer::{Mat, Scale};
use rayon::prelude::*;

use super::optimizer::Optimizer;
use crate::net::{Example, FloatNet, Gradient};
use crate::recipe::Stage;

/// Fewer groups than this are not worth a thread's own copy of the gradient.
const SMALLEST_SHARE: usize = 64;

pub(super) struct Learner {
    optimizers: Vec<Optimizer>,
    /// One for each thread.
    gradients: Vec<Gradient>,
}

impl Learner {
    pub(super) fn new(net: &FloatNet) -> Self {
        Self { optimizers: net.layers.iter().map(Optimizer::new).collect(), gradients: Vec::new() }
    }

    /// The optimizers' matrices, under names that begin with `prefix`.
    pub(super) fn state(&mut self, prefix: &str) -> impl Iterator<Item = (String, &mut Mat<f32>)> {
        self.optimizers.iter_mut().enumerate().flat_map(move |(depth, optimizer)| {
            optimizer.state().map(|(name, matrix)| (format!("{prefix}.{depth}.{name}"), matrix))
        })
    }

    /// Learns from a batch, and returns the mean squared error of equity that it had.
    pub(super) fn learn(
        &mut self,
        net: &mut FloatNet,
        batch: &[&[Example]],
        stage: &Stage,
        step: u64,
        rate: f32,
    ) -> f64 {
        let share = batch.len().div_ceil(rayon::current_num_threads()).max(SMALLEST_SHARE);
        self.gradients.resize_with(batch.len().div_ceil(share), || Gradient::new(net));
        let shares = self.gradients.par_iter_mut().zip(batch.par_chunks(share));
        shares.for_each(|(gradient, groups)| gradient.compute(net, groups, stage));

        let examples = batch.iter().map(|group| group.len()).sum::<usize>() as f64;
        let squared_error: f64 = self.gradients.iter().map(|part| part.squared_error).sum();
        let (total, parts) = self.gradients.split_first_mut().expect("a batch is never empty");
        let layers = net.layers.par_iter_mut().zip(&mut self.optimizers).zip(&mut total.layers);
        layers.enumerate().for_each(|(depth, ((layer, optimizer), gradient))| {
            parts.iter().for_each(|part| *gradient += &part.layers[depth]);
            *gradient *= Scale(1.0 / examples as f32);
            optimizer.step(layer, gradient, step, rate, stage.decay);
        });
        squared_error / examples
    }
}
