//! The kernel for WebAssembly's 128-bit vectors.

use core::arch::wasm32::*;

use super::{Vector, packing};
use crate::net::HIDDEN_MAX;

pub(super) const NAME: &str = "simd128";
pub(super) type Register = v128;

#[allow(unsafe_op_in_unsafe_fn, reason = "each body is covered by the conditions on `Vector`")]
impl Vector for v128 {
    const PAIRS: usize = 4;

    #[inline(always)]
    unsafe fn load<T>(from: *const T) -> Self {
        v128_load(from.cast())
    }

    #[inline(always)]
    unsafe fn store<T>(self, to: *mut T) {
        v128_store(to.cast(), self);
    }

    #[inline(always)]
    unsafe fn widen(from: *const i8) -> Self {
        i16x8_load_extend_i8x8(from)
    }

    #[inline(always)]
    unsafe fn splat(from: *const [i16; 2]) -> Self {
        v128_load32_splat(from.cast())
    }

    #[inline(always)]
    unsafe fn zero() -> Self {
        i32x4_splat(0)
    }

    #[inline(always)]
    unsafe fn add16(self, other: Self) -> Self {
        i16x8_add(self, other)
    }

    #[inline(always)]
    unsafe fn sub16(self, other: Self) -> Self {
        i16x8_sub(self, other)
    }

    #[inline(always)]
    unsafe fn relu16(self) -> Self {
        i16x8_max(self, Self::zero())
    }

    #[inline(always)]
    unsafe fn add32(self, other: Self) -> Self {
        i32x4_add(self, other)
    }

    #[inline(always)]
    unsafe fn shift32(self, bits: u32) -> Self {
        i32x4_shr(self, bits)
    }

    #[inline(always)]
    unsafe fn add_products(self, inputs: Self, weights: Self) -> Self {
        i32x4_add(self, i32x4_dot_i16x8(inputs, weights))
    }

    #[inline(always)]
    unsafe fn store_clipped(self, to: *mut i16) {
        let clipped = u16x8_min(u16x8_narrow_i32x4(self, self), i16x8_splat(HIDDEN_MAX));
        v128_store64_lane::<0>(clipped, to.cast());
    }

    #[inline(always)]
    unsafe fn store_live(
        self,
        first: usize,
        activations: *mut [i16; 2],
        places: *mut u16,
    ) -> usize {
        let pairs = self.relu16();
        let live = usize::from(i32x4_bitmask(i32x4_gt(pairs, Self::zero())));
        i8x16_swizzle(pairs, Self::load(&packing::SHUFFLES[live % 16])).store(activations);
        places.cast::<u64>().write_unaligned(packing::places(live, first));
        packing::count(live)
    }
}
