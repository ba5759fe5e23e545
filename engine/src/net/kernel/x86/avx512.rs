//! 512-bit vectors, with the multiply-and-add of VNNI.

use super::intrinsics::*;

use super::{Job, Tiles, Vector};
use crate::net::HIDDEN_MAX;

#[target_feature(enable = "avx2,bmi1,bmi2,lzcnt,popcnt")]
#[target_feature(enable = "avx512f,avx512bw,avx512cd,avx512vl,avx512vnni")]
pub(super) fn run<J: Job>(job: J) -> J::Output {
    // SAFETY: this function can only be entered where its features are present.
    job.run(unsafe { Tiles::<__m512i>::new() })
}

#[allow(unsafe_op_in_unsafe_fn, reason = "each body is covered by the conditions on `Vector`")]
impl Vector for __m512i {
    const PAIRS: usize = 16;

    #[inline(always)]
    unsafe fn load<T>(from: *const T) -> Self {
        _mm512_loadu_si512(from.cast())
    }

    #[inline(always)]
    unsafe fn store<T>(self, to: *mut T) {
        _mm512_storeu_si512(to.cast(), self);
    }

    #[inline(always)]
    unsafe fn widen(from: *const i8) -> Self {
        _mm512_cvtepi8_epi16(_mm256_loadu_si256(from.cast()))
    }

    #[inline(always)]
    unsafe fn splat(from: *const [i16; 2]) -> Self {
        _mm512_set1_epi32(from.cast::<i32>().read_unaligned())
    }

    #[inline(always)]
    unsafe fn zero() -> Self {
        _mm512_setzero_si512()
    }

    #[inline(always)]
    unsafe fn add16(self, other: Self) -> Self {
        _mm512_add_epi16(self, other)
    }

    #[inline(always)]
    unsafe fn sub16(self, other: Self) -> Self {
        _mm512_sub_epi16(self, other)
    }

    #[inline(always)]
    unsafe fn relu16(self) -> Self {
        _mm512_max_epi16(self, Self::zero())
    }

    #[inline(always)]
    unsafe fn add32(self, other: Self) -> Self {
        _mm512_add_epi32(self, other)
    }

    #[inline(always)]
    unsafe fn shift32(self, bits: u32) -> Self {
        _mm512_sra_epi32(self, _mm_cvtsi32_si128(bits as i32))
    }

    #[inline(always)]
    unsafe fn add_products(self, inputs: Self, weights: Self) -> Self {
        _mm512_dpwssd_epi32(self, inputs, weights)
    }

    #[inline(always)]
    unsafe fn store_clipped(self, to: *mut i16) {
        let clipped = _mm512_min_epi32(
            _mm512_max_epi32(self, Self::zero()),
            _mm512_set1_epi32(HIDDEN_MAX.into()),
        );
        _mm256_storeu_si256(to.cast(), _mm512_cvtepi32_epi16(clipped));
    }

    #[inline(always)]
    unsafe fn store_live(
        self,
        first: usize,
        activations: *mut [i16; 2],
        places: *mut u16,
    ) -> usize {
        let pairs = self.relu16();
        let live = _mm512_test_epi32_mask(pairs, pairs);
        let lanes = _mm512_setr_epi32(0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15);
        let all_places = lanes.add32(_mm512_set1_epi32(first as i32));
        // Merging into a register, because some processors stall on the zeroing and storing forms.
        _mm512_mask_compress_epi32(pairs, live, pairs).store(activations);
        let live_places = _mm512_mask_compress_epi32(all_places, live, all_places);
        _mm256_storeu_si256(places.cast(), _mm512_cvtepi32_epi16(live_places));
        live.count_ones() as usize
    }
}
