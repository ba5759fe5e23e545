//! The kernel that defines what the others must compute.

use super::{Arithmetic, Dense, FIRST_LANES, Job, Live, Rows};
use crate::net::HIDDEN_MAX;

#[derive(Clone, Copy)]
struct Plain;

#[inline(never)]
pub(super) fn run<J: Job>(job: J) -> J::Output {
    job.run(Plain)
}

#[inline(always)]
fn add(sums: &mut [i16], weights: &[i8], sign: i16) {
    for (sum, &weight) in sums.iter_mut().zip(weights) {
        *sum = sum.wrapping_add(sign * i16::from(weight));
    }
}

#[inline(always)]
fn dense(layer: &Dense, inputs: impl Iterator<Item = (usize, [i16; 2])>, sums: &mut [i32]) {
    let width = layer.bias().len();
    let sums = &mut sums[..width];
    sums.copy_from_slice(layer.bias());
    for (pair, inputs) in inputs {
        for (sum, weights) in sums.iter_mut().zip(&layer.weights()[pair * width..]) {
            let product = |side: usize| i32::from(inputs[side]) * i32::from(weights[side]);
            *sum = sum.wrapping_add(product(0)).wrapping_add(product(1));
        }
    }
    sums.iter_mut().for_each(|sum| *sum >>= layer.shift());
}

impl Arithmetic for Plain {
    fn sum_rows(self, rows: &Rows, bias: &[i16], added: &[u16], sums: &mut [i16]) {
        let sums = &mut sums[..bias.len()];
        sums.copy_from_slice(bias);
        added.iter().for_each(|&row| add(sums, &rows.weights()[rows.start(row)..], 1));
    }

    fn find_live<const WIDTH: usize>(
        self,
        rows: &Rows,
        kept: &[i16; WIDTH],
        moved: &[[u16; 2]],
        added: &[u16],
        live: &mut Live<WIDTH>,
    ) {
        live.length = 0;
        live.pairs = live.pairs.max(rows.width() / 2);
        for (chunk, &kept) in kept[..rows.width()].as_chunks::<FIRST_LANES>().0.iter().enumerate() {
            let first = chunk * FIRST_LANES;
            let part = |row: u16| &rows.weights()[rows.start(row) + first..][..FIRST_LANES];
            let mut sums = kept;
            for &[out, into] in moved {
                add(&mut sums, part(out), -1);
                add(&mut sums, part(into), 1);
            }
            added.iter().for_each(|&row| add(&mut sums, part(row), 1));
            for (place, pair) in (first / 2..).zip(sums.as_chunks::<2>().0) {
                let activations = pair.map(|sum| sum.max(0));
                live.activations[live.length] = activations;
                live.places[live.length] = place as u16;
                live.length += usize::from(activations != [0; 2]);
            }
        }
    }

    fn dense_from_live<const WIDTH: usize>(
        self,
        layer: &Dense,
        live: &Live<WIDTH>,
        sums: &mut [i32],
    ) {
        let places = live.places[..live.length].iter().map(|&place| usize::from(place));
        dense(layer, places.zip(live.activations.iter().copied()), sums);
    }

    fn dense_from_sums(self, layer: &Dense, sums: &mut [i32], hidden: &mut [i16]) {
        let hidden = &mut hidden[..2 * layer.pairs()];
        for (activation, &sum) in hidden.iter_mut().zip(&*sums) {
            *activation = sum.clamp(0, HIDDEN_MAX.into()) as i16;
        }
        let pairs = hidden.as_chunks::<2>().0.iter().copied().enumerate();
        dense(layer, pairs.filter(|&(_, pair)| pair != [0; 2]), sums);
    }
}
