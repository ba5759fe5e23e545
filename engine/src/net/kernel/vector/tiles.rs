//! The vector algorithm: take as many neurons as fit in registers, and finish them there.
//!
//! Closures are avoided because they would not inherit the caller's instruction set.

use core::marker::PhantomData;

use super::abreast::Passes;
use super::first_layer::first_layer;
use super::scratch::{Live, Scratch};
use super::{ABREAST, Vector};
use crate::net::kernel::{Arithmetic, Dense, Difference, Layers, Outputs, Rows, Workspace};

/// The most vectors of sums held at once, which leaves registers for the operands.
const TILE: usize = 8;
/// With so few first-layer neurons it is quicker to multiply by the zeros than to list the rest.
const NARROW: usize = 64;

/// Runs `$work` with `$size` as a constant and `$first` at each tile of `$vectors` vectors.
macro_rules! for_each_tile {
    ($vectors:expr, |$first:ident, $size:ident| $work:expr) => {
        for_each_tile!($vectors, $first, $size, $work, 1 2 3 4 5 6 7)
    };
    ($vectors:expr, $first:ident, $size:ident, $work:expr, $($small:literal)+) => {{
        let vectors = $vectors;
        let mut $first = 0;
        while $first < vectors {
            match vectors - $first {
                $($small => { const $size: usize = $small; $work })+
                _ => { const $size: usize = TILE; $work }
            }
            $first += TILE;
        }
    }};
}

/// Arithmetic in vectors of type `V`.
#[derive(Clone, Copy)]
pub(in crate::net::kernel) struct Tiles<V>(PhantomData<V>);

impl<V> Tiles<V> {
    /// # Safety
    /// The processor must have the instructions of `V`.
    #[inline(always)]
    pub(in crate::net::kernel) unsafe fn new() -> Self {
        Self(PhantomData)
    }
}

/// Stores `N` vectors of a dense layer's shifted sums, from neuron `first` on. Input pair `i` has
/// the weights of pair `places[i]`, or of pair `i` if `EVERY_PAIR`.
///
/// A multiplication takes several cycles, so a narrow tile keeps `WAYS` separate sums going.
///
/// # Safety
/// Those neurons must exist in `layer` and `sums`, and the pairs in `layer`. `inputs` and `places`
/// must be readable for `count` rounded up to four, with zero inputs beyond `count`.
#[inline(always)]
unsafe fn dense<V: Vector, const N: usize, const WAYS: usize, const EVERY_PAIR: bool>(
    layer: &Dense,
    (inputs, places, count): (*const [i16; 2], *const u16, usize),
    first: usize,
    sums: *mut i32,
) {
    let width = layer.bias().len();
    // SAFETY: the caller's promises cover every read and write.
    unsafe {
        let weights = layer.weights().as_ptr().add(first);
        let mut ways = [[V::zero(); N]; WAYS];
        let mut input = 0;
        while input < count {
            for way in &mut ways {
                let pair = if EVERY_PAIR { input } else { usize::from(*places.add(input)) };
                let row = weights.add(pair * width);
                let pair = V::splat(inputs.add(input));
                for (index, sum) in way.iter_mut().enumerate() {
                    *sum = sum.add_products(pair, V::load(row.add(index * V::PAIRS)));
                }
                input += 1;
            }
        }
        for index in 0..N {
            let neuron = first + index * V::PAIRS;
            let mut sum = V::load(layer.bias().as_ptr().add(neuron));
            for way in &ways {
                sum = sum.add32(way[index]);
            }
            sum.shift32(layer.shift()).store(sums.add(neuron));
        }
    }
}

/// A whole dense layer, under the conditions of [`dense`].
#[inline(always)]
unsafe fn dense_layer<V: Vector, const EVERY_PAIR: bool>(
    layer: &Dense,
    inputs: (*const [i16; 2], *const u16, usize),
    sums: &mut [i32],
) {
    let sums = sums[..layer.bias().len()].as_mut_ptr();
    // SAFETY: a layer's width is a multiple of every vector's, and `sums` is as long.
    unsafe {
        for_each_tile!(layer.bias().len() / V::PAIRS, |first, N| {
            const WAYS: usize = if N <= 2 {
                4
            } else if N <= 4 {
                2
            } else {
                1
            };
            dense::<V, N, WAYS, EVERY_PAIR>(layer, inputs, first * V::PAIRS, sums);
        });
    }
}

