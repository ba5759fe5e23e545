//! The arithmetic of a network, once in plain Rust and once for each set of vector instructions.
//!
//! Sums wrap, and a checked network's true sums fit, so the order of adding never matters: every
//! kernel gives the same integers.

#[cfg(all(feature = "dsp", target_arch = "arm"))]
#[allow(unsafe_code)]
mod dsp;
mod layers;
mod plain;
#[cfg(any(target_arch = "x86", target_arch = "x86_64"))]
#[allow(unsafe_code)]
mod x86;

use core::fmt;

pub(super) use layers::{Dense, FIRST_LANES, LANES, Layers, Live, Rows};

/// Passes that a kernel may make side by side. A chip gains nothing by that, and has little stack.
pub(crate) const ABREAST: usize =
    if cfg!(any(target_arch = "x86", target_arch = "x86_64")) { 4 } else { 1 };

/// How the rows of one pass differ from those that are kept.
pub(crate) trait Difference {
    /// Pairs of a row to take away and a row to add, and rows to put on top.
    fn rows(&self) -> (&[[u16; 2]], &[u16]);
}

/// The steps of a pass through a network.
pub(crate) trait Arithmetic: Copy {
    /// Writes `bias` plus each of the `added` rows to the start of `sums`.
    fn sum_rows(self, rows: &Rows, bias: &[i16], added: &[u16], sums: &mut [i16]);

    /// Starts from `kept`, swaps each pair of rows in `moved`, adds `added`, and lists the
    /// neurons that come out above zero. Most do not, and the next layer skips them.
    fn find_live<const WIDTH: usize>(
        self,
        rows: &Rows,
        kept: &[i16; WIDTH],
        moved: &[[u16; 2]],
        added: &[u16],
        live: &mut Live<WIDTH>,
    );

    /// Writes a layer's shifted sums over the live neurons to the start of `sums`.
    fn dense_from_live<const WIDTH: usize>(
        self,
        layer: &Dense,
        live: &Live<WIDTH>,
        sums: &mut [i32],
    );

    /// Clips the `sums` of the layer below into `hidden`, and replaces them with this layer's.
    fn dense_from_sums(self, layer: &Dense, sums: &mut [i32], hidden: &mut [i16]);

    /// Whole passes for up to [`ABREAST`] differences side by side, which share the loading of each
    /// weight. It does nothing and says `false` where that is no faster than one after another.
    #[inline(always)]
    fn side_by_side<const WIDTH: usize>(
        self,
        _layers: Layers,
        _kept: &[i16; WIDTH],
        _differences: &[impl Difference],
        _live: &mut Live<WIDTH>,
        _sums: &mut [i32],
        _outputs: &mut [[i32; 8]; ABREAST],
    ) -> bool {
        false
    }
}

/// Work that is compiled once for each kernel, so that all of it can use the wider instructions.
pub(crate) trait Job {
    type Output;

    /// Must be `#[inline(always)]`, like everything that it calls.
    fn run(self, arithmetic: impl Arithmetic) -> Self::Output;
}

/// A way to do the arithmetic that this processor supports.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Kernel(Choice);

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Choice {
    Plain,
    #[cfg(all(feature = "dsp", target_arch = "arm"))]
    Dsp,
    #[cfg(any(target_arch = "x86", target_arch = "x86_64"))]
    X86(x86::Level),
}

impl Kernel {
    /// Plain Rust, which runs anywhere.
    pub const PLAIN: Self = Self(Choice::Plain);

    /// Every kernel that can run here, slowest first. Without the `detect-cpu` feature these are
    /// the ones that the compiler was told to assume.
    pub fn available() -> impl Iterator<Item = Self> {
        let kernels = core::iter::once(Self::PLAIN);
        #[cfg(all(feature = "dsp", target_arch = "arm"))]
        let kernels = kernels.chain([Self(Choice::Dsp)]);
        #[cfg(any(target_arch = "x86", target_arch = "x86_64"))]
        let kernels = kernels.chain(x86::Level::available().map(|level| Self(Choice::X86(level))));
        kernels
    }

    /// The fastest kernel that can run here.
    pub fn fastest() -> Self {
        Self::available().last().unwrap_or(Self::PLAIN)
    }

    /// `plain`, `dsp`, `sse2`, `avx2` or `avx512-vnni`.
    pub fn name(self) -> &'static str {
        match self.0 {
            Choice::Plain => "plain",
            #[cfg(all(feature = "dsp", target_arch = "arm"))]
            Choice::Dsp => "dsp",
            #[cfg(any(target_arch = "x86", target_arch = "x86_64"))]
            Choice::X86(level) => level.name(),
        }
    }

    #[inline(always)]
    pub(crate) fn run<J: Job>(self, job: J) -> J::Output {
        match self.0 {
            Choice::Plain => plain::run(job),
            #[cfg(all(feature = "dsp", target_arch = "arm"))]
            Choice::Dsp => dsp::run(job),
            #[cfg(any(target_arch = "x86", target_arch = "x86_64"))]
            Choice::X86(level) => level.run(job),
        }
    }
}

impl fmt::Display for Kernel {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}
