//! The arrays that kernels work on. Their constructors establish what `unsafe` code relies on.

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
        assert!(width.is_multiple_of(FIRST_LANES) && weights.len() >= width);
        Self { weights, width, count: weights.len() / width }
    }

    #[inline(always)]
    pub(crate) fn weights(&self) -> &'w [i8] {
        self.weights
    }

    #[inline(always)]
    pub(super) fn width(&self) -> usize {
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
#[cfg_attr(
    not(any(target_arch = "x86", target_arch = "x86_64")),
    allow(dead_code, reason = "only its kernels take one")
)]
pub(crate) struct Layers<'a> {
    pub(crate) rows: &'a Rows<'a>,
    pub(crate) dense: &'a [Dense<'a>],
}

/// The pairs of first-layer neurons in which at least one is above zero.
///
/// There are at most `WIDTH / 2`; the other half is slack for kernels that write whole vectors.
#[derive(Clone)]
#[repr(C)]
pub(crate) struct Live<const WIDTH: usize> {
    pub(super) activations: [[i16; 2]; WIDTH],
    /// Which pair each is. Every entry, in use or not, is 0 or below `pairs`.
    pub(super) places: [u16; WIDTH],
    pub(super) length: usize,
    /// Half the width of the widest layer listed so far.
    pub(super) pairs: usize,
}

impl<const WIDTH: usize> Live<WIDTH> {
    pub(crate) const EMPTY: Self =
        Self { activations: [[0; 2]; WIDTH], places: [0; WIDTH], length: 0, pairs: 0 };

    pub(crate) fn forget(&mut self) {
        self.places.fill(0);
        self.length = 0;
        self.pairs = 0;
    }
}
