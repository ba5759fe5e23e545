//! A textbook network: every layer is full, has biases, and is logistic or rectified. The evolved
//! draughts players and Connect6's 64-18-1 network are of this kind.

use heapless::Vec;

use super::format::{Blocks, NetworkHeader};
use super::{LOGIT_BITS, MAX_DENSE_LAYERS, MAX_DENSE_WIDTH, WeightsError, sigmoid};
use crate::Probability;

/// A checked layered network inside a [`WeightFile`](super::WeightFile).
#[derive(Clone, Debug)]
pub(crate) struct LayeredNetwork<'w> {
    encoding: u16,
    inputs: usize,
    layers: Vec<Layer<'w>, MAX_DENSE_LAYERS>,
}

#[derive(Clone, Copy, Debug)]
struct Layer<'w> {
    /// A row for each input, and then one of biases.
    rows: &'w [i16],
    width: usize,
    /// Fractional bits in each.
    bits: u32,
    is_logistic: bool,
}

impl<'w> LayeredNetwork<'w> {
    pub(super) fn read(
        header: &NetworkHeader,
        blocks: &mut Blocks<'w>,
    ) -> Result<Self, WeightsError> {
        let impossible = WeightsError::Malformed("a layered network has an impossible shape");
        let inputs = usize::from(header.inputs);
        let mut layers = Vec::<Layer, _>::new();
        for dense in header.dense.get(..usize::from(header.layers)).ok_or(impossible)? {
            let width = usize::from(dense.width);
            let below = layers.last().map_or(inputs, |last| last.width);
            if !(1..=MAX_DENSE_WIDTH).contains(&width) || dense.shift > 15 {
                return Err(impossible);
            }
            let rows = blocks.take((below + 1) * width)?;
            let is_logistic = header.active >> layers.len() & 1 == 1;
            _ = layers.push(Layer { rows, width, bits: dense.shift.into(), is_logistic });
        }
        if layers.last().is_none_or(|last| last.width != 1) {
            return Err(impossible);
        }
        Ok(Self { encoding: header.encoding, inputs, layers })
    }

    /// Which of the game's sets of inputs it reads.
    pub fn encoding(&self) -> u16 {
        self.encoding
    }

    /// How many inputs it has.
    pub fn inputs(&self) -> usize {
        self.inputs
    }

    /// The last neuron's sum, with [`LOGIT_BITS`] fractional bits, before any logistic function.
    /// Inputs that are not listed with a value are zero.
    pub(crate) fn forward(&self, inputs: impl Iterator<Item = (usize, i8)>) -> i32 {
        let mut sums = [0; MAX_DENSE_WIDTH];
        let mut below = [0; MAX_DENSE_WIDTH];
        let inputs = inputs.filter(|&(input, _)| input < self.inputs);
        self.layers[0]
            .sum(inputs.map(|(input, value)| (input, i32::from(value) << LOGIT_BITS)), &mut sums);
        for (lower, layer) in self.layers.iter().zip(&self.layers[1..]) {
            for (activation, &sum) in below[..lower.width].iter_mut().zip(&sums) {
                *activation = match lower.is_logistic {
                    true => {
                        sigmoid(narrow(sum)).to_bits() >> (Probability::FRAC_NBITS - LOGIT_BITS)
                    }
                    false => narrow(sum).max(0),
                };
            }
            layer.sum(below[..lower.width].iter().copied().enumerate(), &mut sums);
        }
        let is_logistic = self.layers.last().is_some_and(|last| last.is_logistic);
        narrow(sums[0]).max(if is_logistic { -i32::MAX } else { 0 })
    }
}

fn narrow(sum: i64) -> i32 {
    sum.clamp(i32::MIN.into(), i32::MAX.into()) as i32
}

impl Layer<'_> {
    fn sum(&self, inputs: impl Iterator<Item = (usize, i32)>, sums: &mut [i64]) {
        let sums = &mut sums[..self.width];
        let biases = self.rows.len() / self.width - 1;
        sums.fill(0);
        for (input, value) in
            inputs.chain([(biases, 1 << LOGIT_BITS)]).filter(|&(_, value)| value != 0)
        {
            let row = sums.iter_mut().zip(&self.rows[input * self.width..]);
            row.for_each(|(sum, &weight)| *sum += i64::from(value) * i64::from(weight));
        }
        sums.iter_mut().for_each(|sum| *sum >>= self.bits);
    }
}
