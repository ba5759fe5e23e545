//! The network of 2002: one hidden layer of logistic neurons, one output, and no biases.

use super::format::{Blocks, NetworkHeader};
use super::{LOGIT_BITS, WeightsError, sigmoid};
use crate::Probability;

/// The most hidden neurons in a [`LogisticNetwork`].
const MAX_HIDDEN: usize = 32;

/// A checked logistic network inside a [`WeightFile`](super::WeightFile).
///
/// Each neuron gives 1 / (1 + e^(-2x)) for its sum x.
#[derive(Clone, Copy, Debug)]
pub(crate) struct LogisticNetwork<'w> {
    encoding: u16,
    /// For each input, its weight into each hidden neuron.
    rows: &'w [i16],
    output: &'w [i16],
    /// Fractional bits in every weight.
    bits: u32,
}

impl<'w> LogisticNetwork<'w> {
    pub(super) fn read(
        header: &NetworkHeader,
        blocks: &mut Blocks<'w>,
    ) -> Result<Self, WeightsError> {
        let width = usize::from(header.width);
        let [last, ..] = header.dense;
        let fits = (1..=MAX_HIDDEN).contains(&width) && header.layers == 1 && last.width == 1;
        if !fits || last.shift > 15 {
            return Err(WeightsError::Malformed("a logistic network has an impossible shape"));
        }
        let rows = blocks.take(usize::from(header.inputs) * width)?;
        let output = blocks.take(width)?;
        let bits = last.shift.into();
        Ok(Self { encoding: header.encoding, rows, output, bits })
    }

    /// Checks it against what a game will feed it.
    pub(crate) fn expect(self, encoding: u16, inputs: usize) -> Result<Self, WeightsError> {
        if self.encoding != encoding {
            Err(WeightsError::UnknownEncoding(self.encoding))
        } else if self.rows.len() != inputs * self.output.len() {
            Err(WeightsError::Malformed("its inputs do not fit its encoding"))
        } else {
            Ok(self)
        }
    }

    /// The output when these inputs are on. They must exist, and be at most 256.
    pub(crate) fn forward(&self, inputs: &[u8]) -> Probability {
        let mut sums = [0; MAX_HIDDEN];
        let width = self.output.len();
        for &input in inputs {
            let row = &self.rows[usize::from(input) * width..][..width];
            sums.iter_mut().zip(row).for_each(|(sum, &weight)| *sum += i32::from(weight));
        }
        let term = |(&sum, &weight): (&i32, &i16)| {
            i64::from(self.activate(sum.into(), 0).to_bits()) * i64::from(weight)
        };
        self.activate(sums.iter().zip(self.output).map(term).sum(), Probability::FRAC_NBITS)
    }

    /// `extra` is how many more fractional bits the sum has than a weight.
    fn activate(&self, sum: i64, extra: u32) -> Probability {
        let logit = (sum << (LOGIT_BITS + 1)) >> (self.bits + extra);
        sigmoid(logit.clamp(i32::MIN.into(), i32::MAX.into()) as i32)
    }
}
