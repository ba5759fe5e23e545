//! Rounding a float network into a `.sbw` file.
//!
//! Each first-layer neuron gets the scale that makes its largest weight 127. A ReLU does not mind
//! its scale, and the next layer's weights undo it. Each dense layer then gets as many bits as it
//! can have while no sum can overflow.

use bytemuck::{Pod, Zeroable};
use faer::Mat;
use sheshbesh_engine::internal::format::{BLOCK, FileHeader, NetworkHeader};
use sheshbesh_engine::internal::{HIDDEN_BITS, HIDDEN_MAX, LOGIT_BITS, format};
use sheshbesh_engine::net::{Game, Role};

use crate::net::{FloatNet, bias};

pub(crate) fn with_header(mut file: Vec<u8>, game: Game, networks: u16) -> Vec<u8> {
    let mut header = FileHeader {
        magic: format::MAGIC,
        version: format::VERSION,
        game: game as u16,
        length: file.len() as u32,
        networks,
        ..FileHeader::zeroed()
    };
    file[..BLOCK].copy_from_slice(bytemuck::bytes_of(&header));
    header.checksum = format::checksum(&file);
    file[..BLOCK].copy_from_slice(bytemuck::bytes_of(&header));
    file
}

pub(crate) fn write_blocks<T: Pod>(file: &mut Vec<u8>, values: &[T]) {
    file.extend_from_slice(bytemuck::cast_slice(values));
    file.resize(file.len().next_multiple_of(BLOCK), 0);
}

/// As many fractional bits as 16-bit weights can have.
pub(crate) fn bits_for(weights: &[f32]) -> u16 {
    let largest = weights.iter().fold(1.0, |largest: f32, weight| largest.max(weight.abs()));
    ((f32::from(i16::MAX) / largest) as u32).max(1).ilog2() as u16
}

pub(crate) fn write_rounded(file: &mut Vec<u8>, weights: &[f32], bits: u16) {
    let round = |weight: &f32| (weight * (1 << bits) as f32).round() as i16;
    write_blocks(file, &weights.iter().map(round).collect::<Vec<_>>());
}

pub(crate) fn network_header(role: Role, net: &FloatNet) -> NetworkHeader {
    let mut header = NetworkHeader {
        role: role as u16,
        encoding: net.encoding.code,
        inputs: net.encoding.inputs as u16,
        active: net.encoding.active as u16,
        width: net.layers[0].nrows() as u16,
        layers: net.layers.len() as u16 - 1,
        ..NetworkHeader::zeroed()
    };
    for (dense, layer) in header.dense.iter_mut().zip(&net.layers[1..]) {
        dense.width = layer.nrows() as u16;
    }
    header
}

pub(crate) fn write_network(file: &mut Vec<u8>, role: Role, net: &FloatNet) {
    let mut header = network_header(role, net);
    let mut arrays = Vec::new();
    let mut below = write_first_layer(&mut arrays, &net.layers[0], net.encoding.active);
    for (depth, layer) in net.layers.iter().enumerate().skip(1) {
        let bits = if depth + 1 == net.layers.len() { LOGIT_BITS } else { HIDDEN_BITS };
        header.dense[depth - 1].shift = write_dense_layer(&mut arrays, layer, &below, bits);
        let hidden = Neuron { unit: 0.5f64.powi(HIDDEN_BITS as i32), highest: HIDDEN_MAX.into() };
        below = vec![hidden; layer.nrows()];
    }
    write_blocks(file, &[header]);
    file.append(&mut arrays);
}

/// The bytes that [`write_network`] writes for so many inputs and layers of these widths.
pub(crate) fn network_bytes(inputs: usize, widths: &[usize]) -> usize {
    let blocks = |bytes: usize| bytes.next_multiple_of(BLOCK);
    let dense = widths.windows(2).map(|pair| {
        let [below, width] = [pair[0], pair[1]].map(|width| width.next_multiple_of(16));
        blocks(width * size_of::<i32>()) + blocks(below * width * size_of::<i16>())
    });
    let first = blocks(widths[0] * size_of::<i16>()) + blocks(inputs * widths[0]);
    BLOCK + first + dense.sum::<usize>()
}