impl<V: Vector> Tiles<V> {
    /// Lists the first-layer neurons that come out above zero.
    #[inline(always)]
    fn find_live<const WIDTH: usize>(
        self,
        rows: &Rows,
        kept: &[i16; WIDTH],
        moved: &[[u16; 2]],
        added: &[u16],
        live: &mut Live<WIDTH>,
    ) {
        let lanes = 2 * V::PAIRS;
        let kept = &kept[..rows.width()];
        let activations = live.activations.as_mut_ptr();
        let places = live.places.as_mut_ptr();
        let mut length = 0;
        // SAFETY: the width is a multiple of every vector's and at most `WIDTH`. The list never
        // grows past half the width, so a vector written at its end stays within `WIDTH`.
        unsafe {
            for_each_tile!(rows.width() / lanes, |first, N| {
                let tile = first_layer::<V, N>(rows, kept, moved, added, first * lanes);
                for (index, sum) in tile.into_iter().enumerate() {
                    let place = (first + index) * V::PAIRS;
                    length += sum.store_live(place, activations.add(length), places.add(length));
                }
            });
        }
        live.activations[length..length + 4].fill([0; 2]);
        live.length = length;
        live.pairs = live.pairs.max(rows.width() / 2);
    }

    /// Writes a layer's shifted sums over the live neurons to the start of `sums`.
    #[inline(always)]
    fn dense_from_live<const WIDTH: usize>(
        self,
        layer: &Dense,
        live: &Live<WIDTH>,
        sums: &mut [i32],
    ) {
        assert!(live.pairs <= layer.pairs() && live.length + 4 <= WIDTH);
        let inputs = (live.activations.as_ptr(), live.places.as_ptr(), live.length);
        // SAFETY: every place is below `live.pairs`, and `find_live` ended the list with zeros.
        unsafe { dense_layer::<V, false>(layer, inputs, sums) }
    }

    /// Clips the `sums` of the layer below into `hidden`, and replaces them with this layer's.
    #[inline(always)]
    fn dense_from_sums(self, layer: &Dense, sums: &mut [i32], hidden: &mut [i16]) {
        let count = 2 * layer.pairs();
        let below = sums[..count].as_ptr();
        let hidden = hidden[..count].as_mut_ptr();
        // SAFETY: both slices hold `count` values, a multiple of every vector's lanes and of four.
        unsafe {
            for vector in 0..count / V::PAIRS {
                V::load(below.add(vector * V::PAIRS)).store_clipped(hidden.add(vector * V::PAIRS));
            }
            dense_layer::<V, true>(layer, (hidden.cast(), core::ptr::null(), layer.pairs()), sums);
        }
    }
}

impl<V: Vector> Arithmetic for Tiles<V> {
    #[inline(always)]
    fn keep(self, rows: &Rows, bias: &[i16], added: &[u16], kept: &mut [i16]) {
        let lanes = 2 * V::PAIRS;
        let bias = &bias[..rows.width()];
        let sums = kept[..rows.width()].as_mut_ptr();
        // SAFETY: the width is a multiple of every vector's, and both slices are that long.
        unsafe {
            for_each_tile!(rows.width() / lanes, |first, N| {
                let tile = first_layer::<V, N>(rows, bias, &[], added, first * lanes);
                for (index, sum) in tile.into_iter().enumerate() {
                    sum.store(sums.add((first + index) * lanes));
                }
            });
        }
    }

    #[inline(always)]
    fn forward<const WIDTH: usize>(
        self,
        layers: Layers,
        workspace: &mut Workspace<WIDTH>,
        moved: &[[u16; 2]],
        added: &[u16],
    ) -> Outputs {
        let Scratch { sums, hidden, live } = &mut workspace.scratch;
        self.find_live(layers.rows, &workspace.kept, moved, added, live);
        self.dense_from_live(&layers.dense[0], live, sums);
        for layer in &layers.dense[1..] {
            self.dense_from_sums(layer, sums, hidden);
        }
        sums.as_chunks().0[0]
    }

    #[inline(always)]
    fn side_by_side<const WIDTH: usize>(
        self,
        layers: Layers,
        workspace: &mut Workspace<WIDTH>,
        differences: &[impl Difference],
        outputs: &mut [Outputs; ABREAST],
    ) -> bool {
        let Workspace { kept, scratch: Scratch { sums, live, .. } } = workspace;
        let Some(last) = differences.last().filter(|_| differences.len() > 1) else { return false };
        let mut passes = Passes::<V>::UNWRITTEN;
        // SAFETY: `Tiles::new` has been promised the instructions of `V`. Every pass is written
        // for the whole width that the first of the layers above it takes in.
        unsafe {
            let (width, above) = if layers.rows.width() <= NARROW {
                for pass in 0..ABREAST {
                    let (moved, added) = differences.get(pass).unwrap_or(last).rows();
                    passes.write_first_layer(pass, layers.rows, kept, moved, added);
                }
                (layers.rows.width(), layers.dense)
            } else if let [second, rest @ ..] = layers.dense
                && !rest.is_empty()
            {
                for pass in 0..ABREAST {
                    // A spare pass repeats the sums of the one before.
                    if let Some(difference) = differences.get(pass) {
                        let (moved, added) = difference.rows();
                        self.find_live(layers.rows, kept, moved, added, live);
                        self.dense_from_live(second, live, sums);
                    }
                    passes.write_clipped(pass, &sums[..second.bias().len()]);
                }
                (second.bias().len(), rest)
            } else {
                return false;
            };
            passes.finish(width, above, outputs);
        }
        true
    }
}
