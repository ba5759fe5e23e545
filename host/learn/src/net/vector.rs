//! The two loops in which float networks spend their time, in the widest vectors at hand.

use faer::Mat;
use pulp::{Arch, Simd, WithSimd};

/// Adds to `sums` each listed column of `layer`, times its factor.
pub(crate) fn gather(sums: &mut [f32], layer: &Mat<f32>, columns: &[(u16, f32)]) {
    Arch::new().dispatch(Gather { sums, layer, columns });
}

/// [`gather`], for a caller that has chosen its instructions already.
#[inline(always)]
pub(crate) fn gather_with(
    simd: impl Simd,
    sums: &mut [f32],
    layer: &Mat<f32>,
    columns: &[(u16, f32)],
) {
    Gather { sums, layer, columns }.with_simd(simd);
}

/// Adds `values` to each listed column of `layer`.
pub(crate) fn scatter(layer: &mut Mat<f32>, columns: &[u16], values: &[f32]) {
    Arch::new().dispatch(Scatter { layer, columns, values });
}

struct Gather<'a> {
    sums: &'a mut [f32],
    layer: &'a Mat<f32>,
    columns: &'a [(u16, f32)],
}

impl Gather<'_> {
    /// Finishes as many groups of `N` vectors as fit after vector `first`, each in registers.
    #[inline(always)]
    fn tiles<S: Simd, const N: usize>(&mut self, simd: S, mut first: usize) -> usize {
        for tile in S::as_mut_simd_f32s(self.sums).0[first..].as_chunks_mut::<N>().0 {
            let mut sums = *tile;
            for &(column, factor) in self.columns {
                let weights =
                    &S::as_simd_f32s(self.layer.col_as_slice(column.into())).0[first..][..N];
                for (sum, &weight) in sums.iter_mut().zip(weights) {
                    *sum = simd.mul_add_e_f32s(weight, simd.splat_f32s(factor), *sum);
                }
            }
            *tile = sums;
            first += N;
        }
        first
    }
}

impl WithSimd for Gather<'_> {
    type Output = ();

    #[inline(always)]
    fn with_simd<S: Simd>(mut self, simd: S) {
        let done = self.tiles::<S, 8>(simd, 0);
        let done = self.tiles::<S, 6>(simd, done);
        let done = self.tiles::<S, 4>(simd, done);
        let done = self.tiles::<S, 3>(simd, done);
        let done = self.tiles::<S, 2>(simd, done);
        let done = self.tiles::<S, 1>(simd, done) * size_of::<S::f32s>() / size_of::<f32>();
        for (neuron, sum) in self.sums.iter_mut().enumerate().skip(done) {
            let term =
                |&(column, factor): &(u16, f32)| self.layer[(neuron, column.into())] * factor;
            *sum += self.columns.iter().map(term).sum::<f32>();
        }
    }
}

struct Scatter<'a> {
    layer: &'a mut Mat<f32>,
    columns: &'a [u16],
    values: &'a [f32],
}

impl WithSimd for Scatter<'_> {
    type Output = ();

    #[inline(always)]
    fn with_simd<S: Simd>(self, simd: S) {
        let (vectors, rest) = S::as_simd_f32s(self.values);
        for &column in self.columns {
            let (sums, tail) = S::as_mut_simd_f32s(self.layer.col_as_slice_mut(column.into()));
            for (sum, &value) in sums.iter_mut().zip(vectors) {
                *sum = simd.add_f32s(*sum, value);
            }
            tail.iter_mut().zip(rest).for_each(|(sum, value)| *sum += value);
        }
    }
}
