//! What one layer hands to the next.

use crate::net::MAX_DENSE_WIDTH;

#[derive(Clone)]
#[repr(C)]
pub(crate) struct Scratch<const WIDTH: usize> {
    pub(super) sums: [i32; MAX_DENSE_WIDTH],
    pub(super) hidden: [i16; MAX_DENSE_WIDTH],
    pub(super) live: Live<WIDTH>,
}

impl<const WIDTH: usize> Scratch<WIDTH> {
    pub(crate) const EMPTY: Self = Self {
        sums: [0; MAX_DENSE_WIDTH],
        hidden: [0; MAX_DENSE_WIDTH],
        live: Live { activations: [[0; 2]; WIDTH], places: [0; WIDTH], length: 0, pairs: 0 },
    };

    pub(crate) fn forget(&mut self) {
        self.live.places.fill(0);
        self.live.length = 0;
        self.live.pairs = 0;
    }
}

/// The pairs of first-layer neurons in which at least one is above zero.
///
/// There are at most `WIDTH / 2`; the other half is slack for kernels that write whole vectors.
#[derive(Clone)]
#[repr(C)]
pub(super) struct Live<const WIDTH: usize> {
    pub(super) activations: [[i16; 2]; WIDTH],
    /// Which pair each is. Every entry, in use or not, is 0 or below `pairs`.
    pub(super) places: [u16; WIDTH],
    pub(super) length: usize,
    /// Half the width of the widest layer listed so far.
    pub(super) pairs: usize,
}
