//! The arithmetic of a network, once in plain Rust and once for each set of vector instructions.
//!
//! Sums wrap, and a checked network's true sums fit, so the order of adding never matters: every
//! kernel gives the same integers.

#[cfg(all(feature = "dsp", target_arch = "arm"))]
#[allow(unsafe_code)]
mod dsp;
mod layers;
mod plain;
#[cfg(any(
    target_arch = "x86",
    target_arch = "x86_64",
    all(target_arch = "aarch64", target_feature = "neon"),
    all(target_arch = "wasm32", target_feature = "simd128"),
))]
#[allow(unsafe_code)]
mod vector;
#[cfg(any(target_arch = "x86", target_arch = "x86_64"))]
#[allow(unsafe_code)]
mod x86;

// `native` has this processor's own kernels, each of which is a `Level`.
cfg_select! {
    any(target_arch = "x86", target_arch = "x86_64") => { use x86 as native; }
    all(target_arch = "aarch64", target_feature = "neon") => { use vector::only as native; }
    all(target_arch = "wasm32", target_feature = "simd128") => { use vector::only as native; }
    all(feature = "dsp", target_arch = "arm") => { use dsp as native; }
    _ => { use plain::alone as native; }
}

use core::fmt;

pub(super) use layers::{Dense, FIRST_LANES, LANES, Layers, Rows};
use native::Level;
pub(crate) use native::{ABREAST, Scratch};

/// The first sums of a last layer.
pub(crate) type Outputs = [i32; 8];

/// How the rows of one pass differ from those that are kept.
pub(crate) trait Difference {
    /// Pairs of a row to take away and a row to add, and rows to put on top.
    fn rows(&self) -> (&[[u16; 2]], &[u16]);
}

/// The memory for running a network whose first layer has up to `WIDTH` neurons.
#[derive(Clone)]
#[repr(C, align(64))]
pub struct Workspace<const WIDTH: usize> {
    /// The first layer's sums for the position that others are compared with, in the kernel's own
    /// order.
    pub(super) kept: [i16; WIDTH],
    scratch: Scratch<WIDTH>,
}

impl<const WIDTH: usize> Workspace<WIDTH> {
    /// All zeros, so that making one takes neither flash nor a copy.
    pub const EMPTY: Self = Self { kept: [0; WIDTH], scratch: Scratch::EMPTY };

    /// Forgets the network that it has served, whose layers may have been wider than the next one's.
    pub(crate) fn forget(&mut self) {
        self.scratch.forget();
    }
}

/// The steps of running a network.
pub(crate) trait Arithmetic: Copy {
    /// Writes `bias` plus each of the `added` rows to the start of `kept`.
    fn keep(self, rows: &Rows, bias: &[i16], added: &[u16], kept: &mut [i16]);

    /// Adds a row to the `kept` sums, or with a `SIGN` of -1 takes it away.
    #[inline(always)]
    fn change<const SIGN: i16>(self, rows: &Rows, row: u16, kept: &mut [i16]) {
        let weights = &rows.weights()[rows.start(row)..][..rows.width()];
        let tiles = kept.as_chunks_mut::<FIRST_LANES>().0.iter_mut();
        for (sums, &weights) in tiles.zip(weights.as_chunks::<FIRST_LANES>().0) {
            for lane in 0..FIRST_LANES {
                sums[lane] = sums[lane].wrapping_add(SIGN * i16::from(weights[lane]));
            }
        }
    }

    /// A pass from the kept sums, with each pair of rows in `moved` swapped and `added` put on top.
    /// Most first-layer neurons come out as zero, and the next layer skips them.
    fn forward<const WIDTH: usize>(
        self,
        layers: Layers,
        workspace: &mut Workspace<WIDTH>,
        moved: &[[u16; 2]],
        added: &[u16],
    ) -> Outputs;

    /// Passes for up to [`ABREAST`] differences side by side, which share the loading of each
    /// weight. It does nothing and says `false` where that is no faster than one after another.
    #[inline(always)]
    fn side_by_side<const WIDTH: usize>(
        self,
        _layers: Layers,
        _workspace: &mut Workspace<WIDTH>,
        _differences: &[impl Difference],
        _outputs: &mut [Outputs; ABREAST],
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
pub struct Kernel(Option<Level>);

impl Kernel {
    /// Plain Rust, which runs anywhere. A chip has room for one kernel, so where there is the `dsp`
    /// kernel, this is that.
    pub const PLAIN: Self = Self(None);

    /// Every kernel that can run here, slowest first. Without the `detect-cpu` feature these are
    /// the ones that the compiler was told to assume.
    pub fn available() -> impl Iterator<Item = Self> {
        core::iter::once(None).chain(Level::available().map(Some)).map(Self)
    }

    /// The fastest kernel that can run here.
    pub fn fastest() -> Self {
        Self(Level::available().last())
    }

    /// `plain`, `dsp`, `sse2`, `avx2`, `avx512-vnni`, `neon` or `simd128`.
    pub fn name(self) -> &'static str {
        self.level().map_or("plain", Level::name)
    }

    #[inline(always)]
    fn level(self) -> Option<Level> {
        let has_one_kernel = cfg!(all(feature = "dsp", target_arch = "arm"));
        if has_one_kernel { Level::available().next() } else { self.0 }
    }

    #[inline(always)]
    pub(crate) fn run<J: Job>(self, job: J) -> J::Output {
        match self.level() {
            Some(level) => level.run(job),
            None => plain::run(job),
        }
    }
}

impl fmt::Display for Kernel {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}
