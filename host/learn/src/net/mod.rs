//! Float networks, shaped exactly like the engine's integer ones.

mod first_layer;
mod gradient;
mod grow;
mod layered;
mod learner;
mod lesson;
mod optimizer;
pub(crate) mod vector;

use faer::{Mat, unzip, zip};
use rand::RngExt;
use rand_xoshiro::Xoshiro256PlusPlus;
use sheshbesh_engine::internal::strategy::Encoding;
use sheshbesh_engine::internal::{HIDDEN_BITS, HIDDEN_MAX};

pub(crate) use layered::{Layer, LayeredNet};
pub(crate) use learner::{Learner, Pace};
pub(crate) use lesson::{Lesson, batch_size};

/// Hidden dense neurons are clipped where the engine's integers end.
pub(crate) const CLIP: f32 = HIDDEN_MAX as f32 / (1 << HIDDEN_BITS) as f32;

/// Larger weights would not fit the engine's integers, and mean that training has diverged.
const LARGEST_WEIGHT: f32 = 200.0;

/// One network. A layer has a column of outgoing weights for each input, then one of biases.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct FloatNet {
    pub(crate) encoding: Encoding,
    pub(crate) layers: Vec<Mat<f32>>,
}

impl FloatNet {
    pub(crate) fn random(
        encoding: Encoding,
        (widths, outputs): (&[usize], usize),
        rng: &mut Xoshiro256PlusPlus,
    ) -> Self {
        let mut inputs = encoding.inputs;
        let mut active = encoding.active;
        let layers = widths.iter().copied().chain([outputs]).map(|width| {
            let reach = (3.0 / active as f32).sqrt();
            let weight =
                |_, input| if input < inputs { rng.random_range(-reach..reach) } else { 0.0 };
            let layer = Mat::from_fn(width, inputs + 1, weight);
            inputs = width;
            active = width;
            layer
        });
        Self { encoding, layers: layers.collect() }
    }

    /// The neurons in each hidden layer.
    pub(crate) fn widths(&self) -> Vec<usize> {
        self.layers[..self.layers.len() - 1].iter().map(Mat::nrows).collect()
    }

    /// Moves every weight this `share` of the way to that of `other`, which has the same shape.
    pub(crate) fn approach(&mut self, other: &Self, share: f32) {
        for (layer, goal) in self.layers.iter_mut().zip(&other.layers) {
            zip!(layer, goal).for_each(|unzip!(weight, goal)| *weight += share * (*goal - *weight));
        }
    }

    /// Whether every weight is a number of a size that can be quantized.
    pub(crate) fn is_sound(&self) -> bool {
        self.layers.iter().all(|layer| layer.is_all_finite() && layer.norm_max() < LARGEST_WEIGHT)
    }
}

pub(crate) fn bias(layer: &Mat<f32>) -> &[f32] {
    layer.col_as_slice(layer.ncols() - 1)
}

pub(crate) fn sigmoid(logit: f32) -> f32 {
    1.0 / (1.0 + (-logit.clamp(-30.0, 30.0)).exp())
}
