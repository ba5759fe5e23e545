//! The loops in which float networks spend their time. Each is inlined into a caller that has
//! chosen the widest vectors at hand.

use faer::Mat;
use pulp::Simd;

/// Runs `$tiles::<_, N>` over a row of vectors, in the largest tiles that fit. It gives the number
/// of floats that were done.
macro_rules! in_tiles {
    ($tiles:ident($($argument:expr),+)) => {{
        let done = $tiles::<S, 8>($($argument),+, 0);
        let done = $tiles::<S, 6>($($argument),+, done);
        let done = $tiles::<S, 4>($($argument),+, done);
        let done = $tiles::<S, 2>($($argument),+, done);
        $tiles::<S, 1>($($argument),+, done) * size_of::<S::f32s>() / size_of::<f32>()
    }};
}

/// Sets `sums` to `start` plus each listed column of `layer`, times its factor.
#[inline(always)]
pub(crate) fn gather<S: Simd>(
    simd: S,
    sums: &mut [f32],
    start: &[f32],
    layer: &Mat<f32>,
    columns: &[(u16, f32)],
) {
    let done = in_tiles!(gather_tiles(simd, sums, start, layer, columns));
    for neuron in done..sums.len() {
        let term = |&(column, factor): &(u16, f32)| layer[(neuron, column.into())] * factor;
        sums[neuron] = start[neuron] + columns.iter().map(term).sum::<f32>();
    }
}

/// Finishes as many groups of `N` vectors as fit after vector `first`, each in registers.
#[inline(always)]
fn gather_tiles<S: Simd, const N: usize>(
    simd: S,
    sums: &mut [f32],
    start: &[f32],
    layer: &Mat<f32>,
    columns: &[(u16, f32)],
    mut first: usize,
) -> usize {
    for out in S::as_mut_simd_f32s(sums).0[first..].as_chunks_mut::<N>().0 {
        let mut sums = *tile::<S, N>(start, first);
        for &(column, factor) in columns {
            let weights = tile::<S, N>(layer.col_as_slice(column.into()), first);
            for (sum, &weight) in sums.iter_mut().zip(weights) {
                *sum = simd.mul_add_e_f32s(weight, simd.splat_f32s(factor), *sum);
            }
        }
        *out = sums;
        first += N;
    }
    first
}

/// Backpropagates through the outgoing `weights` of one neuron, which has these `activations` in
/// some columns of `above`, the slopes of the next layer. It adds to their `gradient`, and to the
/// neuron's own `slopes` in the same columns.
#[inline(always)]
pub(crate) fn spread<S: Simd>(
    simd: S,
    weights: &[f32],
    gradient: &mut [f32],
    above: &Mat<f32>,
    activations: &[(u16, f32)],
    slopes: &mut [(u16, f32)],
) {
    let done = in_tiles!(spread_tiles(simd, weights, gradient, above, activations, slopes));
    for neuron in done..weights.len() {
        for (&(column, activation), (_, slope)) in activations.iter().zip(&mut *slopes) {
            gradient[neuron] += activation * above[(neuron, column.into())];
            *slope += weights[neuron] * above[(neuron, column.into())];
        }
    }
}

#[inline(always)]
fn spread_tiles<S: Simd, const N: usize>(
    simd: S,
    weights: &[f32],
    gradient: &mut [f32],
    above: &Mat<f32>,
    activations: &[(u16, f32)],
    slopes: &mut [(u16, f32)],
    mut first: usize,
) -> usize {
    for out in S::as_mut_simd_f32s(gradient).0[first..].as_chunks_mut::<N>().0 {
        let weights = tile::<S, N>(weights, first);
        let mut sums = *out;
        for (&(column, activation), (_, slope)) in activations.iter().zip(&mut *slopes) {
            let above = tile::<S, N>(above.col_as_slice(column.into()), first);
            let mut product = simd.splat_f32s(0.0);
            for index in 0..N {
                sums[index] =
                    simd.mul_add_e_f32s(above[index], simd.splat_f32s(activation), sums[index]);
                product = simd.mul_add_e_f32s(above[index], weights[index], product);
            }
            *slope += simd.reduce_sum_f32s(product);
        }
        *out = sums;
        first += N;
    }
    first
}

/// `N` vectors of `values`, from vector `first` on.
#[inline(always)]
fn tile<S: Simd, const N: usize>(values: &[f32], first: usize) -> &[S::f32s; N] {
    S::as_simd_f32s(values).0[first..].first_chunk().expect("the rows are equally long")
}

/// Adds `factor` times `values` to `sums`.
#[inline(always)]
pub(crate) fn add_to(sums: &mut [f32], values: &[f32], factor: f32) {
    for (sum, value) in sums.iter_mut().zip(values) {
        *sum += factor * value;
    }
}

/// Appends the neurons above zero to `live`. Going through a bit mask avoids a branch for each.
#[inline(always)]
pub(crate) fn list_live(sums: &[f32], clip: f32, live: &mut Vec<(u16, f32)>) {
    for (first, sums) in (0..).step_by(64).zip(sums.chunks(64)) {
        let mut mask = 0u64;
        for (neuron, &sum) in sums.iter().enumerate() {
            mask |= u64::from(sum > 0.0) << neuron;
        }
        live.extend((0..mask.count_ones()).map(|_| {
            let neuron = mask.trailing_zeros() as u16;
            mask &= mask - 1;
            (first + neuron, sums[usize::from(neuron)].min(clip))
        }));
    }
}
