//! 256-bit vectors.

use super::intrinsics::*;

use super::{Job, Tiles, Vector};
use crate::net::HIDDEN_MAX;

#[target_feature(enable = "avx2,bmi1,bmi2,lzcnt,popcnt")]
pub(super) fn run<J: Job>(job: J) -> J::Output {
    // SAFETY: this function can only be entered where its features are present.
    job.run(unsafe { Tiles::<__m256i>::new() })
}

/// The numbers of the set bits of each byte, then zeros.
static SET_BITS: [[u16; 8]; 256] = {
    let mut table = [[0; 8]; 256];
    let mut byte = 0;
    while byte < table.len() {
        let mut bits = byte;
        let mut found = 0;
        while bits != 0 {
            table[byte][found] = bits.trailing_zeros() as u16;
            bits &= bits - 1;
            found += 1;
        }
        byte += 1;
    }
    table
};

#[allow(unsafe_op_in_unsafe_fn, reason = "each body is covered by the conditions on `Vector`")]
impl Vector for __m256i {
    const PAIRS: usize = 8;

    #[inline(always)]
    unsafe fn load<T>(from: *const T) -> Self {
        _mm256_loadu_si256(from.cast())
    }

    #[inline(always)]
    unsafe fn store<T>(self, to: *mut T) {
        _mm256_storeu_si256(to.cast(), self);
    }

    #[inline(always)]
    unsafe fn widen(from: *const i8) -> Self {
        _mm256_cvtepi8_epi16(_mm_loadu_si128(from.cast()))
    }

    #[inline(always)]
    unsafe fn splat(from: *const [i16; 2]) -> Self {
        _mm256_set1_epi32(from.cast::<i32>().read_unaligned())
    }

    #[inline(always)]
    unsafe fn zero() -> Self {
        _mm256_setzero_si256()
    }

    #[inline(always)]
    unsafe fn add16(self, other: Self) -> Self {
        _mm256_add_epi16(self, other)
    }

    #[inline(always)]
    unsafe fn sub16(self, other: Self) -> Self {
        _mm256_sub_epi16(self, other)
    }

    #[inline(always)]
    unsafe fn relu16(self) -> Self {
        _mm256_max_epi16(self, Self::zero())
    }

    #[inline(always)]
    unsafe fn add32(self, other: Self) -> Self {
        _mm256_add_epi32(self, other)
    }

    #[inline(always)]
    unsafe fn shift32(self, bits: u32) -> Self {
        _mm256_sra_epi32(self, _mm_cvtsi32_si128(bits as i32))
    }

    #[inline(always)]
    unsafe fn add_products(self, inputs: Self, weights: Self) -> Self {
        _mm256_add_epi32(self, _mm256_madd_epi16(inputs, weights))
    }

    #[inline(always)]
    unsafe fn store_clipped(self, to: *mut i16) {
        let narrow =
            _mm_packus_epi32(_mm256_castsi256_si128(self), _mm256_extracti128_si256(self, 1));
        _mm_storeu_si128(to.cast(), _mm_min_epu16(narrow, _mm_set1_epi16(HIDDEN_MAX)));
    }

    #[inline(always)]
    unsafe fn store_live(
        self,
        first: usize,
        activations: *mut [i16; 2],
        places: *mut u16,
    ) -> usize {
        let pairs = self.relu16();
        let live = _mm256_movemask_ps(_mm256_castsi256_ps(_mm256_cmpgt_epi32(pairs, Self::zero())));
        let lanes = _mm_loadu_si128(SET_BITS[live as usize & 255].as_ptr().cast());
        _mm256_permutevar8x32_epi32(pairs, _mm256_cvtepu16_epi32(lanes)).store(activations);
        _mm_storeu_si128(places.cast(), _mm_add_epi16(lanes, _mm_set1_epi16(first as i16)));
        live.count_ones() as usize
    }
}
