//! 128-bit vectors, which every x86-64 processor has.

use super::intrinsics::*;

use super::{Job, Tiles, Vector};
use crate::net::HIDDEN_MAX;

#[inline(never)]
#[target_feature(enable = "sse2")]
pub(super) fn run<J: Job>(job: J) -> J::Output {
    // SAFETY: this function can only be entered where its features are present.
    job.run(unsafe { Tiles::<__m128i>::new() })
}

#[allow(unsafe_op_in_unsafe_fn, reason = "each body is covered by the conditions on `Vector`")]
impl Vector for __m128i {
    const PAIRS: usize = 4;

    #[inline(always)]
    unsafe fn load<T>(from: *const T) -> Self {
        _mm_loadu_si128(from.cast())
    }

    #[inline(always)]
    unsafe fn store<T>(self, to: *mut T) {
        _mm_storeu_si128(to.cast(), self);
    }

    #[inline(always)]
    unsafe fn widen(from: *const i8) -> Self {
        let bytes = _mm_loadl_epi64(from.cast());
        _mm_srai_epi16(_mm_unpacklo_epi8(bytes, bytes), 8)
    }

    #[inline(always)]
    unsafe fn splat(from: *const [i16; 2]) -> Self {
        _mm_set1_epi32(from.cast::<i32>().read_unaligned())
    }

    #[inline(always)]
    unsafe fn zero() -> Self {
        _mm_setzero_si128()
    }

    #[inline(always)]
    unsafe fn add16(self, other: Self) -> Self {
        _mm_add_epi16(self, other)
    }

    #[inline(always)]
    unsafe fn sub16(self, other: Self) -> Self {
        _mm_sub_epi16(self, other)
    }

    #[inline(always)]
    unsafe fn relu16(self) -> Self {
        _mm_max_epi16(self, Self::zero())
    }

    #[inline(always)]
    unsafe fn add32(self, other: Self) -> Self {
        _mm_add_epi32(self, other)
    }

    #[inline(always)]
    unsafe fn shift32(self, bits: u32) -> Self {
        _mm_sra_epi32(self, _mm_cvtsi32_si128(bits as i32))
    }

    #[inline(always)]
    unsafe fn add_products(self, inputs: Self, weights: Self) -> Self {
        _mm_add_epi32(self, _mm_madd_epi16(inputs, weights))
    }

    #[inline(always)]
    unsafe fn store_clipped(self, to: *mut i16) {
        let narrow = _mm_max_epi16(_mm_packs_epi32(self, self), Self::zero());
        _mm_storel_epi64(to.cast(), _mm_min_epi16(narrow, _mm_set1_epi16(HIDDEN_MAX)));
    }

    #[inline(always)]
    unsafe fn store_live(
        self,
        first: usize,
        activations: *mut [i16; 2],
        places: *mut u16,
    ) -> usize {
        let pairs: [u32; 4] = bytemuck::cast(self.relu16());
        let mut length = 0;
        for (place, pair) in (first..).zip(pairs) {
            activations.add(length).cast::<u32>().write_unaligned(pair);
            places.add(length).write(place as u16);
            length += usize::from(pair != 0);
        }
        length
    }
}
