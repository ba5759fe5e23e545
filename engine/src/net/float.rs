//! An unquantized network, for a chip with an FPU. It is the baseline for the integer one.

use heapless::Vec;

use super::format::{Blocks, NetworkHeader};
use super::{MAX_DENSE_LAYERS, Shape, WeightsError};

/// A checked float network inside a [`WeightFile`](super::WeightFile).
#[derive(Clone, Debug)]
pub struct FloatNetwork<'w> {
    shape: Shape,
    /// Each has a row of weights for each input, and then one of biases.
    #[cfg_attr(not(feature = "float"), allow(dead_code))]
    layers: Vec<&'w [f32], { MAX_DENSE_LAYERS + 1 }>,
}

impl<'w> FloatNetwork<'w> {
    pub(super) fn read(
        header: &NetworkHeader,
        blocks: &mut Blocks<'w>,
    ) -> Result<Self, WeightsError> {
        let shape = Shape::read(header)?;
        let mut layers = Vec::new();
        for sizes in shape.sizes.windows(2) {
            // There is room for as many layers as a shape can have.
            _ = layers.push(blocks.take((sizes[0] + 1) * sizes[1])?);
        }
        Ok(Self { shape, layers })
    }

    /// The network's size.
    pub fn shape(&self) -> &Shape {
        &self.shape
    }
}

#[cfg(feature = "float")]
mod pass {
    use super::FloatNetwork;
    use crate::net::network::HIDDEN_BITS;
    use crate::net::{HIDDEN_MAX, MAX_DENSE_WIDTH};

    const CLIP: f32 = HIDDEN_MAX as f32 / (1 << HIDDEN_BITS) as f32;

    /// Eight at a time, which a compiler for a small chip does not think of by itself.
    fn add(sums: &mut [f32], row: &[f32], times: f32) {
        let (tiles, rest) = sums.as_chunks_mut::<8>();
        let (row_tiles, row_rest) = row.as_chunks::<8>();
        for (sums, weights) in tiles.iter_mut().zip(row_tiles) {
            sums.iter_mut().zip(weights).for_each(|(sum, weight)| *sum += times * weight);
        }
        rest.iter_mut().zip(row_rest).for_each(|(sum, weight)| *sum += times * weight);
    }

    impl FloatNetwork<'_> {
        fn row(&self, layer: usize, input: usize) -> &[f32] {
            let width = self.shape.sizes[layer + 1];
            &self.layers[layer][input * width..][..width]
        }

        fn biases(&self, layer: usize) -> &[f32] {
            self.row(layer, self.shape.sizes[layer])
        }

        fn dense(&self, layer: usize, inputs: &[f32], clip: f32, sums: &mut [f32]) {
            let sums = &mut sums[..self.shape.sizes[layer + 1]];
            sums.copy_from_slice(self.biases(layer));
            for (input, activation) in inputs.iter().enumerate().filter(|(_, sum)| **sum > 0.0) {
                add(sums, self.row(layer, input), activation.min(clip));
            }
        }

        /// Sums the first layer over `rows`.
        pub(crate) fn keep(&self, kept: &mut [f32], rows: &[u16]) {
            let kept = &mut kept[..self.shape.sizes[1]];
            kept.copy_from_slice(self.biases(0));
            rows.iter().for_each(|&row| add(kept, self.row(0, row.into()), 1.0));
        }

        /// The outputs for the kept `sums`, with each pair in `moved` swapped and `added` on top.
        pub(crate) fn forward<const OUTPUTS: usize>(
            &self,
            sums: &mut [f32],
            moved: &[[u16; 2]],
            added: &[u16],
        ) -> [f32; OUTPUTS] {
            let first = &mut sums[..self.shape.sizes[1]];
            let swaps = moved.iter().flat_map(|&[out, into]| [(out, -1.0), (into, 1.0)]);
            for (row, sign) in swaps.chain(added.iter().map(|&row| (row, 1.0))) {
                add(first, self.row(0, row.into()), sign);
            }
            let [above, below] = &mut [[0.0; MAX_DENSE_WIDTH]; 2];
            let mut above = above;
            let mut below = below;
            self.dense(1, first, f32::INFINITY, above);
            for layer in 2..self.layers.len() {
                core::mem::swap(&mut above, &mut below);
                self.dense(layer, &below[..self.shape.sizes[layer]], CLIP, above);
            }
            core::array::from_fn(|output| above[output])
        }
    }
}
