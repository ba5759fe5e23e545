//! The arrays that kernels work on. Their constructors establish what `unsafe` code relies on.

use crate::net::MAX_DENSE_WIDTH;

/// A first layer's width is a multiple of this: the 16-bit lanes of the widest vector.
pub(crate) const FIRST_LANES: usize = 32;
/// A dense layer is padded to a multiple of this: the 32-bit lanes of the widest vector.
pub(crate) const LANES: usize = 16;

/// A first layer's weights, one row an input.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Rows<'w> {
    weights: &'w [i8],
    width: usize,
    count: usize,
}

impl<'w> Rows<'w> {
    pub(crate) fn new(weights: &'w [i8], width: usize) -> Self {
        assert!(width.is_multiple_of(FIRST_LANES) && weights.len() >= width && width > 0);
        assert!(weights.as_ptr().cast::<u32>().is_aligned());
        Self { weights, width, count: weights.len() / width }
    }

    #[inline(always)]
    pub(crate) fn weights(&self) -> &'w [i8] {
        self.weights
    }

    #[inline(always)]
    pub(crate) fn width(&self) -> usize {
        self.width
    }

    /// Where a row starts in the weights. No number, however large, leads outside them.
    #[inline(always)]
    pub(super) fn start(&self, row: u16) -> usize {
        usize::from(row).min(self.count - 1) * self.width
    }
}

/// A dense layer. Its inputs go in pairs, because processors multiply and add two at a time.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Dense<'w> {
    bias: &'w [i32],
    weights: &'w [[i16; 2]],
    pairs: usize,
    shift: u32,
}

impl<'w> Dense<'w> {
    pub(crate) fn new(bias: &'w [i32], weights: &'w [[i16; 2]], shift: u32) -> Self {
        let pairs = weights.len() / bias.len();
        assert!(bias.len().is_multiple_of(LANES) && pairs > 0 && pairs.is_multiple_of(LANES / 2));
        assert!(bias.len() <= MAX_DENSE_WIDTH && weights.as_ptr().cast::<u32>().is_aligned());
        Self { bias, weights, pairs, shift }
    }

    /// One for each neuron.
    #[inline(always)]
    pub(crate) fn bias(&self) -> &'w [i32] {
        self.bias
    }

    /// For each pair of inputs, each neuron's two weights.
    #[inline(always)]
    pub(crate) fn weights(&self) -> &'w [[i16; 2]] {
        self.weights
    }

    #[inline(always)]
    pub(super) fn pairs(&self) -> usize {
        self.pairs
    }

    #[inline(always)]
    pub(super) fn shift(&self) -> u32 {
        self.shift
    }
}

/// A whole network.
#[derive(Clone, Copy)]
pub(crate) struct Layers<'a> {
    pub(crate) rows: &'a Rows<'a>,
    pub(crate) dense: &'a [Dense<'a>],
}
