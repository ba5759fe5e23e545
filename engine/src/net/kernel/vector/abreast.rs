//! Several passes through small layers at once.
//!
//! One such pass is a short chain in which every step waits for the last. Several side by side keep
//! the processor busy.

use core::marker::PhantomData;
use core::mem::MaybeUninit;

use super::Vector;
use super::first_layer::first_layer;
use crate::net::MAX_DENSE_WIDTH;
use crate::net::kernel::{ABREAST, Dense, LANES, Rows};

/// The narrowest vector has four 32-bit lanes.
const MOST_VECTORS: usize = LANES / 4;

/// One layer's activations in every pass.
///
/// # Safety
/// Every method needs the processor to have the instructions of `V`.
#[repr(C, align(64))]
pub(super) struct Passes<V>([[MaybeUninit<i16>; MAX_DENSE_WIDTH]; ABREAST], PhantomData<V>);

impl<V: Vector> Passes<V> {
    pub(super) const UNWRITTEN: Self =
        Self([[MaybeUninit::uninit(); MAX_DENSE_WIDTH]; ABREAST], PhantomData);

    #[inline(always)]
    fn at(&mut self, pass: usize, neuron: usize) -> *mut i16 {
        self.0[pass].as_mut_ptr().wrapping_add(neuron).cast()
    }

    /// Writes one pass's activations in a first layer.
    #[inline(always)]
    pub(super) unsafe fn write_first_layer(
        &mut self,
        pass: usize,
        rows: &Rows,
        kept: &[i16],
        moved: &[[u16; 2]],
        added: &[u16],
    ) {
        assert!(rows.width() <= kept.len().min(MAX_DENSE_WIDTH));
        let lanes = 2 * V::PAIRS;
        let mut first = 0;
        // SAFETY: the width is a multiple of every vector's, and there is room for it.
        unsafe {
            while first + 2 * lanes <= rows.width() {
                for sum in first_layer::<V, 2>(rows, kept, moved, added, first) {
                    sum.relu16().store(self.at(pass, first));
                    first += lanes;
                }
            }
            if first < rows.width() {
                let [sum] = first_layer::<V, 1>(rows, kept, moved, added, first);
                sum.relu16().store(self.at(pass, first));
            }
        }
    }

    /// Writes one pass's activations in a dense layer, from its `sums`.
    #[inline(always)]
    pub(super) unsafe fn write_clipped(&mut self, pass: usize, sums: &[i32]) {
        for (index, sums) in
            sums[..sums.len().min(MAX_DENSE_WIDTH)].chunks_exact(V::PAIRS).enumerate()
        {
            // SAFETY: the chunk is a whole vector, and lies within the widest layer.
            unsafe { V::load(sums.as_ptr()).store_clipped(self.at(pass, index * V::PAIRS)) };
        }
    }

    /// Goes through the `layers` above, and writes the first outputs of each pass.
    ///
    /// # Safety
    /// The first `width` activations of every pass must have been written.
    #[inline(always)]
    pub(super) unsafe fn finish(
        &mut self,
        mut width: usize,
        layers: &[Dense],
        outputs: &mut [[i32; 8]; ABREAST],
    ) {
        let Some((last, hidden)) = layers.split_last() else { return };
        let mut spare = Self::UNWRITTEN;
        let mut below = self;
        let mut above = &mut spare;
        // SAFETY: every width is a multiple of `LANES` and at most `MAX_DENSE_WIDTH`, and each layer
        // reads just the `width` activations that the one before has written.
        unsafe {
            for layer in hidden {
                assert!(2 * layer.pairs() == width && layer.bias().len() <= MAX_DENSE_WIDTH);
                width = layer.bias().len();
                let mut first = 0;
                while V::PAIRS == LANES && first + 2 * LANES <= width {
                    first += above.write_dense(layer, below, first, 2);
                }
                while first < width {
                    first += above.write_dense(layer, below, first, LANES / V::PAIRS);
                }
                core::mem::swap(&mut below, &mut above);
            }
            assert!(2 * last.pairs() == width);
            let sums = multiply(last, below, 0, 8usize.div_ceil(V::PAIRS));
            for (outputs, sums) in outputs.iter_mut().zip(&sums) {
                *outputs = sums.as_ptr().cast::<[i32; 8]>().read();
            }
        }
    }

    /// Writes what [`multiply`] gives, under its conditions, and returns how many neurons that is.
    #[inline(always)]
    unsafe fn write_dense(
        &mut self,
        layer: &Dense,
        below: &mut Self,
        first: usize,
        vectors: usize,
    ) -> usize {
        // SAFETY: the caller's promises cover every read, and no layer is wider than there is room for.
        unsafe {
            for (pass, sums) in multiply(layer, below, first, vectors).iter().enumerate() {
                for (index, sum) in sums.iter().enumerate().take(vectors) {
                    sum.store_clipped(self.at(pass, first + index * V::PAIRS));
                }
            }
        }
        vectors * V::PAIRS
    }
}

/// For each pass, so many `vectors` of a dense layer's shifted sums, from neuron `first` on.
///
/// # Safety
/// Those neurons must exist in `layer`, and all of its inputs must have been written.
#[inline(always)]
unsafe fn multiply<V: Vector>(
    layer: &Dense,
    inputs: &mut Passes<V>,
    first: usize,
    vectors: usize,
) -> [[V; MOST_VECTORS]; ABREAST] {
    // SAFETY: the caller's promises cover every read.
    unsafe {
        let mut biases = [V::zero(); MOST_VECTORS];
        for (index, bias) in biases.iter_mut().enumerate().take(vectors) {
            *bias = V::load(layer.bias().as_ptr().add(first + index * V::PAIRS));
        }
        let mut sums = [biases; ABREAST];
        for pair in 0..layer.pairs() {
            let row = layer.weights().as_ptr().add(pair * layer.bias().len() + first);
            for (pass, sums) in sums.iter_mut().enumerate() {
                let input = V::splat(inputs.at(pass, 2 * pair).cast());
                for (index, sum) in sums.iter_mut().enumerate().take(vectors) {
                    *sum = sum.add_products(input, V::load(row.add(index * V::PAIRS)));
                }
            }
        }
        for sums in &mut sums {
            for sum in sums.iter_mut().take(vectors) {
                *sum = sum.shift32(layer.shift());
            }
        }
        sums
    }
}