/// Of a first layer's 16-bit sums. The rest is for the bias.
const ROOM_FOR_ROWS: usize = 30 << 10;

/// A rounded neuron, as the layer above sees it.
#[derive(Clone, Copy)]
struct Neuron {
    /// The float activation for which an integer 1 stands.
    unit: f64,
    /// The highest integer activation.
    highest: f64,
}

fn write_first_layer(file: &mut Vec<u8>, layer: &Mat<f32>, active: usize) -> Vec<Neuron> {
    let rows = || (0..layer.ncols() - 1).map(|input| layer.col_as_slice(input));
    // With many inputs on at once, weights have to be smaller for their sum to fit.
    let largest = (ROOM_FOR_ROWS / active - 1).min(i8::MAX as usize);
    let room_for_bias = (i16::MAX as usize - (largest + 1) * active) as f32;
    let mut units: Vec<f32> =
        bias(layer).iter().map(|b| (b.abs() / room_for_bias).max(1e-12)).collect();
    for row in rows() {
        units
            .iter_mut()
            .zip(row)
            .for_each(|(unit, weight)| *unit = unit.max(weight.abs() / largest as f32));
    }
    let round = |(weight, unit): (&f32, &f32)| (weight / unit).round();
    let biases: Vec<i16> = bias(layer).iter().zip(&units).map(|pair| round(pair) as i16).collect();
    let weights: Vec<i8> =
        rows().flat_map(|row| row.iter().zip(&units)).map(|pair| round(pair) as i8).collect();
    write_blocks(file, &biases);
    write_blocks(file, &weights);
    let neuron = |(&unit, &bias): (&f32, &i16)| Neuron {
        unit: unit.into(),
        highest: (f64::from(bias) + (largest * active) as f64).max(0.0),
    };
    units.iter().zip(&biases).map(neuron).collect()
}

/// Writes a layer whose outputs have `bits` fractional bits, and returns its shift.
fn write_dense_layer(file: &mut Vec<u8>, layer: &Mat<f32>, below: &[Neuron], bits: u32) -> u16 {
    let weight =
        |neuron: usize, input: usize| f64::from(layer[(neuron, input)]) * below[input].unit;
    let mut largest_weight = 0f64;
    let mut largest_sum = 0f64;
    for (neuron, &bias) in bias(layer).iter().enumerate() {
        let mut low = f64::from(bias);
        let mut high = f64::from(bias);
        for (input, Neuron { highest, .. }) in below.iter().enumerate() {
            let extreme = weight(neuron, input) * highest;
            low += extreme.min(0.0);
            high += extreme.max(0.0);
            largest_weight = largest_weight.max(weight(neuron, input).abs());
        }
        largest_sum = largest_sum.max(high).max(-low);
    }
    // Rounding can add half of each input to a sum, and the bias gains half of the last place.
    let room =
        f64::from(i32::MAX) - below.iter().map(|input| input.highest).sum::<f64>() - 2f64.powi(23);
    let most = (f64::from(i16::MAX) / largest_weight).min(room / largest_sum);
    let shift = (most.log2().floor() - f64::from(bits)).clamp(0.0, 23.0) as u16;
    let scale = 2f64.powi(bits as i32 + i32::from(shift));

    let width = layer.nrows().next_multiple_of(16);
    let pairs = below.len().next_multiple_of(16) / 2;
    let mut biases = vec![0i32; width];
    let mut weights = vec![[0i16; 2]; pairs * width];
    for (neuron, &bias) in bias(layer).iter().enumerate() {
        // Half of the last place makes the engine's shift round to the nearest.
        biases[neuron] = (f64::from(bias) * scale + f64::from((1 << shift) / 2)).round() as i32;
        for input in 0..below.len() {
            weights[input / 2 * width + neuron][input % 2] =
                (weight(neuron, input) * scale).round() as i16;
        }
    }
    write_blocks(file, &biases);
    write_blocks(file, &weights);
    shift
}
