//! Kernels for x86, of 32 or 64 bits: one algorithm, in `tiles`, over three widths of vector.

mod abreast;
mod avx2;
mod avx512;
mod first_layer;
mod sse2;
mod tiles;

#[cfg(target_arch = "x86")]
use core::arch::x86 as intrinsics;
#[cfg(target_arch = "x86_64")]
use core::arch::x86_64 as intrinsics;

use super::Job;

/// A set of instructions. Only [`Level::available`] hands one out, so holding it proves support.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Level(Set);

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Set {
    Sse2,
    Avx2,
    Avx512,
}

#[cfg(feature = "detect-cpu")]
macro_rules! has {
    ($($feature:tt),+) => { $(std::is_x86_feature_detected!($feature))&&+ };
}
#[cfg(not(feature = "detect-cpu"))]
macro_rules! has {
    ($($feature:tt),+) => { cfg!(all($(target_feature = $feature),+)) };
}

impl Level {
    pub(super) fn available() -> impl Iterator<Item = Self> {
        let avx2 = has!("avx2", "bmi1", "bmi2", "lzcnt", "popcnt");
        let avx512 = avx2 && has!("avx512f", "avx512bw", "avx512cd", "avx512vl", "avx512vnni");
        [(Set::Sse2, has!("sse2")), (Set::Avx2, avx2), (Set::Avx512, avx512)]
            .into_iter()
            .filter_map(|(set, supported)| supported.then_some(Self(set)))
    }

    pub(super) fn name(self) -> &'static str {
        match self.0 {
            Set::Sse2 => "sse2",
            Set::Avx2 => "avx2",
            Set::Avx512 => "avx512-vnni",
        }
    }

    #[inline(always)]
    pub(super) fn run<J: Job>(self, job: J) -> J::Output {
        // SAFETY: `available` found every feature that the function of this level enables.
        unsafe {
            match self.0 {
                Set::Sse2 => sse2::run(job),
                Set::Avx2 => avx2::run(job),
                Set::Avx512 => avx512::run(job),
            }
        }
    }
}

/// One register, and the few operations that a network needs of it.
///
/// # Safety
/// Every method needs the processor to have the type's instructions, and its pointers to be valid
/// for a whole vector's worth of lanes. None needs alignment.
trait Vector: Copy {
    /// 32-bit lanes. There are twice as many 16-bit ones.
    const PAIRS: usize;

    unsafe fn load<T>(from: *const T) -> Self;
    unsafe fn store<T>(self, to: *mut T);
    /// Loads 8-bit weights into 16-bit lanes.
    unsafe fn widen(from: *const i8) -> Self;
    /// Loads one 32-bit value into every lane.
    unsafe fn splat(from: *const [i16; 2]) -> Self;
    unsafe fn zero() -> Self;
    unsafe fn add16(self, other: Self) -> Self;
    unsafe fn sub16(self, other: Self) -> Self;
    /// Turns negative 16-bit lanes to zero.
    unsafe fn relu16(self) -> Self;
    unsafe fn add32(self, other: Self) -> Self;
    unsafe fn shift32(self, bits: u32) -> Self;
    /// Adds to each 32-bit lane the two products of the 16-bit lanes there.
    unsafe fn add_products(self, inputs: Self, weights: Self) -> Self;
    /// Stores the 32-bit lanes in 16 bits, clipped to between 0 and `HIDDEN_MAX`.
    unsafe fn store_clipped(self, to: *mut i16);
    /// Turns negative 16-bit lanes to zero, and stores the pairs that are left above zero with
    /// their places, counted from `first`. Returns how many there are; what it writes beyond them
    /// is a place of this vector or zero.
    unsafe fn store_live(self, first: usize, activations: *mut [i16; 2], places: *mut u16)
    -> usize;
}
