//! Adam, run along the principal axes of each layer's gradients (SOAP: Vyas and others, 2024).
//!
//! Backgammon inputs are strongly correlated: a third checker on a point implies a second. Plain
//! Adam crawls along the directions that tell such inputs apart, and turning the gradient so that
//! they become axes of their own takes far fewer games.

use faer::linalg::matmul::matmul;
use faer::{Accum, Mat, MatRef, Par, Side, unzip, zip};

const MOMENTUM: f32 = 0.9;
/// How much of the squared gradients is remembered from one step to the next.
const MEMORY: f32 = 0.99;
const STEPS_PER_SAMPLE: u64 = 2;
const STEPS_PER_REALIGNMENT: u64 = 64;

/// The optimizer's memory for one layer.
pub(super) struct Optimizer {
    /// For neurons and for inputs: the mean product of their gradients, and its eigenvectors.
    products: [Mat<f32>; 2],
    axes: [Mat<f32>; 2],
    /// Adam's means of the gradient and of its square, along the axes.
    mean: Mat<f32>,
    square: Mat<f32>,
}

impl Optimizer {
    pub(super) fn new(layer: &Mat<f32>) -> Self {
        let (neurons, inputs) = layer.shape();
        Self {
            products: [neurons, inputs].map(|size| Mat::zeros(size, size)),
            axes: [neurons, inputs].map(|size| Mat::identity(size, size)),
            mean: Mat::zeros(neurons, inputs),
            square: Mat::zeros(neurons, inputs),
        }
    }

    /// Everything that a resumed run needs, by name.
    pub(super) fn state(&mut self) -> [(&'static str, &mut Mat<f32>); 6] {
        let [neuron_products, input_products] = &mut self.products;
        let [neuron_axes, input_axes] = &mut self.axes;
        [
            ("neuron-products", neuron_products),
            ("input-products", input_products),
            ("neuron-axes", neuron_axes),
            ("input-axes", input_axes),
            ("mean", &mut self.mean),
            ("square", &mut self.square),
        ]
    }

    /// Makes step number `step`, counted from 1.
    pub(super) fn step(
        &mut self,
        layer: &mut Mat<f32>,
        gradient: &Mat<f32>,
        step: u64,
        rate: f32,
        decay: f32,
    ) {
        if step.is_multiple_of(STEPS_PER_SAMPLE) {
            for (product, side) in
                self.products.iter_mut().zip([gradient.as_ref(), gradient.transpose()])
            {
                zip!(&mut *product).for_each(|unzip!(value)| *value = flush(*value * MEMORY));
                matmul(product, Accum::Add, side, side.transpose(), 1.0, threads());
            }
        }
        if step.is_multiple_of(STEPS_PER_REALIGNMENT.min(step.next_power_of_two().max(8))) {
            self.realign();
        }
        let [neurons, inputs] = &self.axes;
        let mut turned = sandwich(neurons.transpose(), gradient, inputs.as_ref());
        let filled = |memory: f32| 1.0 - memory.powi(step.min(10_000) as i32);
        let correction = filled(MEMORY).sqrt() / filled(MOMENTUM);
        zip!(&mut turned, &mut self.mean, &mut self.square).for_each(
            |unzip!(slope, mean, square)| {
                *mean = flush(MOMENTUM * *mean + (1.0 - MOMENTUM) * *slope);
                *square = flush(MEMORY * *square + (1.0 - MEMORY) * *slope * *slope);
                *slope = correction * *mean / (square.sqrt() + 1e-8);
            },
        );
        let change = sandwich(neurons.as_ref(), &turned, inputs.transpose());
        zip!(layer, &change).for_each(|unzip!(weight, change)| {
            *weight = flush(*weight - rate * (*change + decay * *weight));
        });
    }

    /// Finds the axes afresh, and carries Adam's means over to them.
    fn realign(&mut self) {
        let mut turns = [0, 1].map(|side| {
            let product = &self.products[side];
            let scaled = product * faer::Scale(1.0 / product.norm_max().max(1e-30));
            // In the rare case that the decomposition fails, the old axes still serve.
            let mut axes = scaled
                .self_adjoint_eigen(Side::Lower)
                .map(|eigen| eigen.U().to_owned())
                .ok()
                .filter(|axes| axes.is_all_finite())
                .unwrap_or_else(|| self.axes[side].clone());
            zip!(&mut axes)
                .for_each(|unzip!(value)| *value = if value.abs() < 1e-9 { 0.0 } else { *value });
            let turn = axes.transpose() * &self.axes[side];
            self.axes[side] = axes;
            turn
        });
        self.mean = sandwich(turns[0].as_ref(), &self.mean, turns[1].transpose());
        for turn in &mut turns {
            zip!(turn).for_each(|unzip!(value)| *value = flush(*value * *value));
        }
        self.square = sandwich(turns[0].as_ref(), &self.square, turns[1].transpose());
    }
}

/// Values that decay for ever, as a dead neuron's do, would become subnormal and very slow.
#[inline(always)]
fn flush(value: f32) -> f32 {
    if value.abs() < 1e-20 { 0.0 } else { value }
}

fn threads() -> Par {
    #[cfg(not(target_vendor = "win7"))]
    if rayon::current_num_threads() > 1 {
        return Par::rayon(0);
    }
    Par::Seq
}

fn sandwich(left: MatRef<f32>, middle: &Mat<f32>, right: MatRef<f32>) -> Mat<f32> {
    let mut half = Mat::zeros(middle.nrows(), middle.ncols());
    let mut whole = half.clone();
    matmul(&mut half, Accum::Replace, left, middle, 1.0, threads());
    matmul(&mut whole, Accum::Replace, &half, right, 1.0, threads());
    whole
}
