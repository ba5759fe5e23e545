//! The float form of the engine's layered networks.

use bytemuck::Zeroable;
use sheshbesh_engine::internal::format::{BLOCK, DenseHeader, NetworkHeader};
use sheshbesh_engine::net::{Game, Role};

use super::sigmoid;
use crate::quantize::{bits_for, with_header, write_blocks, write_rounded};

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Layer {
    pub(crate) width: usize,
    /// Or else rectified.
    pub(crate) is_logistic: bool,
    /// A row for each input, and then one of biases.
    pub(crate) rows: Vec<f32>,
}

impl Layer {
    pub(crate) fn inputs(&self) -> usize {
        self.rows.len() / self.width - 1
    }

    /// Adds the row of each input, times its value.
    #[inline]
    pub(crate) fn add(&self, sums: &mut [f32], inputs: impl IntoIterator<Item = (usize, f32)>) {
        for (input, value) in inputs.into_iter().filter(|&(_, value)| value != 0.0) {
            let row = sums.iter_mut().zip(&self.rows[input * self.width..][..self.width]);
            row.for_each(|(sum, weight)| *sum += value * weight);
        }
    }

    pub(crate) fn biases(&self) -> &[f32] {
        &self.rows[self.rows.len() - self.width..]
    }

    pub(crate) fn activate(&self, sum: f32) -> f32 {
        if self.is_logistic { sigmoid(sum) } else { sum.max(0.0) }
    }
}

/// One to four layers, the last of one neuron.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct LayeredNet(pub(crate) Vec<Layer>);

impl LayeredNet {
    /// Turns the first layer's sums into the last neuron's, before any logistic function.
    pub(crate) fn finish(&self, sums: &mut Vec<f32>, spare: &mut Vec<f32>) -> f32 {
        for (lower, layer) in self.0.iter().zip(&self.0[1..]) {
            layer.biases().clone_into(spare);
            layer.add(spare, sums.iter().map(|&sum| lower.activate(sum)).enumerate());
            std::mem::swap(sums, spare);
        }
        if self.0.last().is_some_and(|last| last.is_logistic) { sums[0] } else { sums[0].max(0.0) }
    }

    pub(crate) fn weights_mut(&mut self) -> impl Iterator<Item = &mut f32> {
        self.0.iter_mut().flat_map(|layer| &mut layer.rows)
    }

    pub(crate) fn weights(&self) -> impl Iterator<Item = f32> {
        self.0.iter().flat_map(|layer| &layer.rows).copied()
    }

    /// The bytes of its `.sbw` file.
    pub(crate) fn quantize(&self, game: Game, encoding: u16) -> Vec<u8> {
        let role = Role::Layered as u16;
        let inputs = self.0[0].inputs() as u16;
        let layers = self.0.len() as u16;
        let mut header =
            NetworkHeader { role, encoding, inputs, layers, ..NetworkHeader::zeroed() };
        let mut file = vec![0; BLOCK];
        let mut arrays = Vec::new();
        for (depth, layer) in self.0.iter().enumerate() {
            header.dense[depth] =
                DenseHeader { width: layer.width as u16, shift: bits_for(&layer.rows) };
            header.active |= u16::from(layer.is_logistic) << depth;
            write_rounded(&mut arrays, &layer.rows, header.dense[depth].shift);
        }
        write_blocks(&mut file, &[header]);
        with_header([file, arrays].concat(), game, 1)
    }
}
