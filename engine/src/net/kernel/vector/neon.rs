//! The kernel for the vectors of 64-bit Arm, as in a Raspberry Pi or a Mac.

use core::arch::aarch64::*;

use super::{Vector, packing};
use crate::net::HIDDEN_MAX;

pub(super) const NAME: &str = "neon";
pub(super) type Register = Double;

/// Two registers as one vector. No instruction adds two products into a lane, so the even and the
/// odd weights are sorted apart, which takes two registers of them.
#[derive(Clone, Copy)]
#[repr(C)]
pub(super) struct Double(int16x8_t, int16x8_t);

#[allow(unsafe_op_in_unsafe_fn, reason = "each body is covered by the conditions on `Vector`")]
impl Double {
    #[inline(always)]
    unsafe fn of_words(low: int32x4_t, high: int32x4_t) -> Self {
        Self(vreinterpretq_s16_s32(low), vreinterpretq_s16_s32(high))
    }

    #[inline(always)]
    unsafe fn words(self) -> [int32x4_t; 2] {
        [vreinterpretq_s32_s16(self.0), vreinterpretq_s32_s16(self.1)]
    }
}

#[allow(unsafe_op_in_unsafe_fn, reason = "each body is covered by the conditions on `Vector`")]
impl Vector for Double {
    const PAIRS: usize = 8;

    #[inline(always)]
    unsafe fn load<T>(from: *const T) -> Self {
        from.cast::<Self>().read_unaligned()
    }

    #[inline(always)]
    unsafe fn store<T>(self, to: *mut T) {
        to.cast::<Self>().write_unaligned(self);
    }

    #[inline(always)]
    unsafe fn widen(from: *const i8) -> Self {
        let bytes = vld1q_s8(from);
        Self(vmovl_s8(vget_low_s8(bytes)), vmovl_high_s8(bytes))
    }

    #[inline(always)]
    unsafe fn splat(from: *const [i16; 2]) -> Self {
        let pair = vdupq_n_s32(from.cast::<i32>().read_unaligned());
        Self::of_words(pair, pair)
    }

    #[inline(always)]
    unsafe fn zero() -> Self {
        Self(vdupq_n_s16(0), vdupq_n_s16(0))
    }

    #[inline(always)]
    unsafe fn add16(self, other: Self) -> Self {
        Self(vaddq_s16(self.0, other.0), vaddq_s16(self.1, other.1))
    }

    #[inline(always)]
    unsafe fn sub16(self, other: Self) -> Self {
        Self(vsubq_s16(self.0, other.0), vsubq_s16(self.1, other.1))
    }

    #[inline(always)]
    unsafe fn relu16(self) -> Self {
        Self(vmaxq_s16(self.0, vdupq_n_s16(0)), vmaxq_s16(self.1, vdupq_n_s16(0)))
    }

    #[inline(always)]
    unsafe fn add32(self, other: Self) -> Self {
        let [low, high] = self.words();
        let [other_low, other_high] = other.words();
        Self::of_words(vaddq_s32(low, other_low), vaddq_s32(high, other_high))
    }

    #[inline(always)]
    unsafe fn shift32(self, bits: u32) -> Self {
        let [low, high] = self.words();
        let left = vdupq_n_s32(-(bits as i32));
        Self::of_words(vshlq_s32(low, left), vshlq_s32(high, left))
    }

    #[inline(always)]
    unsafe fn add_products(self, inputs: Self, weights: Self) -> Self {
        let [low, high] = self.words();
        let even = vuzp1q_s16(weights.0, weights.1);
        let odd = vuzp2q_s16(weights.0, weights.1);
        // The inputs are always one pair, in every lane.
        let low = vmlal_laneq_s16::<0>(low, vget_low_s16(even), inputs.0);
        let low = vmlal_laneq_s16::<1>(low, vget_low_s16(odd), inputs.0);
        let high = vmlal_high_laneq_s16::<0>(high, even, inputs.0);
        let high = vmlal_high_laneq_s16::<1>(high, odd, inputs.0);
        Self::of_words(low, high)
    }

    #[inline(always)]
    unsafe fn store_clipped(self, to: *mut i16) {
        let [low, high] = self.words();
        let narrow = vqmovun_high_s32(vqmovun_s32(low), high);
        vst1q_u16(to.cast(), vminq_u16(narrow, vdupq_n_u16(HIDDEN_MAX as u16)));
    }

    #[inline(always)]
    unsafe fn store_live(
        self,
        first: usize,
        activations: *mut [i16; 2],
        places: *mut u16,
    ) -> usize {
        let bits = vld1q_u32([1, 2, 4, 8].as_ptr());
        let mut length = 0;
        for (half, pairs) in self.relu16().words().into_iter().enumerate() {
            let live = vaddvq_u32(vandq_u32(vcgtzq_s32(pairs), bits)) as usize;
            let shuffle = vld1q_u8(packing::SHUFFLES[live % 16].as_ptr());
            vst1q_u8(
                activations.add(length).cast(),
                vqtbl1q_u8(vreinterpretq_u8_s32(pairs), shuffle),
            );
            places
                .add(length)
                .cast::<u64>()
                .write_unaligned(packing::places(live, first + 4 * half));
            length += packing::count(live);
        }
        length
    }
}
