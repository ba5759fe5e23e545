//! Kernels for x86, of 32 or 64 bits, with three widths of vector.

mod avx2;
mod avx512;
mod sse2;

#[cfg(target_arch = "x86")]
use core::arch::x86 as intrinsics;
#[cfg(target_arch = "x86_64")]
use core::arch::x86_64 as intrinsics;

use super::Job;
pub(crate) use super::vector::{ABREAST, Scratch};
use super::vector::{Tiles, Vector};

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
