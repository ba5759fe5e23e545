//! One step of learning for one network, shared out among the threads.

use faer::{Mat, Scale};
use rayon::prelude::*;

use super::gradient::Gradient;
use super::optimizer::Optimizer;
use super::{FloatNet, Lesson};

/// Fewer lessons than this are not worth a thread's own copy of the gradient.
const SMALLEST_SHARE: usize = 64;

/// Steps over which the rate rises from nothing, while the optimizer finds its axes.
const WARM_UP: f32 = 30.0;

/// The settings of a recipe that a step depends on.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Pace {
    pub(crate) rate: f32,
    pub(crate) decay: f32,
    pub(crate) sparsity: f32,
    pub(crate) ranking: f32,
}

pub(crate) struct Learner {
    optimizers: Vec<Optimizer>,
    /// One for each thread.
    gradients: Vec<Gradient>,
}

impl Learner {
    pub(crate) fn new(net: &FloatNet) -> Self {
        Self { optimizers: net.layers.iter().map(Optimizer::new).collect(), gradients: Vec::new() }
    }

    /// The optimizers' matrices, under names that begin with `prefix`.
    pub(crate) fn state(&mut self, prefix: &str) -> impl Iterator<Item = (String, &mut Mat<f32>)> {
        self.optimizers.iter_mut().enumerate().flat_map(move |(depth, optimizer)| {
            optimizer.state().map(|(name, matrix)| (format!("{prefix}.{depth}.{name}"), matrix))
        })
    }

    /// Learns from a batch, and returns the mean squared error that it had.
    pub(crate) fn learn(
        &mut self,
        net: &mut FloatNet,
        batch: &[&impl Lesson],
        pace: Pace,
        step: u64,
    ) -> f64 {
        let rate = pace.rate * (step as f32 / WARM_UP).min(1.0);
        let share = batch.len().div_ceil(rayon::current_num_threads()).max(SMALLEST_SHARE);
        self.gradients.resize_with(batch.len().div_ceil(share), || Gradient::new(net));
        let shares = self.gradients.par_iter_mut().zip(batch.par_chunks(share));
        shares.for_each(|(gradient, lessons)| gradient.compute(net, lessons, pace));

        let examples = batch.iter().map(|lesson| lesson.positions()).sum::<usize>() as f64;
        let squared_error: f64 = self.gradients.iter().map(|part| part.squared_error).sum();
        let (total, parts) = self.gradients.split_first_mut().expect("a batch is never empty");
        let layers = net.layers.par_iter_mut().zip(&mut self.optimizers).zip(&mut total.layers);
        layers.enumerate().for_each(|(depth, ((layer, optimizer), gradient))| {
            parts.iter().for_each(|part| *gradient += &part.layers[depth]);
            *gradient *= Scale(1.0 / examples as f32);
            optimizer.step(layer, gradient, step, rate, pace.decay);
        });
        squared_error / examples
    }
}
