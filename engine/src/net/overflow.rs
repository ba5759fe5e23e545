//! The proof that a network's sums fit their types, whichever inputs are on.
//!
//! It takes a few neurons at a time, because a chip has little stack.

use super::kernel::{Dense, FIRST_LANES, Layers, Rows};
use super::{HIDDEN_MAX, WeightsError};

/// The neurons of a dense layer that are checked together.
const GROUP: usize = 48;

/// The highest activations of [`FIRST_LANES`] neighbouring neurons.
type Highest = [i16; FIRST_LANES];

/// Refuses a network in which a sum could overflow, if up to `active` rows are added to `bias`.
pub(super) fn check_sums(layers: Layers, bias: &[i16], active: usize) -> Result<(), WeightsError> {
    let first_layer = |first| highest_sums(layers.rows, bias, active, first);
    for (layer, dense) in (2..).zip(layers.dense) {
        let below = |first| if layer == 2 { first_layer(first) } else { Ok([HIDDEN_MAX; _]) };
        for first in (0..dense.bias().len()).step_by(GROUP) {
            if let Some(neuron) = first_to_overflow(dense, first, &below)? {
                return Err(WeightsError::Overflow { layer, neuron });
            }
        }
    }
    Ok(())
}

/// For first-layer neurons from `first` on: the extreme row, added every time.
fn highest_sums(
    rows: &Rows,
    bias: &[i16],
    active: usize,
    first: usize,
) -> Result<Highest, WeightsError> {
    let mut lows = [0; FIRST_LANES];
    let mut highs = [0; FIRST_LANES];
    for row in rows.weights().chunks_exact(rows.width()) {
        let weights = &row[first..][..FIRST_LANES];
        for ((low, high), &weight) in lows.iter_mut().zip(&mut highs).zip(weights) {
            *low = weight.min(*low);
            *high = weight.max(*high);
        }
    }
    let mut highest = [0; FIRST_LANES];
    for (lane, highest) in highest.iter_mut().enumerate() {
        let neuron = first + lane;
        let sum = |weight: i8| i32::from(bias[neuron]) + active as i32 * i32::from(weight);
        let fits = i16::try_from(sum(lows[lane])).and(i16::try_from(sum(highs[lane])));
        *highest = fits.map_err(|_| WeightsError::Overflow { layer: 1, neuron })?.max(0);
    }
    Ok(highest)
}

/// Among a [`GROUP`] of neurons from `first` on, given the highest inputs from any one on.
fn first_to_overflow(
    layer: &Dense,
    first: usize,
    below: &dyn Fn(usize) -> Result<Highest, WeightsError>,
) -> Result<Option<usize>, WeightsError> {
    let biases = &layer.bias()[first..];
    let mut ranges = [[0i64; 2]; GROUP];
    let mut highest = [0; FIRST_LANES];
    for (pair, weights) in layer.weights().chunks_exact(layer.bias().len()).enumerate() {
        let lane = 2 * pair % FIRST_LANES;
        if lane == 0 {
            highest = below(2 * pair)?;
        }
        for (range, weights) in ranges.iter_mut().zip(&weights[first..]) {
            for (&weight, &input) in weights.iter().zip(&highest[lane..]) {
                let extreme = i32::from(weight) * i32::from(input);
                range[usize::from(extreme > 0)] += i64::from(extreme);
            }
        }
    }
    let overflows = |(range, &bias): (&[i64; 2], &i32)| {
        range.iter().any(|end| i32::try_from(end + i64::from(bias)).is_err())
    };
    Ok(ranges.iter().zip(biases).position(overflows).map(|neuron| first + neuron))
}
